"""A player's corner of the table: initials, key and score, and as many words as it has room for."""

from pickpocket.ui.canvas import RIGHT
from pickpocket.ui.colours import MIST, NIGHT, PANEL, WHITE
from pickpocket.ui.font import CAPITALS, font, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Player
    from pickpocket.ui.canvas import Canvas, Rect
    from pickpocket.ui.font import Font

_GAPS = ("\n", "  ")  # between words: one to a line, or as many as fit


def figure_fonts(c: "Canvas") -> "tuple[str, ...]":
    return CAPITALS[4 if c.compact else 2 :]


def _pitch(face: "Font") -> int:
    return face.height * 4 // 3 + 1


class Corner:
    """The first `stored` of the player's words have been put away to make room."""

    def __init__(self, c: "Canvas", rect: "Rect", colour: int, key: str) -> None:
        x, y, width, height = rect
        band = 13 if c.compact else 20
        self._band = (x, y, width, band)
        self._shelf = (x, y + band, width, height - band)
        self._fonts = CAPITALS[3:] if c.compact else CAPITALS[2:-1]
        self._colour = colour
        self._key = key
        self._player: Player | None = None
        self._followed = 0  # how much of the player's history
        self._words: list[str] = []
        self._lines: list[str] = []
        self._face = font(self._fonts[0])
        self.stored = 0

    def lay_out(self, player: "Player") -> None:
        """It follows the player's history, so that a restart or an undo finds the same corner."""
        self._initials, self._score = player.initials, player.score()
        if player is not self._player:
            self._player, self._followed, self.stored = player, 0, 0
            self._words, self._lines = [], []
        if self._followed < len(player.history):
            self._words = list(self._words)  # the canvas compares it with the last one
            for change in player.history[self._followed :]:
                self._follow(change)
            self._followed = len(player.history)
            self._arrange(self._words[self.stored :])

    def _follow(self, change: "str | int") -> None:
        """A full corner stores its words and starts again."""
        words = self._words
        if isinstance(change, int):
            del words[change]
            self.stored -= change < self.stored
            return
        words.append(change)
        while not self._fits(words[self.stored :]):
            self.stored = max(self.stored + 1, len(words) - 1)

    def _fits(self, words: "list[str]") -> bool:
        return not words or self._has_room(self._fonts[-1], spell(_GAPS[-1].join(words)))

    def _has_room(self, name: str, length: int) -> bool:
        """For the text that was spelled last. Only the smallest font may break a word."""
        face = font(name)
        lines = face.lines(length, self._shelf[2] - 5)
        whole = lines > 0 or name == self._fonts[-1]
        return whole and abs(lines) * _pitch(face) < self._shelf[3]

    def _arrange(self, words: "list[str]") -> None:
        """In the largest font that they fit in: a word a line if possible."""
        texts = [gap.join(words) for gap in _GAPS]
        for name in self._fonts:
            for text in texts:
                if self._has_room(name, spell(text)):
                    self._face = font(name)
                    self._lines = self._face.wrap(text, self._shelf[2] - 5)
                    return

    def draw(self, c: "Canvas", lit: bool) -> None:
        if c.area(self._band, self._score * 2 + lit):
            self._draw_band(c, lit)
        if c.area(self._shelf, self._words, PANEL):
            self._draw_words(c)

    def _draw_band(self, c: "Canvas", lit: bool) -> None:
        x, y, width, band = self._band
        c.box(x, y, width, band, self._colour)
        figures = figure_fonts(c)
        face = font(figures[0])
        # The box is there when it is not lit too, so that no more than it need be sent.
        c.box(
            x + 1, y + 1, face.width(self._initials) + 4, band - 2, NIGHT if lit else self._colour
        )
        top = y + (band - face.height) // 2
        end = c.text(self._initials, x + 3, top, WHITE if lit else NIGHT, face) + 3
        if self._key:
            cap = "plain6" if c.compact else "bold8"
            end = c.keycap(self._key, end, y + (band - font(cap).height - 4) // 2, cap, WHITE)
        c.write(str(self._score), (end + 1, y, x + width - end - 3, band), NIGHT, figures, RIGHT)

    def _draw_words(self, c: "Canvas") -> None:
        x, y, width, height = self._shelf
        for index in range(min(self.stored, width // 4 - 1)):  # a mark for each stored word
            c.fill(x + 3 + index * 4, y + height - 1, 3, 1, MIST)
        y += self._face.height // 4 + 1
        for line in self._lines:
            c.text(line, x + 3, y, WHITE, self._face)
            y += _pitch(self._face)
