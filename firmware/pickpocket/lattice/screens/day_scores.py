"""Each day's scores."""

from pickpocket.lattice.days import DAY, DAY_ROWS, TONIGHT
from pickpocket.lattice.rules import PARTY
from pickpocket.lattice.scores import Score, ranked
from pickpocket.lattice.screens.tables import Tables

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.tables import Row


class DayScores(Tables):
    """Today's games in the active category; then its other categories, and earlier days."""

    def saves(self) -> "list[str]":
        self._today = DAY + (self.app.clock.date() or TONIGHT)
        others = [day for day in self.app.storage.names(DAY) if day != self._today]
        return [self._today] + sorted(others, reverse=True)

    def tables(self, name: str) -> "list[str]":
        tables = sorted({row[0] for row in self.app.storage.load(name, DAY_ROWS) or ()})
        return self.led(tables) if name == self._today else tables

    def read(self, name: str, table: str) -> "tuple[str, list[Row]]":
        title = name[len(DAY) :]
        if title == TONIGHT:
            title = self.say("tonight")
        elif name == self._today:
            title = self.say("today")
        rows = self.app.storage.load(name, DAY_ROWS) or []
        scores = [Score(*row[1:]) for row in rows if row[0] == table]
        return title, self.rows_of(ranked(scores, PARTY in table))

    def reset(self, name: str, table: str) -> None:
        storage = self.app.storage
        storage.save(name, [row for row in storage.load(name, DAY_ROWS) or () if row[0] != table])
