"""Lattice's views, but for those that are mostly its board."""

from pickpocket.lattice.ranks import TOP
from pickpocket.lattice.screens.build import Build, EnterCode
from pickpocket.lattice.screens.menu import LatticeMenu
from pickpocket.lattice.screens.options import Look
from pickpocket.lattice.screens.party import PartyLists
from pickpocket.lattice.screens.paused import Paused
from pickpocket.lattice.screens.play import Play
from pickpocket.lattice.screens.report import Report
from pickpocket.lattice.screens.result import CHEERING, Result
from pickpocket.lattice.screens.tables import Tables
from pickpocket.touch.lattice_board import BuildView, PlayView, ReportView
from pickpocket.touch.menus import MenuView
from pickpocket.touch.parts import (
    button_height,
    buttons_under,
    capital,
    card,
    cells,
    cut,
    inside,
    is_upright,
    podium,
    split,
    stepper,
    write_all,
)
from pickpocket.touch.reading import PagerView
from pickpocket.touch.view import ScreenView
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import CLEAR, CYAN, MIST, NIGHT, PANEL, SEATS, SLATE, WHITE, YELLOW
from pickpocket.ui.confetti import confetti
from pickpocket.ui.font import CAPITALS, TEXT, font
from pickpocket.ui.screen import heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.ui.canvas import Canvas, Rect

_SCORE = 34  # the height of a table's row
_LEAST_BACK = 12  # the side of a tile that lies face down


class LatticeMenuView(MenuView):
    drawn = ("UPDOWN", "LEFTRIGHT", "ENTER", "N")
    starts = True

    def width_of_value(self, index: int) -> int:
        return 20 if self.screen.names[index] == "party" else 84

    def draw_extra(self, c: "Canvas", index: int, rect: "Rect", room: "Rect") -> "Rect":
        if self.screen.names[index] != "party":
            return room
        label = capital(self.say("names"))
        room, place = split(room, -max(c.finger, font(TEXT[2]).width(label) + 14))
        x, y, width, height = place
        face = (x + 3, y + 2, width - 4, height - 4)
        c.box(face[0], face[1], face[2], face[3], SLATE)
        c.write(label, face, WHITE, c.small)
        c.button((x, rect[1], width, rect[3]), *(self.screen.keys_to(index)[:-1] + ["N"]))
        return room


