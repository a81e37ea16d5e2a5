"""A player's corner of the table: initials, key and score, and the words."""

from pickpocket.ui.canvas import RIGHT
from pickpocket.ui.colours import CLEAR, GREEN, NIGHT, SEATS, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pickpocket.snaffle.rules import Player
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.font import Font

_WIDE_BAND = 95
# The fonts of the figures in a wide band and in a narrow one, and that of the PICK key.
_LAYOUTS = ((CAPITALS[2:], CAPITALS[3:], "bold8"), (CAPITALS[4:], CAPITALS[4:], "plain6"))


class Corner:
    """A `Plan` gives it these, and keeps in `stored` the words that there is no room for."""

    edge: "Rect"  # beside the pool
    band: "Rect"
    below: "Rect"
    face: "Font"
    spacing: "tuple[int, int, int]"  # of the words: their margin, their lines and their gaps
    shown: "tuple[str, ...]"
    stored: "list[str]"

    def __init__(self, player: "Player", key: str) -> None:
        self._player = player
        self._key = key
        self.colour = SEATS[player.colour]
        self.score = self.last_score = player.score()

    def update(self, claimed: str = "") -> None:
        """`claimed` is the word, if any, that the table is being asked about."""
        self._claimed = claimed
        self.last_score, self.score = self.score, self._player.score()
        self.mark([])

    def mark(self, safe: "list[str]") -> None:
        self._safe = safe
        self._state = (self.shown, self._claimed, tuple(safe), self.face.number, len(self.stored))

    def places(self) -> "Iterator[tuple[str, int, int]]":
        """Each word, and where it starts: one to a line if there are lines enough."""
        left, y, width, height = self.below
        face = self.face
        margin, pitch, gap = self.spacing
        listed = len(self.shown) * pitch < height
        x, y = left + margin, y + face.height // 4 + 1
        for word in self.shown:
            end = x + face.width(word)
            if x > left + margin and (listed or end > left + width - margin):
                x, end, y = left + margin, end - x + left + margin, y + pitch
            yield word, x, y
            x = end + gap

    def draw(self, c: "Canvas", lit: bool, score: int) -> None:
        if c.area(self.band, (score, lit)):
            self._draw_band(c, lit, score)
        if c.area(self.below, self._state, CLEAR):
            self._draw_words(c)

    def _draw_band(self, c: "Canvas", lit: bool, score: int) -> None:
        x, y, width, band = self.band
        c.box(x, y, width, band, self.colour)
        wide, narrow, cap = _LAYOUTS[c.layout]
        figures = wide if width >= _WIDE_BAND else narrow
        face, initials = font(figures[0]), self._player.initials
        # The box is there when it is not lit too, so that no more than it need be sent.
        c.box(x + 1, y + 1, face.width(initials) + 4, band - 2, NIGHT if lit else self.colour)
        top = y + (band - face.height) // 2
        end = c.text(initials, x + 3, top, WHITE if lit else NIGHT, face) + 3
        if c.before and c.before[0] == score and c.keep_rest():
            return
        if self._key:
            end = c.keycap(self._key, end, y + (band - font(cap).height - 4) // 2, cap, WHITE)
        c.write(str(score), (end + 1, y, x + width - end - 3, band), NIGHT, figures, RIGHT)

    def _draw_words(self, c: "Canvas") -> None:
        face = self.face
        for count, (word, x, y) in enumerate(self.places(), 1):
            if word == self._claimed and count == len(self.shown):
                edge = (self.spacing[1] - face.height) // 2
                c.box(x - 2, y - edge, face.width(word) + 4, face.height + 2 * edge, self.colour)
                c.text(word, x, y, NIGHT, face)
            else:
                c.text(word, x, y, GREEN if word in self._safe else WHITE, face)
        x, y, width, height = self.below
        for index in range(min(len(self.stored), width // 4 - 1)):  # a mark for each
            c.fill(x + 3 + index * 4, y + height - 1, 3, 1, YELLOW)
