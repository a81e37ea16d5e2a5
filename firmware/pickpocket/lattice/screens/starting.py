"""The ways in which a round begins: dealt, built, today's, or from a link."""

from pickpocket.lattice.daily import SECONDS, SHORTEST, daily_lattice
from pickpocket.lattice.deal import deal, from_code
from pickpocket.lattice.rules import CLASSIC, Round, seconds_for
from pickpocket.lexicon.library import EDITION
from pickpocket.ui.colours import WHITE
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lattice.grid import Grid
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_AT_ONCE_US = 150_000


def begin_linked(lobby: "Lobby", link: str) -> None:
    if link == "daily":
        _begin_daily(lobby)
    elif (grid := from_code(link)) and lobby.lexicon.spells(grid.letters):
        begin(lobby, grid, link, True, {})
    else:
        lobby.app.notify(lobby.say("bad_code"))


def begin(lobby: "Lobby", grid: "Grid", code: str, built: bool, more: "dict[str, Any]") -> None:
    """By the settings, but for the saved fields in `more`. A party has `totals` among them."""
    settings = lobby.settings
    mode = CLASSIC if more else settings["mode"]
    fields = {
        "letters": grid.letters, "size": grid.size, "qu": grid.qu, "code": code,
        "built": built or lobby.has_seen(grid), "words": lobby.words, "name": settings["name"],
        "seconds": seconds_for(mode, settings["seconds"]), "shortest": settings["shortest"],
        "mode": mode, "ms": 0, "helped": False, "turn": 0, "edition": EDITION,
        "lists": [[] for _ in more.get("totals", (0,))],
    }  # fmt: skip
    fields.update(more)
    lobby.app.screens.replace(lobby.play, Round(fields, lobby.lexicon))


def _begin_daily(lobby: "Lobby") -> None:
    """A board that does not know the date asks for it."""
    app = lobby.app
    date = app.clock.date()
    last = lobby.streak.date
    if date:
        grid, code = daily_lattice(lobby.lexicon, date)
        more = {"daily": date, "seconds": SECONDS, "shortest": SHORTEST}
        begin(lobby, grid, code, date == last, more)
    else:
        from pickpocket.ui.set_clock import SetClock

        guess = tuple(map(int, last.split("-"))) if last else ()
        asking = SetClock(
            app, app.say("which_day"), guess, lambda: app.screens.soon(lobby.start, "daily")
        )
        app.screens.push(asking)


class Dealing(Screen):
    """The moment in which lattices are tried until one is fair."""

    hints = ("BREAK back",)

    def __init__(self, lobby: "Lobby", party: "dict[str, Any]") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._party = party
        size, random = lobby.settings["size"], self.app.random
        self._job = deal(lobby.lexicon, lobby.words, size, random, lobby.solver, self.app.slice_us)

    def start(self) -> None:
        """Most deals are over in less time than it would take to say that they are under way."""
        slices = _AT_ONCE_US // self.app.slice_us
        while slices and self.work():
            slices -= 1
        if not slices:
            self.screens.push(self)

    def key(self, key: "Key") -> None:
        if key.code == "BREAK":
            self.screens.pop()

    def work(self) -> bool:
        dealt = next(self._job)
        if dealt:
            begin(self._lobby, dealt[0], dealt[1], False, self._party)
        return not dealt

    def draw(self, c: "Canvas") -> None:
        rect = (0, 0, c.width, c.height)
        if c.area(rect, None):
            c.write(self.say("dealing"), rect, WHITE, c.heading)
