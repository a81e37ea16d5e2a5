"""What screens draw with: areas, boxes, text that fits, tiles and key caps."""

from pickpocket.ui.colours import CREAM, MIST, NIGHT, SAND, WHITE
from pickpocket.ui.font import SIZES, Font, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.ui.frame import Frame

    Rect = tuple[int, int, int, int]

LEFT, CENTRE, RIGHT = range(3)
SLANT = 16  # added to a text's colour
# Fonts to try in turn. TEXT's hold every character; CAPITALS' only capitals, digits and signs.
TEXT = ("title14", "bold9", "plain8", "plain6")
CAPITALS = ("bold25", "bold19", "bold14", "bold11", "bold9", "bold8", "plain6")


class Canvas:
    """A text's `y` is the top of its capitals. Whatever is drawn must lie in an `area`."""

    def __init__(self, frame: "Frame") -> None:
        self._frame = frame
        self.width = frame.width
        self.height = frame.height  # the app takes off the bar of key hints
        self.compact = frame.height < 200
        self.heading = TEXT[self.compact :]
        self.body = TEXT[1 + self.compact :]
        self.small = TEXT[2:]
        self._drawn: dict[Rect, object] = {}

    def clear(self) -> None:
        self._drawn = {}
        self.area((0, 0, self.width, self._frame.height), None)

    def area(self, rect: "Rect", state: object, colour: int = NIGHT) -> bool:
        """Blank `rect` for drawing, unless it was last drawn from an equal `state`."""
        if rect in self._drawn and self._drawn[rect] == state:
            return False
        x, y, width, height = rect
        for inner in list(self._drawn):
            if x <= inner[0] <= x + width - inner[2] and y <= inner[1] <= y + height - inner[3]:
                del self._drawn[inner]
        self._drawn[rect] = state
        self._frame.touch(x, y, width, height)
        self.fill(x, y, width, height, colour)
        return True

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._frame.fill(x, y, width, height, colour)

    def text(self, text: str, x: int, y: int, colour: int, face: Font) -> int:
        """One line; returns where it ends."""
        return face.draw(text, self._frame.pixels, self.width >> 1, x, y, colour)

    def overflow(self, text: str) -> None:
        """Told of a text that fits in no font. The simulator's probe listens here."""

    def button(self, rect: "Rect", *codes: str) -> None:
        """Says which keys a click in `rect` stands for. The simulator's probe listens here."""

    def box(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        """A rectangle with rounded corners, unless it is tiny."""
        corner = int(width > 12)
        self.fill(x + corner, y, width - 2 * corner, height, colour)
        self.fill(x, y + 1, width, height - 2, colour)

    def write(
        self, text: str, rect: "Rect", colour: int, fonts: "Sequence[str]", align: int = CENTRE
    ) -> None:
        """Wrap `text` in the first of `fonts` that fits it into `rect` with no word broken."""
        x, y, width, height = rect
        for name in fonts:
            face = font(name)
            lines = face.wrap(text, width)
            pitch = face.line if name != fonts[-1] else face.line - 1
            spare = height - face.height - (len(lines) - 1) * pitch
            if spare >= 2 and "".join(lines).count("-") == text.count("-"):
                break
        if spare < 0:
            self.overflow(text)
        y += spare // 2
        for line in lines:
            self.text(line, x + (width - face.width(line)) * align // 2, y, colour, face)
            y += pitch

    def tile(
        self,
        letters: str,
        x: int,
        y: int,
        size: int,
        colour: int = CREAM,
        ink: int = NIGHT,
        family: str = "bold",
    ) -> None:
        """A tile in a cell `size` pixels square, the gap to its neighbours included."""
        side = size - 1 - size // 20
        edge = size // 14 if colour in (CREAM, WHITE) else 0
        if size < 12 and colour == CREAM and ink == NIGHT:
            ink, colour = CREAM, NIGHT  # so small, dark letters would run into the dark gaps
        if edge:
            self.box(x, y, side, side, SAND if colour == CREAM else MIST)
        self.box(x, y, side, side - edge, colour)
        for height in SIZES:
            if height * 4 <= side * 3 or height == 6:
                face = font(family + str(height))
                spare = side + 1 - face.width(letters)
                if spare >= 0:
                    break
        self.text(letters, x + spare // 2, y + (side - edge - face.height + 1) // 2, ink, face)

    def word(self, word: str, rect: "Rect", colour: int = CREAM) -> None:
        """A word in the largest tiles that fit into `rect`, over several rows if need be."""
        x, y, width, height = rect
        size = min(height, 44)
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
        width = face.width(label) + 5
        self.box(x, y, width, face.height + 4, colour)
        self.text(label, x + 3, y + 2, NIGHT, face)
        return x + width
