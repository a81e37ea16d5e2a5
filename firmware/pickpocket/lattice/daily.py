"""The lattice of the day, and the streak of days on which it was played.

It depends on the date and the language alone, and not on the dictionary, which a board may hold cut
short or in another edition. So its letters are chosen by their look, and that must never change.
"""

from binascii import crc32

from pickpocket.lattice.deal import code_of, next_seed, scatter, table_of
from pickpocket.system.chance import Random
from pickpocket.system.dates import day_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lattice.grid import Grid
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.system.storage import Storage

SIZE = 5
SECONDS = 300
SHORTEST = 4
STREAK = "lattice-streak-"
_SHAPE = {"date": str, "days": int, "best": int, "rank": int, "words": int}
_TRIES = 8
_VOWELS = b"AEIOU"
_BEST_VOWEL_COUNT = 9


def _promise(tiles: bytes, weights: "Sequence[int]") -> int:
    """Common letters, none of them too often, and vowels beside consonants make many words."""
    promise, vowels, mean = 0, 0, sum(weights) // 26
    for at, code in enumerate(tiles):
        vowel = code in _VOWELS
        vowels += vowel
        promise += 4 * min(weights[code - 65], 2 * mean) // mean
        promise -= 5 * max(0, tiles[:at].count(tiles[at : at + 1]) - 1)
        promise += 2 * (at % SIZE > 0 and vowel != (tiles[at - 1] in _VOWELS))
        promise += 2 * (at >= SIZE and vowel != (tiles[at - SIZE] in _VOWELS))
    return promise - 5 * abs(vowels - _BEST_VOWEL_COUNT)


def daily_lattice(lexicon: "Lexicon", date: str) -> "tuple[Grid, str]":
    """With its code. `date` is YYYY-MM-DD."""
    table, weights, _ = table_of(lexicon, lexicon.language)
    random = Random(crc32((date + lexicon.language).encode()))
    tried = []
    for _ in range(_TRIES):
        seed = next_seed(random)
        tried.append((_promise(scatter(weights, SIZE, int(seed, 36)).tiles, weights), seed))
    seed = max(tried)[1]
    grid = scatter(weights, SIZE, int(seed, 36))
    return grid, code_of(grid, table, seed)


def _day(date: str) -> int:
    return day_number(*map(int, date.split("-"))) if date else 0


class Streak:
    """`date` is the last day played, which brought `rank` with so many `words`."""

    def __init__(self, storage: "Storage", dictionary: str) -> None:
        self._storage = storage
        self._name = STREAK + dictionary
        saved = storage.load(self._name, _SHAPE) or {}
        self.date: str = saved.get("date", "")
        self._days: int = saved.get("days", 0)
        self.best: int = saved.get("best", 0)
        self.rank: int = saved.get("rank", 0)
        self.words: int = saved.get("words", 0)

    def days(self, today: str) -> int:
        """It lives until a whole day has been missed."""
        return self._days if today and _day(today) - _day(self.date) in (0, 1) else 0

    def add(self, date: str, rank: int, words: int) -> None:
        """Only a day's first game counts. An earlier day, from a wrong clock, starts anew."""
        if date != self.date:
            self._days = self.days(date) + 1
            self.date, self.rank, self.words = date, rank, words
            self.best = max(self.best, self._days)
            saved = {
                "date": date,
                "days": self._days,
                "best": self.best,
                "rank": rank,
                "words": words,
            }
            self._storage.save(self._name, saved)
