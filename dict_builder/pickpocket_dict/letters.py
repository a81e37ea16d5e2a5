"""The letter frequencies that fill Snaffle's store and deal lattices."""

from collections.abc import Collection, Mapping

from pickpocket.lexicon.alphabet import ALPHABET
from pickpocket.lexicon.reader import EVERYDAY

_LONGEST_COUNTED = 8
_ENOUGH_WORDS = 500


def _stems(words: Collection[str]) -> list[str]:
    """`words` without those that only put an ending on another, as JUMPED does on JUMP."""
    return [
        word
        for word in words
        if not any(word[:length] in words for length in range(max(4, len(word) - 3), len(word)))
    ]


def frequencies(words: Mapping[str, int], own: str = "") -> list[int]:
    """A to Z and `own` in parts per 10,000, over the words that people make: short, everyday ones.

    Each word counts once, since running text would overrate the letters of THE. Inflections do
    not count, since a store full of S and D offers little but steals that the root rule forbids.
    A list with too few such words is counted more widely.
    """
    short = {word for word in words if len(word) <= _LONGEST_COUNTED}
    everyday = {word for word in short if words[word] & EVERYDAY}
    enough = next((some for some in (everyday, short) if len(some) >= _ENOUGH_WORDS), words)
    counted = "".join(_stems(enough))
    parts = [round(counted.count(letter) * 10_000 / len(counted)) for letter in ALPHABET + own]
    for index, letter in enumerate(ALPHABET + own):
        if not parts[index] and any(letter in word for word in words):
            parts[index] = 1
    parts[parts.index(max(parts))] += 10_000 - sum(parts)
    return parts
