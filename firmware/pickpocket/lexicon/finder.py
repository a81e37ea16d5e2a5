"""Find every play on a Snaffle table, in slices and in fixed memory. docs/referee.md tells how."""

import sys
from array import array

from pickpocket.lexicon.sweep import sweep

if sys.implementation.name != "micropython":
    from pickpocket.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from pickpocket.lexicon.reader import Lexicon

# The layout that sweep.py describes.
_DEPTH = const(0)
_BUDGET = const(1)
_FOUND = const(2)
_MARKS = const(3)
_FIRSTS = const(4)
_LIMIT = const(5)
_HOLDERS = const(4)
_FRAMES = const(112)
_TABLES = const(64)
_POOL = const(160)

_BATCH = const(31)  # old words to a walk, the empty one included
# Work is counted in what a Pico does in about a microsecond.
_OLD_COST = const(1000)
_PLAY_COST = const(300)


class Finder:
    """Make one and reuse it: `start`, then `step` until it returns False."""

    def __init__(self) -> None:
        self._state = array("i", range(_FRAMES + 130))
        self._letters = bytearray(_POOL + 27)
        self._job: Iterator[bool] = iter(())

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
        self._state[_LIMIT] = min(longest, lexicon.longest)
        self._job = self._search(lexicon, pool, [""] + list(olds), on_play, 2 << first % 26)

    def step(self, budget: int) -> bool:
        """Work for about `budget` microseconds of a Pico's time. True while there is more to do."""
        self._state[_BUDGET] = max(budget, 1)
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
    ) -> "Iterator[bool]":
        state, letters, job = self._state, self._letters, self._job
        work = (
            state, letters, lexicon.cache, lexicon.tables, lexicon.hints, lexicon.shape,
            lexicon.fetch,
        )  # fmt: skip
        letters[:] = bytes(_POOL + 27)
        for letter in range(1, 27):
            letters[_POOL + letter] = min(pool.count(chr(letter + 64)), 64)
        place = 0
        while place < len(olds):
            for at in range(_HOLDERS + 4, _FRAMES):
                state[at] = 0
            yield True
            batch: list[str] = []
            while place < len(olds) and len(batch) < _BATCH:
                old = olds[place]
                if olds.index(old) == place and (not old or "A" <= min(old) <= max(old) <= "Z"):
                    for code in old.encode():
                        at = 4 * (code - 64) + _HOLDERS
                        while state[at] >> len(batch) & 1 and at & 3 < 3:
                            at += 1
                        state[at] |= 1 << len(batch)
                    batch.append(old)
                place += 1
                state[_BUDGET] -= _OLD_COST
                if state[_BUDGET] <= 0:
                    yield True
            for firsts in ((1 << 27) - first, first - 1):
                state[_FIRSTS] = firsts
                state[_DEPTH] = state[_FRAMES] = letters[_TABLES] = 0
                state[_FRAMES + 1] = (1 << len(batch)) - 1
                while (found := sweep(0, 0, 0, work)) >= 0:
                    if not found:
                        yield True
                        continue
                    word = letters[: found >> 2].decode()
                    fitting = state[_FOUND]
                    for old in batch:
                        if (
                            fitting & 1
                            and len(old) < len(word)
                            and all(0 <= word.count(c) - old.count(c) <= pool.count(c) for c in old)
                        ):
                            on_play(word, (found & 3) * 2 - 1, old)
                            state[_BUDGET] -= _PLAY_COST
                            if state[_BUDGET] <= 0 or job is not self._job:
                                yield True
                        fitting >>= 1
                        if not fitting:
                            break
                if found < -1:
                    raise lexicon.damaged()
