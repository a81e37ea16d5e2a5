"""Find every word on a lattice, in slices and in fixed memory. docs/solver.md tells how."""

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import ppd, walk
from pickpocket.lexicon.reader import EVERYDAY, MARKS, MAX_LETTERS, OFFENSIVE, Lexicon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Protocol

    class Marked(Protocol):
        def items(self) -> Iterable[tuple[str, int]]: ...
        def __contains__(self, word: str) -> bool: ...

    class Grid(Protocol):
        """A square of letters, as `lattice.grid.Grid` is."""

        letters: str  # row by row
        tiles: bytes  # the same, narrow
        size: int
        qu: bool
        points: bytes  # by a word's length, up to MAX_LETTERS

        def trace(self, word: str) -> Iterator[list[int] | None]: ...

    OnWord = Callable[[str, int, list[int]], object]

# The kinds of word, to be or-ed together, are PLAIN and the reader's EVERYDAY and OFFENSIVE.
PLAIN = 1
ALL = PLAIN | EVERYDAY | OFFENSIVE

# Work is counted in what a Pico does in about a microsecond.
SLICE = 5000
_WORD_COST = 700
_TRACE_COST = 500
_LAYING_COST = 1000  # of a tracer's first try
_PATIENCE = 200_000  # steps spent tracing one word
_VISITS_SHIFT = 4  # a sound image takes no more than 1 << this visits for each of its prefixes
_Z = ord("Z")


