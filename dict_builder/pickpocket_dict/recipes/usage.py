"""How often words are used, by wordfreq's counts, and which only seem to belong to a language."""

import gzip
from collections.abc import Iterator
from functools import cache
from statistics import median

from pickpocket_dict.recipes.packages import Packages

# Languages in the Latin alphabet that share few words, so that what they share is foreign to all.
_WITNESSES = ("cs", "fi", "hu", "id", "it", "pl", "pt", "sv", "tr")
_SMALL_ARRAY, _SMALL_TEXT, _TEXT_8, _ARRAY_16, _ARRAY_32 = 0x90, 0xA0, 0xD9, 0xDC, 0xDD
_HEADER_END = b"version\x01"


def _bands(data: bytes) -> Iterator[list[str]]:
    """wordfreq's MessagePack: after a header, a list of words for each centibel of rarity."""
    at = data.index(_HEADER_END) + len(_HEADER_END)
    while at < len(data):
        width = {_ARRAY_16: 2, _ARRAY_32: 4}.get(data[at], 0)
        count = int.from_bytes(data[at + 1 : at + 1 + width]) if width else data[at] - _SMALL_ARRAY
        at += 1 + width
        words = []
        for _ in range(count):
            start = at + 1 + (data[at] == _TEXT_8)
            at = start + (data[at + 1] if data[at] == _TEXT_8 else data[at] - _SMALL_TEXT)
            words.append(data[start:at].decode())
        yield words


@cache
def zipf(packages: Packages, language: str, size: str = "large") -> dict[str, float]:
    """By word in lower case, commonest first: 3 is once in a million words, 4 ten times that."""
    path = packages["wordfreq"] / f"wordfreq/data/{size}_{language}.msgpack.gz"
    bands = enumerate(_bands(gzip.decompress(path.read_bytes())))
    return {word: 9 - rarity / 100 for rarity, words in bands for word in words}


def abroad(packages: Packages, word: str) -> float:
    """How common a spelling is in unrelated languages, as names and English words are."""
    return median(zipf(packages, code, "small").get(word, 0) for code in _WITNESSES)
