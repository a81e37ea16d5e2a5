"""The words that the table has no room for, with the pool that might steal them."""

from pickpocket.ui.colours import CREAM
from pickpocket.ui.pager import Pager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pickpocket.snaffle.screens.table import Table
    from pickpocket.system.keys import Key


class Stored(Pager):
    """Opened during a claim, it leaves the claim's clock running, and typing closes it."""

    types_words = True
    hints: "tuple[str, ...]" = ("PICK claim", "LEFTRIGHT page", "BREAK back")

    def __init__(self, table: "Table") -> None:
        self.table = table
        self._claiming = table.view.person_is_typing()
        if self._claiming:
            self.hints = self.hints[1:]
        super().__init__(table.app)

    def title(self, section: int) -> str:
        return self.say("stored_words")

    def paragraphs(self, section: int) -> "Iterator[tuple[str, int]]":
        table = self.table
        yield (
            self.say("in_pool", " ".join(sorted(table.game.pool)) or self.say("none_stored")),
            CREAM,
        )
        for seat, corner in enumerate(table.layout.corners):
            words = "  ".join(corner.stored) or self.say("none_stored")
            yield table.name(seat) + ":  " + words, corner.colour

    def key(self, key: "Key") -> None:
        if self._claiming and key.is_letter():
            self.screens.pop()
            self.table.key(key)
        else:
            super().key(key)

    def tick(self, now: int) -> bool:
        return self._claiming and self.table.tick(now)

    def work(self) -> bool:
        return self._claiming and self.table.work()
