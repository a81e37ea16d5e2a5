"""Hints: first what is left to find; after that, each time, where one of those words starts."""

from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.lexicon.solver import PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Words
    from pickpocket.lexicon.solver import Solver


def words_left(solver: "Solver", found: "Words") -> "tuple[int, int]":
    """The kind to hint at, which is the everyday words while they last, and how many there are."""
    everyday = solver.count(EVERYDAY) - found.everyday
    if everyday:
        return EVERYDAY, everyday
    return PLAIN, solver.count(PLAIN) - found.count + found.everyday + found.offensive


def left_by_length(solver: "Solver", found: "Words", kind: int, longest: int) -> "list[int]":
    """Of that kind of word, how many of each length have not been found."""
    counts = [0] + [solver.count(kind, length) for length in range(1, longest + 1)]
    for word, marks in found.items():
        if (marks & (EVERYDAY | OFFENSIVE) or PLAIN) == kind and len(word) <= longest:
            counts[len(word)] = max(0, counts[len(word)] - 1)
    return counts
