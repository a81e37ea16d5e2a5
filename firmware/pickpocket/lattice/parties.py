"""What outlasts a party's round: its running total, and the standings of all who have played."""

from pickpocket.system.dates import day_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lattice.rules import Round
    from pickpocket.system.hardware import Calendar
    from pickpocket.system.storage import Storage

PARTIES = "lattice-party"
SHAPE = {"hour": int, "names": [str], "totals": [int], "ever": [(str, int, int, int)]}
MOST_PLAYERS = 12
_EVENING_GAP_HOURS = 8


def by_wins(rows: "list[list[Any]]") -> "list[list[Any]]":
    """Of the standings: each a name, wins, rounds and points."""
    return sorted(rows, key=lambda row: (-row[1], -row[3], row[0]))


class Parties:
    """`totals` are this evening's of the last party, whose `names` are none if it went by numbers.

    In `ever`, the last to have played come first.
    """

    def __init__(self, storage: "Storage", calendar: "Calendar | None") -> None:
        self._storage = storage
        saved = storage.load(PARTIES, SHAPE) or {"hour": 0, "names": [], "totals": [], "ever": []}
        self._now = day_number(*calendar[:3]) * 24 + calendar[3] if calendar else 0
        self._hour: int = saved["hour"]  # of the last round
        is_over = self._now and self._hour and abs(self._now - self._hour) >= _EVENING_GAP_HOURS
        self.names: list[str] = saved["names"]
        self.totals: list[int] = [] if is_over else saved["totals"][:4]
        self.ever: list[list[Any]] = saved["ever"]

    def totals_for(self, names: "list[str]", count: int) -> "list[int]":
        """The same players go on from where they were, in any seats."""
        if count != len(self.totals) or sorted(names) != sorted(self.names):
            return [0] * count
        return [self.totals[self.names.index(name)] for name in names] or self.totals

    def add(self, game: "Round", scores: "list[int]") -> None:
        self._hour = self._now
        self.names, self.totals = game.names, game.party_after(scores)["totals"]
        for name, points in zip(game.names, scores):
            known = [row for row in self.ever if row[0] == name]
            _, wins, rounds, before = known[0] if known else (name, 0, 0, 0)
            row = [name, wins + (points == max(scores) > 0), rounds + 1, before + points]
            self.ever = [row] + [other for other in self.ever if other[0] != name]
        del self.ever[MOST_PLAYERS:]

    def save(self) -> None:
        saved = {"hour": self._hour, "names": self.names, "totals": self.totals, "ever": self.ever}
        self._storage.save(PARTIES, saved)
