"""Lattice's own menu."""

from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.start import Lobby
    from pickpocket.system.keys import Key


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
        seconds = settings["seconds"]
        time = "%d:%02d" % divmod(seconds, 60) if seconds else self.say("untimed")
        values = {
            "play": "{0}x{0}  {1}".format(settings["size"], time),
            "party": "← %d →" % self._players,
            "rules": settings["name"],
        }
        return self.say(name), values.get(name, "")

    def key(self, key: "Key") -> None:
        if key.code == "HELP":
            self.app.show_help("lattice")
        elif self.names[self.index] == "party" and key.nav in ("LEFT", "RIGHT", "2", "3", "4"):
            step = {"LEFT": -1, "RIGHT": 1}.get(key.nav)
            self._players = (self._players - 2 + step) % 3 + 2 if step else int(key.nav)
        else:
            super().key(key)

    def back(self) -> None:
        self.app.switch(self._lobby, self.app.pop)

    def choose(self, index: int) -> None:
        name, lobby = self.names[index], self._lobby
        if name in ("play", "party"):
            self.app.switch(lobby, lobby.deal, self._players if name == "party" else 1)
        elif name in ("build", "code"):
            from pickpocket.lattice.build import Build, EnterCode

            self.app.push(Build(lobby) if name == "build" else EnterCode(lobby))
        elif name in ("rules", "look"):
            from pickpocket.lattice.options import GameSettings, Look

            self.app.push(Look(lobby) if name == "look" else GameSettings(lobby))
        else:
            from pickpocket.lattice.tables import BestScores, DayScores, SavedReports

            screen = {"best": BestScores, "today": DayScores, "reports": SavedReports}[name]
            self.app.push(screen(lobby))
