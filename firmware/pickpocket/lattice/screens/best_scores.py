"""Best scores, and the parties' standings."""

from pickpocket.lattice.best import BEST, BestTable, table_names
from pickpocket.lattice.parties import PARTIES, Parties, by_wins
from pickpocket.lattice.rules import PARTY
from pickpocket.lattice.screens.tables import Tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.tables import Row


class BestScores(Tables):
    def saves(self) -> "list[str]":
        if PARTY in self._active:
            return [PARTIES, BEST]
        return [BEST, PARTIES] if self._parties().ever else [BEST]

    def _parties(self) -> Parties:
        return Parties(self.app.storage, self.app.clock.calendar())

    def tables(self, name: str) -> "list[str]":
        if name == PARTIES:
            return [""]
        others = table_names(self.app.storage)
        return others if PARTY in self._active else self.led(others)

    def read(self, name: str, table: str) -> "tuple[str, list[Row]]":
        if name == BEST:
            return self.say("best"), self.rows_of(BestTable(self.app.storage, table).scores)
        return self.say("standings"), [
            (player, "★ %d" % wins, points, self.say("won_of", wins, rounds))
            for player, wins, rounds, points in by_wins(self._parties().ever)
        ]

    def reset(self, name: str, table: str) -> None:
        if name == BEST:
            best = BestTable(self.app.storage, table)
            best.scores = []
            best.save()
        else:
            parties = self._parties()
            parties.ever = []
            parties.save()
