"""Find every play on a Snaffle table, in slices and in fixed memory. docs/referee.md tells how."""

import sys

from pickpocket.lexicon import sweep

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from pickpocket.lexicon.reader import Lexicon

# From sweep.py, for speed: a module's own constants cost no look-up.
_BUDGET = const(32)
_DEPTH = const(35)
_PLAYS = const(36)
_OLDS = const(160)
_OVER = const(4)

# A bit for each stored mark.
_EVERY_MARK = const(0b1110)
_EVERYDAY_MARK = const(0b0100)

_BATCH = const(31)  # old words to a walk, the empty one included
# Work is counted in what a Pico does in about a microsecond.
_OLD_COST = const(200)
_WORD_COST = const(320)
_PLAY_COST = const(70)


def _fits(word: str, old: str, pool: str) -> bool:
    for letter in old:  # noqa: SIM110
        if not 0 <= word.count(letter) - old.count(letter) <= pool.count(letter):
            return False
    return True


class Finder:
    """Make one and reuse it: `start`, then `step` until it returns False."""

    def __init__(self) -> None:
        self._work = sweep.Work()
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
        self._work.state[sweep.MARKS] = _EVERYDAY_MARK if everyday_only else _EVERY_MARK
        self._work.state[sweep.LIMIT] = min(max(longest, 0), lexicon.longest)
        self._work.state[sweep.ALPHABET_SIZE] = len(lexicon.alphabet)
        self._job = self._search(lexicon, pool, [""] + list(olds), on_play, 2 << first % 26)

    def step(self, budget: int) -> bool:
        """Work for about `budget` microseconds of a Pico's time. True while there is more to do."""
        self._work.state[_BUDGET] = min(max(budget, 1), 1 << 24)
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
        work, job = self._work, self._job
        state, letters, go_on = work.state, memoryview(work.letters), sweep.sweep
        buffers = work.buffers(lexicon)
        place = 0
        while place < len(olds):
            sweep.clear(work, lexicon.codes(pool))
            batch: list[str] = []
            doubtful = []  # the sweep counts to four of a letter, and these old words have as many
            while place < len(olds) and len(batch) < _BATCH:
                old = olds[place]
                if olds.index(old) == place and lexicon.spells(old):
                    if sweep.enrol(work, lexicon.codes(old), len(batch)):
                        doubtful.append(old)
                    batch.append(old)
                place += 1
                state[_BUDGET] -= _OLD_COST
                if state[_BUDGET] <= 0:
                    yield
            for firsts in ((2 << len(lexicon.alphabet)) - first, first - 2):
                if not (firsts and batch):
                    continue
                sweep.begin(work, lexicon, len(batch), firsts)
                while (mark := go_on(0, 0, 0, buffers, lexicon)) != _OVER:
                    if mark < 0:
                        raise lexicon.damaged()
                    if not mark:
                        yield
                        continue
                    word = lexicon.word(letters[: state[_DEPTH]])
                    state[_BUDGET] -= _WORD_COST
                    for at in range(_OLDS, _OLDS + state[_PLAYS]):
                        old = batch[letters[at]]
                        if not (doubtful and old in doubtful) or _fits(word, old, pool):
                            on_play(word, mark * 2 - 1, old)
                        state[_BUDGET] -= _PLAY_COST
                        if state[_BUDGET] <= 0 or job is not self._job:
                            yield
                if state[_BUDGET] <= 0:
                    yield
