"""What stands beside the lattice in play: the clock, the score, the rank and the words found."""

from pickpocket.lattice.ranks import TOP
from pickpocket.lattice.screens.board import side_of
from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CYAN, MIST, PANEL, SLATE, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.ranks import Rank
    from pickpocket.lattice.rules import Words
    from pickpocket.ui.canvas import Canvas
    from pickpocket.ui.texts import Texts

_STATUS_FONTS = {"bold": ("bold9", "plain8"), "sans": ("plain8",), "serif": ("serif8",)}


class Panel:
    """Laid out for the canvas's present height. `status_font` is a setting."""

    def __init__(self, c: "Canvas", say: "Texts", status_font: str) -> None:
        self._say = say
        self._fonts = _STATUS_FONTS[status_font] + ("plain6",)
        self.height = c.height
        self.side = side = side_of(c)
        x, width = side + 2, c.width - side - 3
        if c.compact:
            half = min(width // 2, 50)
            self._clock, self._score = (x, 0, half, 22), (x + half, 0, width - half, 22)
            self._typing, self._rank, top = (x, 23, width, 25), (x, 48, width, 13), 61
        else:
            self._clock, self._score = (x, 2, width, 30), (x, 34, width, 38)
            self._typing = (1, side, side - 2, min(44, c.height - side - 1))
            self._rank, top = (x, 72, width, 30), 104
        self._status = (x, top, width, 36 if c.compact else 50)
        top += self._status[3]
        self._list = (x, top, width, c.height - top)
        self._face = font("plain6" if c.compact else "bold9")

    def draw_clock(self, c: "Canvas", text: str, paper: int, ink: int) -> None:
        if c.area(self._clock, (text, paper), paper):
            fonts = c.heading if text[0] in "✓✗" else CAPITALS[1 + c.compact :]
            c.write(text, self._clock, ink, fonts)

    def draw_score(self, c: "Canvas", score: int, words: int) -> None:
        """Nothing, if there are fewer than no `words`."""
        if c.area(self._score, score * 4096 + words) and words >= 0:
            x, y, width, height = self._score
            line = 9 if c.compact else 13
            c.write(str(score), (x, y, width, height - line), YELLOW, CAPITALS[1:])
            count = self._say("one_word" if words == 1 else "words_found", words)
            c.write(count, (x, y + height - line, width, line), MIST, c.small)

    def draw_typing(self, c: "Canvas", typed: str, on_board: bool) -> None:
        if c.area(self._typing, (typed, on_board), PANEL):
            c.write(typed, self._typing, WHITE if on_board else YELLOW, CAPITALS[2:])
            c.button(self._typing, "ENTER")

    def draw_rank(self, c: "Canvas", rank: "Rank | None") -> None:
        if not (c.area(self._rank, rank) and rank):
            return
        x, y, width, height = self._rank
        text = self._say("rank_%d" % rank.number)
        if rank.lacking:
            ahead = self._say("to_rank", rank.lacking, self._say("rank_%d" % (rank.number + 1)))
            text = ahead if c.compact else text + "\n" + ahead
        c.write(text, (x, y, width, height - 4), CYAN, c.small)
        c.fill(x + 2, y + height - 3, width - 4, 3, SLATE)
        done = (100 * rank.number + rank.percent * bool(rank.lacking)) * (width - 4) // (100 * TOP)
        c.fill(x + 2, y + height - 3, done, 3, CYAN)

    def draw_status(self, c: "Canvas", status: "tuple[str, int] | None") -> None:
        if c.area(self._status, status) and status:
            x, y, width, height = self._status
            c.write(status[0], (x + 1, y, width - 2, height), status[1], self._fonts, LEFT)

    def rows(self) -> int:
        return self._list[3] // (self._face.line - 1)

    def draw_list(self, c: "Canvas", words: "Words", skipped: int) -> None:
        """The latest first, less the `skipped` latest."""
        if not c.area(self._list, (words, words.count, skipped)):
            return
        x, y, width, height = self._list
        face, rows = self._face, self.rows()
        for word in words.latest(skipped, rows):
            while face.width(word) > width - 6:
                word = word.rstrip(".")[:-1] + ".."
            c.text(word, x + 1, y + 1, MIST, face)
            y += face.line - 1
        if words.count > rows:
            top = self._list[1] + height * skipped // words.count
            c.fill(x + width - 2, top, 2, max(3, height * rows // words.count), MIST)
