"""The views that show a lattice: in play, while it is built, and in the report."""

from pickpocket.lattice.grid import points
from pickpocket.lattice.screens.panel import Panel
from pickpocket.lattice.screens.report import PARTS, TRACING, WORD_CODE
from pickpocket.touch.parts import (
    card,
    cells,
    cut,
    inside,
    is_upright,
    meaning_fonts,
    push_button,
    split,
    stepper,
    write_all,
)
from pickpocket.touch.view import ScreenView
from pickpocket.ui.bar import bar_height
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import CYAN, GREEN, MIST, NIGHT, PANEL, SLATE, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, TEXT, font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lattice.ranks import Rank
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.board import Board
    from pickpocket.lattice.screens.build import Build
    from pickpocket.lattice.screens.play import Play
    from pickpocket.lattice.screens.report import Report
    from pickpocket.ui.canvas import Canvas, Rect

    Page = list[tuple[str, int]]  # of the report: each word, and its part

_LEAST_SHARE = 86  # hundredths of an upright screen's width, for the lattice
_BESIDE, _LEAST_BESIDE = 170, 120  # the width of the column, on a screen that is not upright
_HEAD = 40  # the height of the clock and the score
_RANK = 18
_FOUND_PITCH = 16
_FOUND = 2 * _FOUND_PITCH + 12  # the height that the found words get before the lattice grows
_TIGHT = 30  # the height of the clock, and of the status, where those words would have less
_LEAST_COLUMN, _LEAST_ROW = 72, 22  # of the report's words


