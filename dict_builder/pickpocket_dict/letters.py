"""The letter frequencies that fill Snaffle's store and deal lattices."""

from collections.abc import Mapping
from string import ascii_uppercase

from pickpocket.lexicon.reader import EVERYDAY

_LONGEST_COUNTED = 8
_ENOUGH_WORDS = 500


def frequencies(words: Mapping[str, int]) -> list[int]:
    """A to Z in parts per 10,000, over the words that people make: short, everyday ones.

    Each word counts once. Running text would overrate the letters of THE, and a whole dictionary
    those of its long inflections. A list with too few such words is counted more widely.
    """
    short = [word for word in words if len(word) <= _LONGEST_COUNTED]
    everyday = [word for word in short if words[word] & EVERYDAY]
    counted = "".join(next((w for w in (everyday, short) if len(w) >= _ENOUGH_WORDS), list(words)))
    parts = [round(counted.count(letter) * 10_000 / len(counted)) for letter in ascii_uppercase]
    for index, letter in enumerate(ascii_uppercase):
        if not parts[index] and any(letter in word for word in words):
            parts[index] = 1
    parts[parts.index(max(parts))] += 10_000 - sum(parts)
    return parts
