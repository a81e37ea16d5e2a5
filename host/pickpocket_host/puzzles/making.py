"""Make puzzles: lattices that hide a list's words, or that are dealt as on the device."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from math import isqrt
from operator import or_
from random import Random

from pickpocket.errors import PickpocketError
from pickpocket.lattice.deal import deal, spelled_code
from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE, Grid
from pickpocket.lexicon.reader import EVERYDAY, Lexicon
from pickpocket.lexicon.solver import Solver
from pickpocket.system import chance
from pickpocket_host.puzzles.hiding import Layout
from pickpocket_host.puzzles.tracing import Unwanted

DEALT_SIZE = 5
_DEALT_WORDS = 20
_DEALS = {3: 20, 4: 20, 5: 20, 6: 6}  # by size; a larger lattice is seldom clean as it is dealt
_LONG_SLICE = 1_000_000
_TRIAL = 3  # a size will do if it gives so many lattices with a trial's effort
# Effort is counted in attempts to lay a word, of which a PC makes some 2,000 a second.
_TRIAL_EFFORT = 1800
_SHEET_EFFORT = 10_000
_LAYOUT_EFFORT = 2500  # after which a lattice is begun again
_HOPELESS = 4  # if so many words are still left over then


@dataclass(frozen=True)
class Puzzle:
    size: int
    letters: str
    code: str
    paths: dict[str, list[int]]  # by word, in the order of the sheet


def _is_clear(code: str, size: int) -> bool:
    """Whether nobody could take this spelled code for the letters of a lattice."""
    return len(code) > size * size and isqrt(len(code)) ** 2 != len(code)


@dataclass
class Maker:
    frequencies: Mapping[str, int]  # of the letters that fill spare tiles
    unwanted: Unwanted
    random: Random
    busy: Callable[[int], None] = lambda percent: None  # of the effort that a sheet may take
    _spent: int = 0  # on this sheet

    def hiding(self, words: Sequence[str], size: int | None) -> Iterator[Puzzle]:
        """Different puzzles without end, each with all of `words`."""
        if not size:  # downwards, since a size that is too small takes longest to judge
            size = min(MAX_SIZE, max(MIN_SIZE, isqrt(sum(map(len, words))) + 2))
            while size > MIN_SIZE and self._will_do(words, size - 1):
                size -= 1
        seen: set[str] = set()
        while True:
            most: list[str] = []
            for layout, puzzle in self._attempts(words, size, _SHEET_EFFORT):
                most = max(most, layout.most, key=len)
                if puzzle and puzzle.letters not in seen:
                    seen.add(puzzle.letters)
                    self._spent = 0
                    yield puzzle
                    break
            else:
                raise self._no_room(words, size, most, len(seen))

    def _will_do(self, words: Sequence[str], size: int) -> bool:
        made = (puzzle for _, puzzle in self._attempts(words, size, _TRIAL_EFFORT) if puzzle)
        return all(next(made, None) for _ in range(_TRIAL))

    def _attempts(
        self, words: Sequence[str], size: int, effort: int
    ) -> Iterator[tuple[Layout, Puzzle | None]]:
        if reduce(or_, map(Counter, words)).total() > size * size:
            return
        while effort > 0:
            self._report(0)
            layout, puzzle = Layout(size, self.unwanted, self.random), None
            hidden = layout.hide(words, min(effort, _LAYOUT_EFFORT), self._report)
            if hidden and layout.fill(self.frequencies):
                letters = layout.board.spelled()
                if _is_clear(code := spelled_code(Grid(letters, size)), size):
                    paths = {word: layout.board.numbers(layout.paths[word]) for word in words}
                    puzzle = Puzzle(size, letters, code, paths)
            effort -= layout.work
            self._spent += layout.work
            yield layout, puzzle
            if len(words) - len(layout.most) >= _HOPELESS:
                return

    def _report(self, work: int) -> None:
        self.busy(min(99, 100 * (self._spent + work) // _SHEET_EFFORT))

    def _no_room(
        self, words: Sequence[str], size: int, most: list[str], made: int
    ) -> PickpocketError:
        advice = "give a larger --size" if size < MAX_SIZE else "split the list"
        if made:
            return PickpocketError(
                f"these words fit a {size}x{size} so tightly that only {made} different "
                f"{'sheet was' if made == 1 else 'sheets were'} found; {advice}"
            )
        for _ in range(_TRIAL):  # short words first makes the most of them fit
            layout = Layout(size, self.unwanted, self.random)
            most = max(most, [word for word in sorted(words, key=len) if layout.lay(word)], key=len)
        most = most[: len(words) - 1]
        left = [word for word in words if word not in most]
        named = ", ".join(left[:5]) + ", ..." * (len(left) > 5)
        return PickpocketError(
            f"only {len(most)} of the {len(words)} words would fit a {size}x{size}, with no room "
            f"for {named}; {advice}"
        )

    def dealing(self, lexicon: Lexicon, size: int) -> Iterator[Puzzle]:
        """Different puzzles without end, each with some everyday words that it happens to hold."""
        seen: set[str] = set()
        while True:
            grid, code = self._clean_deal(lexicon, size)
            if grid.letters not in seen and (paths := self._some_words(lexicon, grid)):
                seen.add(grid.letters)
                yield Puzzle(size, grid.letters, code, paths)

    def _clean_deal(self, lexicon: Lexicon, size: int) -> tuple[Grid, str]:
        """As dealt, which keeps its code short; or else with some letters drawn again."""
        dice, deals = chance.Random(self.random.getrandbits(30)), 0
        while True:
            self.busy(0)
            dealt = deal(lexicon, lexicon.language, size, dice, Solver(), _LONG_SLICE)
            grid, code = next(filter(None, dealt))
            layout = Layout(size, self.unwanted, self.random)
            for tile, letter in zip(layout.board.tiles, grid.letters, strict=True):
                layout.board.put(tile, letter)
            if not any(self.unwanted.on(layout.board)):
                return grid, code
            deals += 1
            if deals >= _DEALS.get(size, 1) and layout.fill(self.frequencies):
                grid = Grid(layout.board.spelled(), size)
                if _is_clear(code := spelled_code(grid), size):
                    return grid, code

    def _some_words(self, lexicon: Lexicon, grid: Grid) -> dict[str, list[int]]:
        """The longest, but no two that start alike: STONES leaves out STONE and STONY."""
        found: dict[str, list[int]] = {}

        def note(word: str, marks: int, path: list[int]) -> None:
            if marks & EVERYDAY:
                found[word] = list(path)

        solver = Solver()
        solver.start(lexicon, grid, 4, note)
        while solver.step(_LONG_SLICE):
            pass
        chosen: dict[str, str] = {}
        for word in sorted(found, key=lambda word: (-len(word), self.random.random())):
            if len(chosen) < _DEALT_WORDS:
                chosen.setdefault(word[:4], word)
        return {word: found[word] for word in sorted(chosen.values())}
