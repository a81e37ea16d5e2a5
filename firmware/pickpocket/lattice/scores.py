"""A score, and the order of a table of them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCORE = (str, int, int, int, str, bool)  # the shape of its row


class Score:
    """`date` is "" if the board did not know it."""

    def __init__(
        self, name: str, found: int, hidden: int, points: int, date: str, helped: bool
    ) -> None:
        self.name = name
        self.found = found
        self.hidden = hidden
        self.points = points
        self.date = date
        self.helped = helped

    def row(self) -> "list[Any]":
        """As it is saved. `Score(*row)` reads it back."""
        return [self.name, self.found, self.hidden, self.points, self.date, self.helped]


def ranked(scores: "list[Score]", by_points: bool = False) -> "list[Score]":
    """By share of the words, then by points; of equals, the earlier first."""
    order = [
        (0 if by_points else -s.found * 10**8 // max(s.hidden, 1), -s.points, n)
        for n, s in enumerate(scores)
    ]
    return [scores[index] for _, _, index in sorted(order)]
