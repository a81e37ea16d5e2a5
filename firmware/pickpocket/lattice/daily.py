"""The lattice of the day.

It depends on the date and the language alone, and not on the dictionary, which a board may hold cut
short or in another edition. So the fair deals were picked beforehand: a language's daily.txt has a
character for each day from FAIR_FROM, which tells how many candidates to pass over. Earlier days,
and languages with no such file, choose letters by their look. None of this may ever change.
"""

from binascii import crc32

from pickpocket.lattice.deal import code_of, next_seed, scatter, table_of
from pickpocket.lattice.streak import day_of
from pickpocket.lexicon.alphabet import narrow
from pickpocket.system.assets import language_file
from pickpocket.system.chance import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lattice.grid import Grid
    from pickpocket.lexicon.reader import Lexicon

SIZE = 5
SECONDS = 300
SHORTEST = 4
FAIR_FROM = "2027-04-01"
FAIR_DAYS = 1827  # five years, after which they come round again
FIRST_PICK = ord("A")
_TRIES = 8
_VOWELS = b"AEIOU"
_BEST_VOWEL_COUNT = 9


def _promise(tiles: bytes, weights: "Sequence[int]", letters: bytes) -> int:
    """Common letters, none of them too often, and vowels beside consonants make many words."""
    promise, vowels, mean = 0, 0, sum(weights) // 26
    for at, code in enumerate(tiles):
        vowel = code in _VOWELS
        vowels += vowel
        promise += 4 * min(weights[letters.find(tiles[at : at + 1])], 2 * mean) // mean
        promise -= 5 * max(0, tiles[:at].count(tiles[at : at + 1]) - 1)
        promise += 2 * (at % SIZE > 0 and vowel != (tiles[at - 1] in _VOWELS))
        promise += 2 * (at >= SIZE and vowel != (tiles[at - SIZE] in _VOWELS))
    return promise - 5 * abs(vowels - _BEST_VOWEL_COUNT)


def _best_looking(lexicon: "Lexicon", weights: "Sequence[int]", date: str) -> bytes:
    random = Random(crc32((date + lexicon.language).encode()))
    tried = []
    for _ in range(_TRIES):
        seed = next_seed(random)
        tiles = scatter(weights, SIZE, int(seed, 36), lexicon.own).tiles
        tried.append((_promise(tiles, weights, narrow(lexicon.alphabet)), seed))
    return max(tried)[1]


def candidate(language: str, day: int, pick: int) -> bytes:
    """A seed for that day, counted from FAIR_FROM."""
    return next_seed(Random(crc32(("%s %d %d" % (language, day, pick)).encode())))


def daily_lattice(lexicon: "Lexicon", date: str) -> "tuple[Grid, str]":
    """With its code. `date` is YYYY-MM-DD."""
    table, weights, _ = table_of(lexicon, lexicon.language)
    picks = table >= 0 and date >= FAIR_FROM and language_file(lexicon.language, "daily.txt")
    if picks:
        day = (day_of(date) - day_of(FAIR_FROM)) % FAIR_DAYS
        seed = candidate(lexicon.language, day, picks[day] - FIRST_PICK)
    else:
        seed = _best_looking(lexicon, weights, date)
    grid = scatter(weights, SIZE, int(seed, 36), lexicon.own)
    return grid, code_of(grid, table, seed)
