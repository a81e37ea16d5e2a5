"""What screens describe themselves with: areas, boxes, text that fits, tiles and key caps."""

import sys

from pickpocket.system.keys import is_own_letter
from pickpocket.ui.colours import CREAM, MIST, NIGHT, SAND, WHITE
from pickpocket.ui.font import SIZES, TEXT, Font, font, spell
from pickpocket.ui.scene import Scene
from pickpocket.ui.typeset import line_end, line_start, measure

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import check_plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Rect = tuple[int, int, int, int]

LEFT, CENTRE, RIGHT = range(3)
ROOMY, COMPACT = range(2)  # the layouts. A screen keeps its sizes in a table, with a row for each.
_ROOMY_HEIGHT = 200
_FONTS = ((TEXT, TEXT[1:]), (TEXT[1:], TEXT[2:]))  # by layout: for headings, and for a body
_LARGEST_WORD_TILE = 44
_SMALLEST_DARK_LETTERS = 12  # on a smaller tile they would run into the dark gaps


class Canvas(Scene):
    """A screen names all its areas each time, from back to front, and fills in those that ask.

    A text's `y` is the top of its capitals.
    """

    takes_clicks = False  # whether `button` is listened to
    finger = 0  # where people are tapping: the least side of whatever can be tapped
    views: "Any" = None  # on a page: touch/view.py's, which draw the screens for them
    before: "Any" = None  # the open area's last state, if what it showed is there to be kept

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.width = width
        self.full_height = self.height = height  # the app takes off the bar of key hints
        self.layout = COMPACT if height < _ROOMY_HEIGHT else ROOMY
        self.heading: Sequence[str] = _FONTS[self.layout][0]
        self.body: Sequence[str] = _FONTS[self.layout][1]
        self.small = TEXT[2:]
        self._whole = (0, 0, width, height)

    def forget(self) -> None:
        super().forget()
        self.forget_states()

    def forget_states(self) -> None:
        """Have every area described again. Still only what then differs is sent."""
        self._rects: list[Rect] = []
        self._states: list[object] = []
        self.before = None
        self._tile_fonts: dict[int, Font] = {}
        self._tile_family = ""

    def begin(self) -> None:
        super().begin()
        self._areas = self._placed = 0  # those that have been named, and those that are in the list
        self.area(self._whole, None)

    def finish(self) -> None:
        self.keep_areas(self._areas - self._placed)
        super().finish()
        if self._areas < len(self._rects):
            del self._rects[self._areas :]
            del self._states[self._areas :]

    def area(self, rect: "Rect", state: object, colour: int = NIGHT) -> bool:
        """True if what lies in `rect` must follow: `state` is not what it was described from.

        A state is made of numbers, strings, None and tuples, so that it cannot change unseen.
        """
        if sys.implementation.name != "micropython":
            check_plain(state)
        index = self._areas
        self._areas = index + 1
        before = None
        if index == len(self._rects):
            self._rects.append(rect)
            self._states.append(state)
        elif self._rects[index] == rect and not self.out_of_step:
            before = self._states[index]
            if before == state:
                return False
        self.before = before
        self._rects[index] = rect
        self._states[index] = state
        self._open(rect, colour)
        return True

    def _open(self, rect: "Rect", colour: int) -> None:
        """Apart from `area`, whose variables MicroPython would otherwise put on the heap."""
        kept = self._areas - 1 - self._placed
        if kept:  # in one move, since a call costs more than the copying
            self.keep_areas(kept)
        self._placed = self._areas
        self.open_area(rect[0], rect[1], rect[2], rect[3], colour)

    def button(self, rect: "Rect", *codes: str) -> None:
        """Says which keys a click in `rect` stands for. The simulator's probe listens here."""

    def text(self, text: str, x: int, y: int, colour: int, face: Font) -> int:
        """One line; returns where it ends."""
        return self.glyphs(face, 0, spell(text), x, y, colour)

    def mark(self, text: str, x: int, y: int, colour: int) -> None:
        """Tiny figures that belong to the picture, and are not there to be read out."""
        self.text(text, x, y, colour, font("plain6"))

    def write(
        self, text: str, rect: "Rect", colour: int, fonts: "Sequence[str]", align: int = CENTRE
    ) -> None:
        """Wrap `text` in the first of `fonts` that fits it into `rect` with no word broken."""
        x, y, width, height = rect
        count = spell(text)
        for name in fonts:
            face = font(name)
            lines = face.lines(count, width)
            pitch = face.line if name != fonts[-1] else face.line - 1
            spare = height - face.height - (abs(lines) - 1) * pitch
            if spare >= 2 and lines > 0:
                break
        if spare < 0:
            self.overflow(text)
        y += spare // 2
        start = 0
        while start <= count:
            end = count if lines == 1 else line_end(face, start, count, width)
            hyphen = measure(face, count, count + 1) if end < 0 else 0
            end = abs(end)
            left = x + (width - measure(face, start, end) - hyphen) * align // 2
            left = self.glyphs(face, start, end, left, y, colour)
            if hyphen:
                self.glyphs(face, count, count + 1, left, y, colour)
            start = line_start(end, count)
            y += pitch

    def _tile_font(self, side: int, family: str, below: int = 99) -> Font:
        """The largest that suits the tile, of those lower than `below`."""
        for height in SIZES:
            if height < below and height * 4 <= side * 3:
                break
        return font(family + str(height))

    def tile(
        self,
        letters: str,
        x: int,
        y: int,
        size: int,
        colour: int = CREAM,
        ink: int = NIGHT,
        family: str = "bold",
        inset: int = 0,
    ) -> None:
        """A tile in a cell `size` pixels square, the gap to its neighbours included.

        One that is still turning over is narrower by `inset` on each side.
        """
        side = size - 1 - size // 20
        edge = size // 14 if colour in (CREAM, WHITE) else 0
        if size < _SMALLEST_DARK_LETTERS and colour == CREAM and ink == NIGHT:
            ink, colour = CREAM, NIGHT
        self.edged(edge, SAND if colour == CREAM else MIST)
        self.box(x + inset, y, side - 2 * inset, side, colour)
        if family != self._tile_family:
            self._tile_family, self._tile_fonts = family, {}
        face = self._tile_fonts.get(side)
        if not face:
            face = self._tile_fonts[side] = self._tile_font(side, family)
        if is_own_letter(letters):  # its accent needs room above it
            face, y = self._tile_font(side * 5 // 6, family), y + (side + 6) // 12
        count = spell(letters)
        spare = side + 1 - measure(face, 0, count)
        while spare < 0 and face.height > SIZES[-1]:
            face = self._tile_font(side, family, face.height)
            spare = side + 1 - measure(face, 0, count)
        self.glyphs(face, 0, count, x + spare // 2, y + (side - edge - face.height + 1) // 2, ink)

    def word(self, word: str, rect: "Rect", colour: int = CREAM) -> None:
        """A word in the largest tiles that fit into `rect`, over several rows if need be."""
        x, y, width, height = rect
        size = min(height, _LARGEST_WORD_TILE)
        while size > 9 and -(-len(word) // (width // size)) * size > height:
            size -= 1
        if width // max(1, len(word)) >= 16:
            size = min(size, width // max(1, len(word)))  # one row reads better
        across = width // size
        y += (height + len(word) // -across * size) // 2
        for start in range(0, len(word), across):
            row = word[start : start + across]
            left = x + (width - len(row) * size) // 2
            for index, letter in enumerate(row):
                self.tile(letter, left + index * size, y, size, colour)
            y += size

    def keycap(self, label: str, x: int, y: int, name: str = "plain6", colour: int = MIST) -> int:
        """A key with its top left at `x`, `y`; returns where it ends."""
        face = font(name)
        count = spell(label)
        width = measure(face, 0, count) + 5
        self.box(x, y, width, face.height + 4, colour)
        self.glyphs(face, 0, count, x + 3, y + 2, NIGHT)
        return x + width
