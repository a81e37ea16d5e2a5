"""Lattice's own menu."""

from pickpocket.lattice.screens.build import Build, EnterCode
from pickpocket.lattice.screens.dealing import deal_round
from pickpocket.lattice.screens.options import GameSettings, Look
from pickpocket.lattice.screens.tables import BestScores, DayScores, SavedReports
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.screen import Screen

_SCREENS: "dict[str, Callable[[Lobby], Screen]]" = {
    "build": Build, "code": EnterCode, "rules": GameSettings, "look": Look,
    "best": BestScores, "today": DayScores, "reports": SavedReports,
}  # fmt: skip


def open_stage(lobby: "Lobby") -> None:
    lobby.app.push(LatticeMenu(lobby))


class LatticeMenu(Menu):
    names = ("play", "party", "build", "code", "rules", "look", "best", "today", "reports")
    hints = ("UPDOWN move", "ENTER choose", "HELP help", "BREAK back")
    explained = True

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("lattice"))
        self._lobby = lobby
        self._players = 2

    def row(self, index: int) -> "tuple[str, str]":
        settings, name = self._lobby.settings, self.names[index]
        value = ""
        if name == "play":
            seconds = settings["seconds"]
            time = "%d:%02d" % divmod(seconds, 60) if seconds else self.say("untimed")
            value = "{0}x{0}  {1}".format(settings["size"], time)
        elif name == "party":
            value = "← %d →" % self._players
        elif name == "rules":
            value = settings["name"]
        return self.say(name), value

    def key(self, key: "Key") -> None:
        if key.code == "HELP":
            self.app.show_help("lattice")
        elif self.names[self.index] == "party" and key.nav in ("LEFT", "RIGHT", "2", "3", "4"):
            step = {"LEFT": -1, "RIGHT": 1}.get(key.nav)
            self._players = (self._players - 2 + step) % 3 + 2 if step else int(key.nav)
        else:
            super().key(key)

    def choose(self, index: int) -> None:
        name = self.names[index]
        if name in _SCREENS:
            self.app.push(_SCREENS[name](self._lobby))
        else:
            deal_round(self._lobby, self._players if name == "party" else 1)
