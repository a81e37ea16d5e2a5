"""A player's corner of the table: initials, key and score, and the words."""

from pickpocket.snaffle.screens.plan import MARGIN, pitch, word_gap
from pickpocket.ui.canvas import RIGHT
from pickpocket.ui.colours import CLEAR, GREEN, NIGHT, SEATS, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pickpocket.snaffle.rules import Player
    from pickpocket.snaffle.screens.plan import Plan
    from pickpocket.ui.canvas import Canvas

_WIDE_BAND = 95
# The fonts of the figures in a wide band and in a narrow one, and that of the PICK key.
_LAYOUTS = ((CAPITALS[2:], CAPITALS[3:], "bold8"), (CAPITALS[4:], CAPITALS[4:], "plain6"))


class Corner:
    """`stored` has the words that there is no room for."""

    def __init__(self, player: "Player", key: str) -> None:
        self._player = player
        self._key = key
        self.colour = SEATS[player.colour]
        self.score = self.last_score = player.score()

    def place(self, plan: "Plan", seat: int, words: "list[str]", claimed: str) -> None:
        """`claimed` is the word, if any, that the table is being asked about."""
        x, y, width, height = self.rect = plan.rects[seat]
        self._band = (x, y, width, plan.band)
        self._words_rect = (x, y + plan.band, width, height - plan.band)
        self._face = plan.face
        self._words, self._claimed = plan.shown[seat], claimed
        self.stored = list(words)
        for word in self._words:
            self.stored.remove(word)
        self.last_score, self.score = self.score, self._player.score()
        self.mark([])

    def mark(self, safe: "list[str]") -> None:
        self._safe = safe
        self._state = (
            tuple(self._words), self._claimed, tuple(safe), self._face.number, len(self.stored),
        )  # fmt: skip

    def places(self) -> "Iterator[tuple[str, int, int]]":
        """Each word, and where it starts: one to a line if there are lines enough."""
        left, y, width, height = self._words_rect
        face = self._face
        listed = len(self._words) * pitch(face) < height
        x, y = left + MARGIN, y + face.height // 4 + 1
        for word in self._words:
            end = x + face.width(word)
            if x > left + MARGIN and (listed or end > left + width - MARGIN):
                x, end, y = left + MARGIN, end - x + left + MARGIN, y + pitch(face)
            yield word, x, y
            x = end + word_gap(face)

    def draw(self, c: "Canvas", lit: bool, score: int) -> None:
        if c.area(self._band, (score, lit)):
            self._draw_band(c, lit, score)
        if c.area(self._words_rect, self._state, CLEAR):
            self._draw_words(c)

    def _draw_band(self, c: "Canvas", lit: bool, score: int) -> None:
        x, y, width, band = self._band
        c.box(x, y, width, band, self.colour)
        wide, narrow, cap = _LAYOUTS[c.layout]
        figures = wide if width >= _WIDE_BAND else narrow
        face, initials = font(figures[0]), self._player.initials
        # The box is there when it is not lit too, so that no more than it need be sent.
        c.box(x + 1, y + 1, face.width(initials) + 4, band - 2, NIGHT if lit else self.colour)
        top = y + (band - face.height) // 2
        end = c.text(initials, x + 3, top, WHITE if lit else NIGHT, face) + 3
        if self._key:
            end = c.keycap(self._key, end, y + (band - font(cap).height - 4) // 2, cap, WHITE)
        c.write(str(score), (end + 1, y, x + width - end - 3, band), NIGHT, figures, RIGHT)

    def _draw_words(self, c: "Canvas") -> None:
        face = self._face
        for count, (word, x, y) in enumerate(self.places(), 1):
            if word == self._claimed and count == len(self._words):
                edge = (pitch(face) - face.height) // 2
                c.box(x - 2, y - edge, face.width(word) + 4, face.height + 2 * edge, self.colour)
                c.text(word, x, y, NIGHT, face)
            else:
                c.text(word, x, y, GREEN if word in self._safe else WHITE, face)
        x, y, width, height = self._words_rect
        for index in range(min(len(self.stored), width // 4 - 1)):  # a mark for each
            c.fill(x + 3 + index * 4, y + height - 1, 3, 1, YELLOW)
