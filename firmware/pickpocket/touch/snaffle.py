"""Snaffle's views, but for those of its table."""

from pickpocket.snaffle.screens.missed import MissedPlays
from pickpocket.snaffle.screens.options import RuleSettings
from pickpocket.snaffle.screens.paused import Paused
from pickpocket.snaffle.screens.review import Review
from pickpocket.snaffle.screens.seats import Briefing, level_name
from pickpocket.snaffle.screens.setup import HowMany
from pickpocket.snaffle.screens.standings import ROWS, StandingsTable
from pickpocket.snaffle.screens.stored import Stored
from pickpocket.snaffle.screens.table import Table
from pickpocket.snaffle.screens.winner import CHEERING, Winner
from pickpocket.snaffle.standings import COMPUTER, EVENING, EVER
from pickpocket.touch.menus import MenuView
from pickpocket.touch.parts import (
    button_height,
    buttons_under,
    card,
    cells,
    cut,
    inside,
    is_upright,
    podium,
    split,
    write_all,
)
from pickpocket.touch.snaffle_table import ReviewView, StoredView, TableView
from pickpocket.touch.view import ScreenView
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import CLEAR, CREAM, CYAN, MIST, NIGHT, PANEL, SEATS, WHITE, YELLOW
from pickpocket.ui.confetti import confetti
from pickpocket.ui.font import CAPITALS, TEXT
from pickpocket.ui.screen import heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.ui.canvas import Canvas, Rect

_STANDING = 32  # the height of a row


def _seats(c: "Canvas", room: "Rect", count: int) -> "list[Rect]":
    """Clockwise from the top left, as the table has them."""
    if count <= 2:
        return cells(inside(room, 4, 2), count, 1 if is_upright(c) else count)
    corners = cells(inside(room, 4, 2), 4, 2)
    return [corners[place] for place in (0, 1, 3, 2)]


