"""What is searched for behind a round: how many words there are, and then the best one left."""

from pickpocket.lattice.hints import words_left
from pickpocket.lattice.ranks import Rank

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Words
    from pickpocket.lexicon.solver import Solver

_DUE, _UNDER_WAY, _DONE = range(3)


class Search:
    """`solver` has been started on the round's lattice. So a result has nothing to wait for."""

    def __init__(self, solver: "Solver") -> None:
        self._solver = solver
        self.counted = False
        self.best_missed = ""  # the longest everyday word, once `look` has ended
        self._longest = ""
        self._stage = _DUE

    def count(self, budget: int) -> bool:
        """A slice. True if more is left."""
        self.counted = self.counted or not self._solver.step(budget)
        return not self.counted

    def rank(self, found: "Words") -> Rank:
        return Rank(self._solver, found)

    def look(self, found: "Words", budget: int) -> bool:
        """A slice of the search for the best missed, after the count. True if more is left."""
        if self._stage == _DUE:
            kind, left = words_left(self._solver, found)
            self._solver.browse(kind, 0, max(left, 0), self._note, found)
            self._stage, self._longest = _UNDER_WAY, ""
        if self._stage == _UNDER_WAY and not self._solver.step(budget):
            self._stage, self.best_missed = _DONE, self._longest
        return self._stage != _DONE

    def _note(self, word: str, marks: int, path: object) -> None:
        if len(word) > len(self._longest):
            self._longest = word

    def check(self, found: "Words") -> None:
        """More has been found, and perhaps that word."""
        if self._longest and self._longest in found:
            self._stage, self.best_missed = _DUE, ""

    def interrupt(self) -> None:
        """The solver is needed for something else."""
        if self._stage == _UNDER_WAY:
            self._stage = _DUE
