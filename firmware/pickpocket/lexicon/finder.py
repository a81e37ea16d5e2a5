"""Find every play on a Snaffle table, in slices and in fixed memory. docs/referee.md tells how."""

import sys
from array import array

from pickpocket.lexicon.sweep import sweep

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from pickpocket.lexicon.reader import Lexicon

# The layout that sweep.py describes.
_DEPTH = const(0)
_FOUND = const(1)
_MARKS = const(2)
_FIRSTS = const(3)
_LIMIT = const(4)
_HOLDERS = const(4)
_POSITIONS = const(112)
_FITTING = const(177)
_POOL = const(96)
_TABLES = const(128)
_OVER = const(4)
_DAMAGED = const(8)

_BATCH = const(31)  # old words to a walk, the empty one included
# Work is counted in what a Pico does in about a microsecond.
_LETTER_COST = const(100)
_PLAY_COST = const(250)
_CLEARING_COST = const(3000)


def _fits(word: str, old: str, pool: str) -> bool:
    for letter in old:  # noqa: SIM110
        if not 0 <= word.count(letter) - old.count(letter) <= pool.count(letter):
            return False
    return True


class Finder:
    """Make one and reuse it: `start`, then `step` until it returns False."""

    def __init__(self) -> None:
        self._state = array("i", range(_FITTING + 65))
        self._letters = bytearray(_TABLES + 65)
        self._job: Iterator[None] = iter(())

    def start(
        self,
        lexicon: "Lexicon",
        pool: str,
        olds: "Sequence[str]",
        on_play: "Callable[[str, int, str], object]",
        *,
        longest: int = 64,
        everyday_only: bool = False,
        first: int = 0,
    ) -> None:
        """Begin a search, giving up any other. `on_play(word, marks, old)` gets each play once.

        `old` is "" for a word from the pool alone. Words come in alphabetical order, from the
        letter `first` (0 is A) and round; with over 30 different `olds`, once for each 30.
        """
        self._state[_MARKS] = 4 if everyday_only else 14
        self._state[_LIMIT] = min(max(longest, 0), lexicon.longest)
        self._job = self._search(lexicon, pool, [""] + list(olds), on_play, 2 << first % 26)

    def step(self, budget: int) -> bool:
        """Work for about `budget` microseconds of a Pico's time. True while there is more to do."""
        self._budget = min(max(budget, 1), 1 << 24)
        for _ in self._job:
            return True
        return False

    def _search(
        self,
        lexicon: "Lexicon",
        pool: str,
        olds: "list[str]",
        on_play: "Callable[[str, int, str], object]",
        first: int,
    ) -> "Iterator[None]":
        state, letters, job = self._state, self._letters, self._job
        work = (
            state, letters, lexicon.cache, lexicon.tables, lexicon.hints, lexicon.shape,
            lexicon.fetch,
        )  # fmt: skip
        for at in range(1, 27):
            letters[at + 64] = 0
            letters[at + _POOL] = min(pool.count(chr(at + 64)), 64)
        place = 0
        while place < len(olds):
            state[_HOLDERS + 4 : _POSITIONS] = array("i", bytes(416))
            self._budget -= _CLEARING_COST
            batch: dict[int, str] = {}  # by its bit
            doubtful = 0  # the sweep counts to four of a letter, and these old words have as many
            while place < len(olds) and len(batch) < _BATCH:
                if self._budget <= 0:
                    yield
                old = olds[place]
                if olds.index(old) == place and (not old or "A" <= min(old) <= max(old) <= "Z"):
                    bit = 1 << len(batch)
                    batch[bit] = old
                    for code in old.encode():
                        at = 4 * (code - 64) + _HOLDERS
                        while state[at] & bit and at & 3 < 3:
                            at += 1
                        state[at] |= bit
                        if at & 3 == 3:
                            doubtful |= bit
                self._budget -= 200 + _LETTER_COST * len(old)
                place += 1
            for state[_FIRSTS] in ((1 << 27) - first, first - 1):
                state[_DEPTH] = state[_POSITIONS] = found = 0
                state[_FITTING] = (1 << len(batch)) - 1
                letters[_TABLES] = 1
                while not found & _OVER:
                    if self._budget <= 0:
                        yield
                    found = sweep(0, 0, 0, work, self._budget)
                    self._budget = found >> 4
                    if found & _DAMAGED:
                        raise lexicon.damaged()
                    fitting = found & 3 and state[_DEPTH] > 2 and state[_FOUND]
                    if fitting:
                        word = letters[: state[_DEPTH]].decode()
                    while fitting:
                        bit = fitting & -fitting
                        fitting ^= bit
                        old = batch[bit]
                        if len(old) < len(word) and (not bit & doubtful or _fits(word, old, pool)):
                            on_play(word, (found & 3) * 2 - 1, old)
                        self._budget -= _PLAY_COST
                        if self._budget <= 0 or job is not self._job:
                            yield