class LookView(MenuView):
    screen: Look
    left_out = ("bar",)

    def about(self, index: int) -> str:
        return ""

    def reshape(self) -> None:
        self.screen.board.lay_out(0)

    def draw(self, c: "Canvas") -> None:
        room = heading(c, self.say("look"))
        if is_upright(c):
            sample, room = cut(room, max(60, room[3] // 4))
        else:
            sample, room = split(room, max(60, room[2] - 250))
        x, y, width, height = inside(sample, 4, 4)
        side = min(width, height)
        self.screen.board.lay_out(side, x + (width - side) // 2, y + (height - side) // 2)
        self.screen.board.draw(c, side)
        self.draw_rows(c, room)


class CodeView(ScreenView):
    def typing(self) -> str:
        return "code"


class PausedView(ScreenView):
    screen: Paused
    drawn = ("ENTER",)
    suits_keys = True

    def draw(self, c: "Canvas") -> None:
        """The lattice lies face down, beside its code."""
        game, room = self.screen.play.game, heading(c, self.say("paused"))
        go_on, need = ((self.say("go_on"), "ENTER", CYAN, NIGHT),), 84 + len(game.code)
        if is_upright(c):
            backs, room = cut(room, max(0, min(room[2], room[3] - need - button_height(c))))
        else:
            backs, room = split(room, min(room[3], room[2] - 200))
        if c.area(backs, None):
            self._draw_backs(c, inside(backs, 5, 5), game.grid.size)
        room = buttons_under(c, room, go_on)
        if c.area(room, None):
            card(c, inside(room, 4, 2))
            text, tiles = cut(inside(room, 12, max(6, (room[3] - need) // 2)), 38)
            c.write(self.say("share"), text, WHITE, c.body)
            c.word(game.code, tiles)

    def _draw_backs(self, c: "Canvas", rect: "Rect", size: int) -> None:
        cell = min(rect[2], rect[3]) // size
        if cell < _LEAST_BACK:
            return
        rect = inside(rect, (rect[2] - cell * size) // 2, (rect[3] - cell * size) // 2)
        for x, y, _, _ in cells(rect, size * size, size):
            c.edged(cell // 14, PANEL)
            c.box(x + 1, y + 1, cell - 2, cell - 2, SLATE)


class ResultView(ScreenView):
    screen: Result
    drawn = ("ENTER", "Y")
    suits_keys = True

    def draw(self, c: "Canvas") -> None:
        result, game = self.screen, self.screen.game
        room = heading(c, self.say("party") if game.party else game.name, game.category())
        plain, bright = (PANEL, WHITE), (CYAN, NIGHT)  # with keys, what is bright is ENTER's
        buttons = [(self.say("all_words"), "ENTER") + (plain if c.finger else bright)]
        if "Y again" in result.hints:
            buttons.append((self.say("again"), "Y") + (bright if c.finger else plain))
        room = buttons_under(c, room, buttons)
        confetti(c, room, self.app.motion.part(CHEERING))
        top, room = cut(room, room[3] * 2 // 5) if is_upright(c) else split(room, room[2] * 4 // 9)
        if c.area(top, result.rank is not None, CLEAR):
            (self._draw_party if game.party else self._draw_rank)(c, top)
        lines = tuple(result.lines())
        if c.area(room, lines, CLEAR):
            said = [(text, ink, TEXT[2:] if ink == MIST else TEXT[1:]) for text, ink in lines]
            write_all(c, said, inside(room, 6, 2))

    def _draw_rank(self, c: "Canvas", rect: "Rect") -> None:
        result = self.screen
        rank = None if result.is_outdated() else result.rank
        x, y, width, height = inside(rect, 4, 2)
        card(c, (x, y, width, height))
        top, rest = cut(inside(rect, 14, max(6, (height - 110) // 2)), -12)
        name, share = cut(top, top[3] * 2 // 5)
        if rank:
            c.write(self.say("rank_%d" % rank.number), name, CYAN, TEXT)
        c.write(result.share_found(), share, YELLOW, CAPITALS)
        for step, (x, y, width, _) in enumerate(cells(rest, TOP, TOP)):
            c.box(x + 1, y, width - 2, 8, CYAN if rank and step < rank.number else SLATE)

    def _draw_party(self, c: "Canvas", rect: "Rect") -> None:
        result, game = self.screen, self.screen.game
        players = []
        for seat, score in enumerate(result.scores):
            note = self.say("a_word", game.bonus[seat]) if game.bonus[seat] else ""
            if any(game.totals):
                note = self.say("in_all", game.totals[seat] + score)
            name = result.lobby.player_name(game, seat)
            players.append((name, score, SEATS[game.colours[seat]], note))
        podium(c, rect, players)


class ListsView(PagerView):
    def title(self) -> str:
        return self.say("party")


class TablesView(ScreenView):
    screen: Tables
    drawn = ("LEFTRIGHT",)

    def draw(self, c: "Canvas") -> None:
        tables = self.screen
        room, row = cut(heading(c, tables.title), -max(c.finger, 30) - 4)
        if c.area(row, tables.page):
            row = inside(row, max(4, (row[2] - 260) // 2), 2)
            stepper(c, row, row, tables.category().strip() or tables.title)
        room = inside(room, 0, 2)
        shown = self.scroll.fit(room, _SCORE, len(tables.scores))
        if not c.area(room, (tables.page, shown.start, len(tables.scores))):
            return
        self.scroll.draw_bar(c)
        if not tables.scores:
            c.write(self.say("no_scores"), room, MIST, c.body)
        for index in shown:
            name, figure, points, note = tables.scores[index]
            rect = (2, room[1] + (index - shown.start) * _SCORE, room[2] - 4, _SCORE)
            card(c, inside(rect, 0, -1))
            place, rest = split(inside(rect, 8, 2), 20)
            who, figures = split(rest, -100)
            c.write(str(index + 1), place, MIST, c.body, LEFT)
            who, under = cut(who, -12 if note else who[3])
            c.write(name, who, WHITE, c.body, LEFT)
            if note:
                c.write(note, under, MIST, TEXT[-1:], LEFT)
            share, worth = split(figures, 60)
            c.write(figure, share, YELLOW, c.body, RIGHT)
            c.write(str(points), worth, WHITE, c.body, RIGHT)


VIEWS = (
    (Play, PlayView), (Build, BuildView), (Report, ReportView), (EnterCode, CodeView),
    (LatticeMenu, LatticeMenuView), (Look, LookView), (Paused, PausedView), (Result, ResultView),
    (PartyLists, ListsView), (Tables, TablesView),
)  # fmt: skip
