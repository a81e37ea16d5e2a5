"""Which words are everyday ones, in a language other than English.

Counts are made in lower case, from text that is full of names and English. So the name Trevor
passes for a German word, and AFTER for a French one, unless they are told apart by where else
they are common.
"""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from pickpocket_dict.recipes.packages import Packages
from pickpocket_dict.recipes.sources import scowl, spoken
from pickpocket_dict.recipes.usage import abroad, zipf

# All on wordfreq's scale, where a step of 1 is a factor of ten.
_EVERYDAY = 3.3  # twice in a million words
_EVERYDAY_IF_SPOKEN = 2.5
_AT_HOME = 0.75  # so much commoner than abroad, a word is the language's own
_ENGLISH = 0.85  # so much commoner in English, a word that is not at home is English
_SWAMPED = 1.9  # so much commoner in English, any word is
_NAME_OR_WORD = 0.5  # the same, for one that is a name too
_FORM = 0.8  # a word's commonest inflection is seldom rarer by more


def frequent(packages: Packages, language: str, least: float) -> Iterator[str]:
    counts = zipf(packages, language)
    return takewhile(lambda word: counts[word] >= least, counts)


@cache
def _english(packages: Packages) -> tuple[set[str], set[str]]:
    """Its names in lower case, and its ordinary words."""
    names = (name for kind in ("upper", "proper-names") for name in scowl(packages, 80, kind))
    return set(map(str.lower, names)), set(scowl(packages, 35))


def _inflects(packages: Packages, language: str, word: str) -> bool:
    """Whether it takes endings that it lacks in English, as German MODERN does in MODERNE."""
    counts, english = zipf(packages, language), zipf(packages, "en")
    forms = (word + ending for ending in ("e", "en", "es"))
    least = counts[word] - _FORM
    return any(counts.get(form, 0) > max(least, english.get(form, 0) + _FORM) for form in forms)


def is_stray(packages: Packages, language: str, word: str) -> bool:
    here = zipf(packages, language).get(word, 0)
    lead = zipf(packages, "en").get(word, 0) - here
    names, ordinary = _english(packages)
    if here - abroad(packages, word) >= _AT_HOME:
        return lead >= _SWAMPED and here < 4
    if word in ordinary and _inflects(packages, language, word):
        return False
    if word in names:
        return lead >= _NAME_OR_WORD or (word not in ordinary and lead > -_NAME_OR_WORD / 2)
    return lead >= _ENGLISH


def native(packages: Packages, language: str, least: float) -> list[str]:
    """The words that are at least so common, without names and English words."""
    return [w for w in frequent(packages, language, least) if not is_stray(packages, language, w)]


def words(packages: Packages, language: str) -> set[str]:
    counts = zipf(packages, language)
    heard = {word.casefold() for word in spoken(packages, language)}
    return {
        word
        for word in native(packages, language, _EVERYDAY_IF_SPOKEN)
        if counts[word] >= _EVERYDAY or word in heard
    }