def _place(c: "Canvas", board: "Board", rest: int, at_top: bool) -> "tuple[int, Rect]":
    """Lay the lattice out, to leave so much height if it can, or a column beside it on a screen
    that is not upright. Returns its side, and the room that is left.
    """
    width, height = c.width, c.height
    if not is_upright(c):
        side = min(height - 4, max(width * 11 // 20, width - _BESIDE), width - _LEAST_BESIDE)
        board.lay_out(side, 2, (height - side) // 2)
        return side, (side + 4, 0, width - side - 4, height)
    size = board.grid.size
    least = -(-width * _LEAST_SHARE // (100 * size)) * size
    side = min(width - 2, max(least, height - rest - 2), height - c.finger - 2)
    board.lay_out(side, (width - side) // 2, 2 if at_top else height - side)
    return side, (0, side + 2 if at_top else 0, width, height - side - 2)


class _Panel(Panel):
    """One bar has the word that is being traced, or else the status. The words lie in lines."""

    def __init__(self, c: "Canvas", view: "PlayView") -> None:
        play = view.screen
        super().__init__(c, view.say, play.status_font, False)
        self._scroll = view.scroll
        bar, tall = max(c.finger, 36), _HEAD
        wanted = _HEAD + _RANK + _FOUND + bar
        self.side, room = _place(c, play.board, wanted, False)
        if room[2] < 200:
            bar += 20
        elif room[3] < wanted:
            bar, tall = max(c.finger, _TIGHT), _TIGHT
        room, self._status = cut(room, -min(bar, max(c.finger, room[3] - 14)))
        head, room = cut(room, min(tall, room[3]))
        self._clock, self._score = split(inside(head, 2, min(2, head[3] // 20)), head[2] // 2 - 2)
        rank = 30 if room[2] < 200 else _RANK
        self._rank, self._list = cut(inside(room, 2, 0), rank if room[3] >= rank else 0)
        self._typed, self._count = ("", False), 0

    def draw_clock(self, c: "Canvas", text: str, paper: int, ink: int) -> None:
        x, y, width, height = rect = self._clock
        if height >= 8 and c.area(rect, (text, paper)):
            c.box(x, y, width, height, paper)
            c.write(text, rect, ink, c.heading if text[0] in "✓✗" else CAPITALS[1:])

    def draw_score(self, c: "Canvas", score: int, words: int) -> None:
        if self._score[3] >= 30:
            super().draw_score(c, score, words)
        elif self._score[3] >= 8 and c.area(self._score, (score, words)) and words >= 0:
            c.write(str(score), self._score, YELLOW, CAPITALS[1:])

    def draw_rank(self, c: "Canvas", rank: "Rank | None") -> None:
        if self._rank[3]:
            self._between = "\n" if self._rank[3] > _RANK else ":  "
            super().draw_rank(c, rank)

    def draw_typing(self, c: "Canvas", typed: str, on_board: bool) -> None:
        self._typed = typed, on_board

    def draw_status(self, c: "Canvas", status: "tuple[str, int] | None") -> None:
        rect, (typed, on_board) = self._status, self._typed
        if not c.area(rect, (status, typed, on_board)):
            return
        if typed:
            side = max(c.finger, 26)
            delete, rest = split(rect, side)
            word, enter = split(rest, -side)
            push_button(c, delete, "←", "DELETE", SLATE, WHITE)
            c.write(typed, inside(word, 1, 0), WHITE if on_board else YELLOW, CAPITALS[1:])
            c.button(word, "ENTER")
            push_button(c, enter, "✓", "ENTER", GREEN)
        elif status:
            large = ("title14",) if status[1] == GREEN else ()
            c.write(status[0], inside(rect, 4, 2), status[1], large + self._fonts)

    def rows(self) -> int:
        return max(1, (self._list[3] - 12) // _FOUND_PITCH)

    def draw_list(self, c: "Canvas", game: "Round", seat: int, skipped: int) -> None:
        words, scroll = game.lists[max(0, seat)], self._scroll
        if self._list[3] < _FOUND_PITCH + 12:
            scroll.fit(self._list, 1, 0)
            return
        if words.count != self._count:  # the latest is at the top
            self._count, scroll.first = words.count, 0
        if not c.area(self._list, (seat, words.count, scroll.first, skipped)):
            return
        card(c, inside(self._list, -2, 1))
        x, y, width, _ = room = inside(self._list, 2, 6)
        face = font(TEXT[1])
        if c.finger and not words.count and seat >= 0:
            c.write(self._say("none_yet"), inside(self._list, 6, 2), MIST, c.small)
        shown = [game.shown(word, marks) for word, marks in words.latest(skipped, words.count)]
        lines = [
            part for line in face.flow(shown, width - 12) for part in face.wrap(line, width - 12)
        ]
        for index in scroll.fit(room, _FOUND_PITCH, len(lines)):
            c.text(lines[index], x + 5, y + 4 + (index - scroll.first) * _FOUND_PITCH, MIST, face)
        if c.finger:
            scroll.draw_bar(c)


class PlayView(ScreenView):
    screen: "Play"
    drawn = ("ENTER", "DELETE", "UPDOWN")
    suits_keys = True

    def typing(self) -> str:
        return "" if self.app.canvas.finger else "letters"

    def hints(self) -> "Sequence[str]":
        return [hint.replace("LEFTRIGHT", "RIGHT") for hint in super().hints()]

    def reshape(self) -> None:
        self.screen.panel = None
        self.screen.board.lay_out(0)

    def draw(self, c: "Canvas") -> None:
        play = self.screen
        if not play.panel or play.panel.height != c.height:
            play.panel = _Panel(c, self)
        play.draw(c)


class BuildView(ScreenView):
    screen: "Build"
    drawn = ("LEFTRIGHT",)
    suits_keys = True

    def reshape(self) -> None:
        self.screen.board.lay_out(0)

    def draw(self, c: "Canvas") -> None:
        build = self.screen
        side, room = _place(c, build.board, c.finger + 34, True)
        build.board.draw(c, side)
        if not c.area(room, (len(build.typed), build.limit, build.complaint)):
            return
        row, rest = cut(room, min(room[3], max(c.finger, 24) + 6))
        size = build.board.grid.size
        text = "%dx%d    %d/%d" % (size, size, len(build.typed), build.limit)
        told = rest[3] >= 22
        row = inside(row, 2, 0)
        stepper(c, row, row, text if told or not build.complaint else build.complaint)
        if told:
            ink = YELLOW if build.complaint else WHITE
            c.write(build.complaint or self.say("fill"), inside(rest, 6, 2), ink, c.body)


class ReportView(ScreenView):
    """For a finger, all the words are fetched at once, and scroll. Keys turn pages of columns."""

    screen: "Report"
    drawn = ("UPDOWN", "ENTER", "LEFTRIGHT")
    suits_keys = True
    _followed = -1  # the chosen word, when it was last brought into view

    def reshape(self) -> None:
        report, c = self.screen, self.app.canvas
        rows = report.rows
        report.lay_out()
        if c.finger:
            report.rows = max(1, sum(report.sizes))
        elif self.is_in_use():
            c.height = c.full_height - bar_height(c, report.hint_size)
            _, _, width, height = self._lay_out(c)[2]
            report.rows = (width - 6) // _LEAST_COLUMN * (height // _LEAST_ROW)
        report.board.lay_out(0)
        if report.rows != rows:
            report.restart()

    def _lay_out(self, c: "Canvas") -> "tuple[int, Rect, Rect]":
        """The lattice's side, and the rooms for the meaning and for the words."""
        report, pitch = self.screen, max(c.finger, _LEAST_ROW)
        tall = 100 if self.app.settings["large"] else 66
        if is_upright(c) and c.height < c.width * _LEAST_SHARE // 100 + tall + 2 * pitch + 10:
            side = c.height - tall - 2 * pitch - 2  # the words matter more here
            report.board.lay_out(side, (c.width - side) // 2, 2)
            room = (0, side + 2, c.width, c.height - side - 2)
        else:
            side, room = _place(c, report.board, tall + 6 * pitch, True)
        top, room = cut(room, min(tall * max(room[2], 236) // room[2], room[3] - 2 * pitch))
        return side, top, room

    def draw(self, c: "Canvas") -> None:
        report = self.screen
        side, top, room = self._lay_out(c)
        report.board.draw(c, side)
        report.board.draw_trace(c, self.app.motion.part(TRACING))
        page = report.page if report.is_fetched() else []
        if c.area(top, (report.index, report.chosen, report.meaning, report.news, len(page))):
            self._draw_meaning(c, top, page[report.index % report.rows][1] if page else 2)
        across = max(1, (room[2] - 6) // _LEAST_COLUMN)
        (self._draw_rows if c.finger else self._draw_columns)(c, room, across, page)

    def _draw_columns(self, c: "Canvas", room: "Rect", across: int, page: "Page") -> None:
        report = self.screen
        down, first = report.rows // across, report.index - report.index % report.rows
        if c.area(room, (tuple(page), report.index)):
            places = cells(inside(room, 2, 1), report.rows, across)
            for place, entry in enumerate(page):
                column, row = divmod(place, down)
                self._draw_word(c, places[row * across + column], first + place, entry)

    def _draw_rows(self, c: "Canvas", room: "Rect", across: int, page: "Page") -> None:
        report = self.screen
        pitch = room[3] // (room[3] // max(c.finger, _LEAST_ROW))
        down, wide = -(-len(page) // across), (room[2] - 6) // across
        if page:
            self.scroll.fit(room, pitch, down)
            if report.index != self._followed:
                self._followed = report.index
                self.scroll.reveal(report.index // across)
        first = self.scroll.first * across
        words = tuple(page[first : first + self.scroll.shown * across])
        if c.area(room, (words, report.index)):
            self.scroll.draw_bar(c)
            for place, entry in enumerate(words):
                row, column = divmod(place, across)
                rect = (room[0] + 2 + column * wide, room[1] + row * pitch, wide, pitch)
                self._draw_word(c, rect, first + place, entry)

    def _draw_word(self, c: "Canvas", rect: "Rect", index: int, entry: "tuple[str, int]") -> None:
        word, ink, chosen = entry[0], PARTS[entry[1]][2], index == self.screen.index
        card(c, inside(rect, -1, -1), CYAN if chosen else PANEL)
        text = "✓" + word if ink == GREEN else word
        c.write(text, inside(rect, 2, 1), NIGHT if chosen else ink, c.small if c.finger else c.body)
        c.button(rect, WORD_CODE + str(index))

    def _draw_meaning(self, c: "Canvas", rect: "Rect", part: int) -> None:
        report = self.screen
        line, rest = cut(inside(rect, 6, 2), 20)
        if report.news:
            c.write(report.news, line, GREEN, c.body, LEFT)
        elif report.chosen:
            _, name, colour = PARTS[part]
            word, kind = split(line, line[2] * 3 // 5)
            worth = "%s +%d" % (report.chosen[:24], points(len(report.chosen)))
            c.write(worth, word, WHITE, c.heading, LEFT)
            c.write(self.say(name), kind, colour, c.small, RIGHT)
        if report.meaning:
            write_all(c, ((report.meaning, WHITE, meaning_fonts(self.app)),), rest, LEFT)