class Solver:
    """Make one and reuse it: `start`, then `step` until it returns False."""

    def __init__(self) -> None:
        self._work = walk.Work()
        self._state = self._work.state
        self._counts = self._work.counts
        self._tracer: Iterator[list[int] | None] | None = None
        self.complete = False

    def start(
        self, lexicon: Lexicon, grid: "Grid", min_length: int = 4, on_word: "OnWord | None" = None
    ) -> None:
        """Begin to count the words. `on_word(word, marks, path)` gets them from A to Z."""
        tiles = grid.tiles
        if max(tiles) > _Z:  # own letters, which need other codes and more memory
            if not lexicon.spells(grid.letters):
                raise PickpocketError("the lattice has a letter that this dictionary lacks")
            tiles = lexicon.codes(grid.letters)
            if len(self._work.ways) < walk.MOST_TILES * len(lexicon.alphabet):
                self._work.ways = bytearray(walk.MOST_TILES * len(lexicon.alphabet))
        self._lexicon = lexicon
        self._grid = grid
        self._state[walk.SHORTEST] = min_length
        self._state[walk.QU] = walk.Q if grid.qu else 0
        self._letters = walk.survey(self._work, tiles, grid.size)
        self._work.points = grid.points
        self.complete = False
        self._sure = True
        self._restart(1, ALL if on_word else 0, on_word, 0, -1, None)

    def browse(
        self,
        kinds: int,
        first: int,
        number: int,
        on_word: "OnWord",
        without: "Marked | None" = None,
    ) -> None:
        """Begin to fetch `number` of the counted words of `kinds`, from number `first` (0 up).

        Drive it with `step`. The counts stay, but a search that had not ended is given up.
        `without` maps counted words to their marks: they are left out of the numbering.
        """
        alphabet = self._lexicon.alphabet
        counts = [self._total(walk.BY_LETTER + 1 + at, kinds) for at in range(len(alphabet))]
        for word, marks in (without or {}).items():
            letter = alphabet.find(word[0])
            if (marks & (EVERYDAY | OFFENSIVE) or PLAIN) & kinds and letter >= 0 and counts[letter]:
                counts[letter] -= 1
        number = max(0, min(number, sum(counts) - first))
        letter = 0
        while number and first >= counts[letter]:
            first -= counts[letter]
            letter += 1
        self._restart(0, kinds, on_word, first, number, without)
        self._work.frames[walk.WANTED] &= -2 << letter if number else 0

    def _restart(
        self,
        counting: int,
        kinds: int,
        on_word: "OnWord | None",
        skip: int,
        number: int,
        without: "Marked | None",
    ) -> None:
        state, frames = self._state, self._work.frames
        state[walk.FRAMES] = 1
        frames[walk.POSITION] = self._lexicon.start
        frames[walk.USED] = 0
        state[walk.COUNTING] = counting
        state[walk.REPORTED] = kinds
        frames[walk.WANTED] = self._letters
        frames[walk.SPAN] = state[walk.TILES] + 1
        self._on_word = on_word
        self._skip = skip
        self._number = number
        self._without = without
        self._tracer = None
        self._visits = 0

    @property
    def words(self) -> int:
        """How many have been found so far, of every kind."""
        return self._total(0, ALL)

    @property
    def points(self) -> int:
        return self._total(walk.POINTS, ALL)

    def count(self, kinds: int = ALL, length: int = 0, letter: str = "") -> int:
        """The words of `kinds` found so far: all, those of a length, or those of a first letter."""
        if length > MAX_LETTERS:
            return 0
        if letter and not length:
            at = self._lexicon.alphabet.find(letter)
            return self._total(walk.BY_LETTER + 1 + at, kinds) if at >= 0 else 0
        return self._total(length, kinds)

    def score(self, kinds: int = ALL) -> int:
        """The points of the words of `kinds` found so far."""
        return self._total(walk.POINTS, kinds)

    def _total(self, row: int, kinds: int) -> int:
        counts, at = self._counts, walk.KINDS * row
        return (
            (kinds & PLAIN and counts[at])
            + (kinds & EVERYDAY and counts[at + 1])
            + (kinds & OFFENSIVE and counts[at + 2])
        )

    def step(self, budget: int = SLICE) -> bool:
        """Work for about `budget` microseconds of a Pico's time. True while there is more to do."""
        state = self._state
        state[walk.BUDGET] = max(budget, 1)
        while self._tracer or state[walk.FRAMES]:
            cost = self._trace(self._tracer) if self._tracer else self._search()
            if state[walk.BUDGET] <= cost:
                return True
            state[walk.BUDGET] -= cost
        if state[walk.COUNTING]:
            self.complete = self._sure
        self._on_word = None  # or it would keep its screen in memory
        return False

    def _search(self) -> int:
        """Go on until the budget is spent or a word is handed over. Returns that word's cost."""
        state, lexicon = self._state, self._lexicon
        self._mark = walk.search(0, 0, 0, self._work, lexicon)
        self._visits += state[walk.VISITS]
        most_prefixes = lexicon.words * lexicon.longest
        if self._mark == ppd.DAMAGED or self._visits >> _VISITS_SHIFT > most_prefixes:
            state[walk.FRAMES] = state[walk.COUNTING] = 0
            raise lexicon.damaged()
        if not self._mark:
            return 0
        if state[walk.PATH]:
            self._take(None)
            return _WORD_COST
        self._tracer = self._grid.trace(self._spelling())
        self._patience = _PATIENCE
        return _LAYING_COST

    def _spelling(self) -> str:
        return self._lexicon.word(memoryview(self._work.word)[: self._state[walk.LENGTH]])

    def _trace(self, tracer: "Iterator[list[int] | None]") -> int:
        """Take one step, and return its cost."""
        self._tracer = None
        self._patience -= 1
        for path in tracer:
            if path:
                self._take(path)
            elif self._patience:
                self._tracer = tracer
            else:
                self._sure = False
            break
        return _TRACE_COST

    def _take(self, path: "list[int] | None") -> None:
        """Count and report the word that the search handed over."""
        state, counts, kind = self._state, self._counts, self._mark - 1
        if state[walk.COUNTING]:
            length, letter = state[walk.LENGTH], self._work.word[0] - ppd.SPELLED
            counts[walk.KINDS * length + kind] += 1
            counts[walk.KINDS * (walk.BY_LETTER + letter) + kind] += 1
            counts[walk.KINDS * walk.POINTS + kind] += self._work.points[length]
            counts[kind] += 1
        if not (self._on_word and state[walk.REPORTED] >> kind & 1):
            return
        word = self._spelling()
        if self._without and word in self._without:
            return
        self._skip -= 1
        if self._skip < 0:
            if not path:
                path, at = [], state[walk.PATH]
                while at:
                    path.insert(0, self._work.paths[at] & walk.TILE)
                    at = self._work.paths[at] >> walk.TILE_BITS
            self._number -= 1
            if not self._number:
                state[walk.FRAMES] = 0
            self._on_word(word, MARKS[self._mark], path)