class HowManyView(ScreenView):
    screen: HowMany
    drawn = ("1-4", "ENTER")

    def draw(self, c: "Canvas") -> None:
        room = heading(c, self.say("snaffle"))
        if not c.area(room, None):
            return
        across = 2 if is_upright(c) else 4
        size = min(100, (room[2] - 16) // across, (room[3] - 90) * across // 4)
        tall = size * 4 // across
        top, rest = cut(room, (room[3] - tall) // 2)
        tiles, foot = cut(rest, tall)
        c.write(self.say("how_many"), inside(top, 6, 2), WHITE, c.heading)
        places = cells(inside(tiles, (room[2] - size * across) // 2, 0), 4, across)
        for count, place in enumerate(places, 1):
            c.tile(str(count), place[0] + 4, place[1] + 4, size - 4, CREAM)
            c.button(place, str(count), "ENTER")
        c.write("1: " + self.say("alone"), inside(foot, 10, 2), MIST, c.body)


class BriefingView(ScreenView):
    screen: Briefing
    drawn = ("ENTER",)

    def draw(self, c: "Canvas") -> None:
        room = heading(c, self.say("snaffle"))
        room = buttons_under(c, room, ((self.say("start"), "ENTER", CYAN, NIGHT),))
        if not c.area(room, None):
            return
        room, foot = cut(room, -max(32, room[3] // 5))
        players = self.screen.game.players
        for place, player in zip(_seats(c, room, len(players)), players):
            card(c, place, SEATS[player.colour])
            kind = level_name(self.say, player.level) if player.level else ""
            kind = kind or self.say("child" if player.bonus else "person", player.bonus)
            said = (player.initials, NIGHT, CAPITALS[1:]), (kind, NIGHT, TEXT[1:])
            write_all(c, said, inside(place, 6, 3))
        c.write(self.say("how_to_play"), inside(foot, 8, 2), WHITE, c.body)


class PausedView(ScreenView):
    screen: Paused
    drawn = ("ENTER",)

    def draw(self, c: "Canvas") -> None:
        room = heading(c, self.say("paused"))
        room = buttons_under(c, room, ((self.say("go_on"), "ENTER", CYAN, NIGHT),))
        if c.area(room, None):
            players = self.screen.table.game.players
            for place, player in zip(_seats(c, room, len(players)), players):
                card(c, place, SEATS[player.colour])
                text = "%s  %d" % (player.initials, player.score())
                c.write(text, inside(place, 4, 2), NIGHT, CAPITALS)


class WinnerView(ScreenView):
    screen: Winner
    drawn = ("Y", "N")

    def draw(self, c: "Canvas") -> None:
        room = heading(c, self.screen.title)
        again, menu = (self.say("rematch"), "Y", CYAN, NIGHT), (self.say("menu"), "N", PANEL, WHITE)
        room = buttons_under(c, room, (again, menu))
        confetti(c, room, self.app.motion.part(CHEERING))
        if c.area(room, None, CLEAR):
            room, foot = cut(room, -max(26, room[3] // 8))
            players = self.screen.game.players
            podium(c, room, [(p.initials, p.score(), SEATS[p.colour], "") for p in players])
            c.write(self.screen.question(), inside(foot, 6, 2), WHITE, c.heading)


class StandingsView(ScreenView):
    screen: StandingsTable
    drawn = ("LEFTRIGHT",)

    def draw(self, c: "Canvas") -> None:
        table = self.screen
        tallies = table.standings.ranked(table.name)
        room, tabs = cut(heading(c, self.say(table.name)), -button_height(c) - 2)
        if c.area(tabs, (table.name, table.first)):
            onward = ["RIGHT"] * max(1, -((table.first - len(tallies)) // ROWS))
            for place, name in zip(cells(inside(tabs, 4, 1), 2, 2), (EVENING, EVER)):
                chosen = name == table.name
                card(c, place, CYAN if chosen else PANEL)
                c.write(self.say(name), inside(place, 4, 2), NIGHT if chosen else WHITE, c.body)
                c.button(place, *(() if chosen else onward))
        head, room = cut(room, 22)
        shown = self.scroll.fit(room, _STANDING, len(tallies))
        if c.area(head, None):
            titles = [""] + [self.say(name) for name in ("wins", "games", "total")]
            self._draw_row(c, head, titles, (MIST,) * 4, c.small)
        if c.area(room, (table.name, shown.start, len(tallies))):
            self.scroll.draw_bar(c)
            for index in shown:
                tally = tallies[index]
                rect = (0, room[1] + (index - shown.start) * _STANDING, room[2], _STANDING)
                card(c, inside(rect, 2, -1))
                name = tally.initials.rstrip(COMPUTER)
                name = name if name == tally.initials else self.say("computer", name)
                row = name, str(tally.wins), str(tally.games), str(tally.points)
                self._draw_row(c, rect, row, (WHITE, YELLOW, WHITE, WHITE), c.body)

    def _draw_row(
        self, c: "Canvas", rect: "Rect", texts: "Sequence[str]", inks: "Sequence[int]",
        fonts: "Sequence[str]",
    ) -> None:  # fmt: skip
        name, figures = split(inside(rect, 10, 1), rect[2] // 3)
        c.write(texts[0], name, inks[0], fonts, LEFT)
        for place, text, ink in zip(cells(figures, 3, 3), texts[1:], inks[1:]):
            c.write(text, place, ink, fonts, RIGHT)


class RulesView(MenuView):
    left_out = ("pick",)
    value_width = 38


class MissedView(MenuView):
    def hints(self) -> "Sequence[str]":
        return ["RIGHT replay"] + list(super().hints())

    def row(self, index: int) -> "tuple[str, str]":
        written, worth = self.screen.row(index)
        return written.rpartition("=")[2], worth

    def about(self, index: int) -> str:
        return self.screen.row(index)[0].rpartition("=")[0].replace("+", " + ")


VIEWS = (
    (Table, TableView), (Stored, StoredView), (Review, ReviewView), (HowMany, HowManyView),
    (Briefing, BriefingView), (Paused, PausedView), (Winner, WinnerView),
    (StandingsTable, StandingsView), (RuleSettings, RulesView), (MissedPlays, MissedView),
)  # fmt: skip
