"""Choosing among the readings of a claim, or saying who was typing it."""

from pickpocket.system.ticks import elapsed
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.screens.table import Table
    from pickpocket.system.keys import Key

_ECHO_MS = 600  # an ENTER as soon as this is the claim's own, pressed twice


class Chooser(Menu):
    def __init__(self, table: "Table") -> None:
        self._claims = table.view.claims
        question = "which" if self._claims[0].added else "whose"
        super().__init__(table.app, table.say(question, table.name(table.view.seat)))
        self._table = table
        self._since = self.app.clock.now()

    def key(self, key: "Key") -> None:
        doubled = key.repeat or elapsed(self._since, key.at) < _ECHO_MS
        if key.nav != "ENTER" or self.index or self._claims[0].added or not doubled:
            super().key(key)

    def work(self) -> bool:
        return self._table.work()

    def count(self) -> int:
        return len(self._claims)

    def row(self, index: int) -> "tuple[str, str]":
        claim = self._claims[index]
        if not claim.added:
            return self._table.name(claim.seat) + ": " + claim.word.partition("+")[0], ""
        owners = " ".join(self._table.name(owner) for owner, _ in claim.taken)
        olds = "+".join(self._table.game.shown(old) for _, old in claim.taken)
        return olds or claim.word, owners or self.say("pool")

    def choose(self, index: int) -> None:
        self.screens.soon(self._submit, index)

    def _submit(self, index: int) -> None:
        self._table.match.choose(self._table.view.seat, index, self.app.clock.now())
        self._table.follow()
