"""Lattice's own menu."""

from pickpocket.lattice.rules import CLASSIC, MODES, seconds_for
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key

_ASIDES = {
    "build": "build", "code": "build", "rules": "options", "look": "options",
    "best": "tables", "today": "tables", "reports": "tables",
}  # fmt: skip
_HINTS = ("UPDOWN move", "ENTER choose", "HELP help", "BREAK back")
_OTHER_HINTS = {"play": ("LEFTRIGHT way",), "party": ("N names",)}


def open_stage(lobby: "Lobby", link: str = "", unfinished: "Round | None" = None) -> None:
    """A `link` is followed at once, or after a question if that would end an `unfinished` game."""
    app = lobby.app
    app.push(LatticeMenu(lobby))
    if unfinished:
        question = Confirm(app, app.say("lattice"), app.say("discard"), lambda: lobby.start(link))
        question.otherwise = lambda: lobby.play(unfinished, True)
        app.push(question)
    elif link:
        lobby.start(link)


class LatticeMenu(Menu):
    names = (
        "play", "party", "daily", "build", "code", "rules", "look", "best", "today", "reports",
    )  # fmt: skip
    explained = True

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("lattice"))
        self._lobby = lobby
        self._players = 2
        self._follow_row()

    def _follow_row(self) -> None:
        self.hints = _HINTS[:2] + _OTHER_HINTS.get(self.names[self.index], ()) + _HINTS[2:]

    def row(self, index: int) -> "tuple[str, str]":
        settings, name = self._lobby.settings, self.names[index]
        value = ""
        if name == "play":
            mode = settings["mode"]
            seconds = seconds_for(mode, settings["seconds"])
            time = "%d:%02d" % divmod(seconds, 60) if seconds else self.say("untimed")
            way = time if mode == CLASSIC else self.say("is_" + mode)
            value = "← {0}x{0}  {1} →".format(settings["size"], way)
        elif name == "party":
            value = "← %d →" % self._players
        elif name == "daily":
            today, streak = self.app.clock.date(), self._lobby.streak
            days = streak.days(today)
            value = "✓ " * (today == streak.date != "") + self.say("streak", days) * bool(days)
        elif name == "rules":
            value = settings["name"]
        return self.say(name), value

    def about(self) -> str:
        name, streak = self.names[self.index], self._lobby.streak
        if name == "play":
            return self.say(self._lobby.settings["mode"] + "_about")
        if name == "daily" and streak.date == self.app.clock.date() != "":
            return self._lobby.daily_line(
                streak.date, streak.rank, streak.words, streak.days(streak.date)
            )
        return super().about()

    def key(self, key: "Key") -> None:
        name, settings = self.names[self.index], self._lobby.settings
        step = {"LEFT": -1, "RIGHT": 1}.get(key.nav)
        if key.code == "HELP":
            self.app.show_help("lattice")
        elif name == "play" and step:
            settings["mode"] = MODES[(MODES.index(settings["mode"]) + step) % len(MODES)]
            settings.save()
            self._lobby.played = ""
        elif name == "party" and (step or key.nav in ("2", "3", "4")):
            self._players = (self._players - 2 + step) % 3 + 2 if step else int(key.nav)
        elif name == "party" and key.code == "N":
            self._ask_names()
        else:
            super().key(key)
            self._follow_row()

    def choose(self, index: int) -> None:
        name = self.names[index]
        if name in _ASIDES:
            self.app.open_aside(_ASIDES[name], self._lobby, name)
        elif name == "daily":
            self._lobby.start("daily")
        elif name == "play":
            self._lobby.start()
        elif self.app.storage.size("players"):
            self._ask_names()
        else:  # nobody is known yet, so they go by numbers
            self._lobby.start("", {"totals": [0] * self._players})

    def _ask_names(self) -> None:
        self.app.open_aside("asking", self._lobby, self._players)
