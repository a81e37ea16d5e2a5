"""What stands beside the lattice in play: the clock, the score, the rank and the words found."""

from pickpocket.lattice.ranks import TOP
from pickpocket.lattice.screens.board import side_of
from pickpocket.lattice.screens.wording import counted
from pickpocket.ui.canvas import COMPACT, LEFT
from pickpocket.ui.colours import CYAN, MIST, PANEL, SLATE, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.ranks import Rank
    from pickpocket.lattice.rules import Round
    from pickpocket.ui.canvas import Canvas
    from pickpocket.ui.texts import Texts

_STATUS_FONTS = {"bold": ("bold9", "plain8"), "sans": ("plain8",), "serif": ("serif8",)}
# The status's height; the list's font; the clock's fonts; and the height of the count of words.
_LAYOUTS = ((50, "bold9", CAPITALS[1:], 13), (36, "plain6", CAPITALS[2:], 9))


class Panel:
    """Laid out for the canvas's present height. `status_font` is a setting.

    If words may be `accented`, as with Ñ, each row of the list has room above it.
    """

    _between = "\n"  # the rank and the way to the next

    def __init__(self, c: "Canvas", say: "Texts", status_font: str, accented: bool) -> None:
        self._say = say
        self._fonts = _STATUS_FONTS[status_font] + ("plain6",)
        self.height = c.height
        self.side = side = side_of(c)
        x, width = side + 2, c.width - side - 3
        status, face, _, self._count_line = _LAYOUTS[c.layout]
        self._one_line = c.layout == COMPACT  # for the rank
        if c.layout == COMPACT:
            half = min(width // 2, 50)
            self._clock, self._score = (x, 0, half, 22), (x + half, 0, width - half, 22)
            self._typing, self._rank, top = (x, 23, width, 25), (x, 48, width, 13), 61
        else:
            self._clock, self._score = (x, 2, width, 30), (x, 34, width, 38)
            self._typing = (1, side, side - 2, min(44, c.height - side - 1))
            self._rank, top = (x, 72, width, 30), 104
        self._status = (x, top, width, status)
        top += status
        self._list = (x, top, width, c.height - top)
        self._face = font(face)
        self._above = 3 if accented else 1
        self._pitch = self._face.line - 2 + self._above

    def draw_clock(self, c: "Canvas", text: str, paper: int, ink: int) -> None:
        if c.area(self._clock, (text, paper), paper):
            fonts = c.heading if text[0] in "✓✗" else _LAYOUTS[c.layout][2]
            c.write(text, self._clock, ink, fonts)

    def draw_score(self, c: "Canvas", score: int, words: int) -> None:
        """Nothing, if there are fewer than no `words`."""
        if c.area(self._score, (score, words)) and words >= 0:
            x, y, width, height = self._score
            line = self._count_line
            c.write(str(score), (x, y, width, height - line), YELLOW, CAPITALS[1:])
            count = counted(self._say, words, "one_word", "words_found")
            c.write(count, (x, y + height - line, width, line), MIST, c.small)

    def draw_typing(self, c: "Canvas", typed: str, on_board: bool) -> None:
        if c.area(self._typing, (typed, on_board), PANEL):
            c.write(typed, self._typing, WHITE if on_board else YELLOW, CAPITALS[2:])
            c.button(self._typing, "ENTER")

    def draw_rank(self, c: "Canvas", rank: "Rank | None") -> None:
        if not (c.area(self._rank, rank and (rank.number, rank.lacking)) and rank):
            return
        x, y, width, height = self._rank
        text = self._say("rank_%d" % rank.number)
        if rank.lacking:
            ahead = self._say("to_rank", rank.lacking, self._say("rank_%d" % (rank.number + 1)))
            text = ahead if self._one_line else text + self._between + ahead
        c.write(text, (x, y, width, height - 4), CYAN, c.small)
        c.fill(x + 2, y + height - 3, width - 4, 3, SLATE)
        percent = 100 * rank.number + (rank.percent if rank.lacking else 0)
        done = percent * (width - 4) // (100 * TOP)
        c.fill(x + 2, y + height - 3, done, 3, CYAN)

    def draw_status(self, c: "Canvas", status: "tuple[str, int] | None") -> None:
        if c.area(self._status, status) and status:
            x, y, width, height = self._status
            c.write(status[0], (x + 1, y, width - 2, height), status[1], self._fonts, LEFT)

    def rows(self) -> int:
        return self._list[3] // self._pitch

    def draw_list(self, c: "Canvas", game: "Round", seat: int, skipped: int) -> None:
        """The latest first, less the `skipped` latest."""
        words = game.lists[max(0, seat)]
        if not c.area(self._list, (seat, words.count, skipped)):
            return
        x, y, width, height = self._list
        face, rows = self._face, self.rows()
        for found, marks in words.latest(skipped, rows):
            word = game.shown(found, marks)
            while face.width(word) > width - 6:
                word = word.rstrip(".")[:-1] + ".."
            c.text(word, x + 1, y + self._above, MIST, face)
            y += self._pitch
        if words.count > rows:
            top = self._list[1] + height * skipped // words.count
            c.fill(x + width - 2, top, 2, max(3, height * rows // words.count), MIST)
