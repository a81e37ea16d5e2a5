"""Find every play on a Snaffle table, in slices and in fixed memory. docs/referee.md tells how."""

from pickpocket.lexicon import ppd, sweep
from pickpocket.lexicon.reader import MARKS, MAX_LETTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from pickpocket.lexicon.reader import Lexicon

# A bit for each stored mark.
_EVERYDAY_MARK = 1 << ppd.EVERYDAY_MARK
_EVERY_MARK = 1 << ppd.PLAIN_MARK | _EVERYDAY_MARK | 1 << ppd.OFFENSIVE_MARK

_BATCH = 31  # old words to a walk, the empty one included
# Work is counted in what a Pico does in about a microsecond.
_OLD_COST = 200
_WORD_COST = 320
_PLAY_COST = 70
_LARGEST_BUDGET = 1 << 24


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
        longest: int = MAX_LETTERS,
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
        self._work.state[sweep.BUDGET] = min(max(budget, 1), _LARGEST_BUDGET)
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
        work, job, marks = self._work, self._job, MARKS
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
                state[sweep.BUDGET] -= _OLD_COST
                if state[sweep.BUDGET] <= 0:
                    yield
            for firsts in ((2 << len(lexicon.alphabet)) - first, first - 2):
                if not (firsts and batch):
                    continue
                sweep.begin(work, lexicon, len(batch), firsts)
                while (mark := go_on(0, 0, 0, buffers, lexicon)) != sweep.OVER:
                    if mark == ppd.DAMAGED:
                        raise lexicon.damaged()
                    if not mark:
                        yield
                        continue
                    word = lexicon.word(letters[: state[sweep.DEPTH]])
                    state[sweep.BUDGET] -= _WORD_COST
                    for at in range(sweep.OLDS, sweep.OLDS + state[sweep.PLAYS]):
                        old = batch[letters[at]]
                        if not (doubtful and old in doubtful) or _fits(word, old, pool):
                            on_play(word, marks[mark], old)
                        state[sweep.BUDGET] -= _PLAY_COST
                        if state[sweep.BUDGET] <= 0 or job is not self._job:
                            yield
                if state[sweep.BUDGET] <= 0:
                    yield
