"""Choosing among the readings of a claim."""

from pickpocket.snaffle.match import ANYONE
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.screens.table import Table


class Chooser(Menu):
    def __init__(self, table: "Table") -> None:
        super().__init__(table.app, table.say("which", table.name(table.view.seat)))
        self._table = table
        self._claims = table.view.claims

    def count(self) -> int:
        return len(self._claims)

    def row(self, index: int) -> "tuple[str, str]":
        claim = self._claims[index]
        owners = " ".join(self._table.name(owner) for owner, _ in claim.taken)
        return claim.olds() or claim.word, owners or self.say("pool")

    def choose(self, index: int) -> None:
        self._table.match.choose(ANYONE, index, self.app.clock.now())
        self._table.follow()
