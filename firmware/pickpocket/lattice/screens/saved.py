"""The list of saved reports."""

from pickpocket.lattice.saving import REPORT, report_numbers
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.lobby import Lobby

_LONGEST_LABEL = 12  # of a party's names


class SavedReports(Menu):
    explained = True

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("reports"))
        self._lobby = lobby
        self._rows: list[tuple[str, str]] = []
        self._saves: list[str] = []  # by row
        self._players: list[str] = []
        for number in reversed(report_numbers(self.app.storage)):
            name = REPORT + str(number)
            game = lobby.load(name, False)
            if game:
                names = [lobby.player_name(game, seat) for seat in range(len(game.lists))]
                who = everybody = ", ".join(names)
                if len(who) > _LONGEST_LABEL:
                    who = "%s +%d" % (names[0], len(names) - 1) if game.names else self.say("party")
                self._rows.append(("%d  %s  %s" % (number, who, game.category()), game.date))
                self._saves.append(name)
                self._players.append(everybody)

    def about(self) -> str:
        return self._players[self.index] if self._rows else ""

    def count(self) -> int:
        return len(self._rows) or 1

    def row(self, index: int) -> "tuple[str, str]":
        return self._rows[index] if self._rows else (self.say("no_reports"), "")

    def choose(self, index: int) -> None:
        game = self._lobby.load(self._saves[index], False) if self._saves else None
        if not game:
            self.back()
        elif game.dictionary != self._lobby.words:
            self.app.notify(self.say("other_words", game.dictionary.upper()))
        else:
            self.screens.replace(self._lobby.show_saved, self._saves[index])
