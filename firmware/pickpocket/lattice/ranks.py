"""Ranks, which go by the everyday words found."""

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.lexicon.solver import PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Words
    from pickpocket.lexicon.solver import Solver

_PERCENTAGES = (0, 4, 9, 15, 23, 34, 50, 75)  # of the everyday words, that each rank takes
TOP = len(_PERCENTAGES) - 1
_MOST_COUNTED = 80  # nobody has the time for more, however large the lattice


class Rank:
    """Once the search has ended. `number` is from 0 to TOP, and `lacking` words earn the next.

    On a lattice with no everyday word, any word counts.
    """

    def __init__(self, solver: "Solver", found: "Words") -> None:
        hidden, have = solver.count(EVERYDAY), found.everyday
        if not hidden:
            hidden, have = solver.count(PLAIN), found.count - found.offensive
        self.number = self.lacking = reached = 0
        self.percent = 100  # of the way to the next
        for number in range(1, TOP + 1 if hidden else 0):
            share = -(-min(hidden, _MOST_COUNTED) * _PERCENTAGES[number] // 100)
            needed = min(hidden, max(share, reached + 1))
            if have < needed:
                self.lacking = needed - have
                self.percent = 100 * (have - reached) // (needed - reached)
                break
            self.number, reached = number, needed
