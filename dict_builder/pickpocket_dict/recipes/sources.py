"""The word lists and counts in the packages, as they are written there."""

import gzip
import json
from collections.abc import Iterator

from pickpocket_dict.recipes.packages import Packages

_SPELLINGS = (
    "english", "american", "british", "british_z", "canadian",
    "variant_1", "variant_2", "british_variant_1", "british_variant_2",
)  # fmt: skip
# How often a word must be spoken in the subtitles to count as everyday. The corpora differ in size.
_SPOKEN = {"en": 400, "fr": 250, "nl": 250, "de": 50}


def scowl(packages: Packages, level: int, kind: str = "words") -> Iterator[str]:
    for path in (packages["scowl"] / "usr/share/dict/scowl").glob(f"*-{kind}.*"):
        if path.name.partition("-")[0] in _SPELLINGS and int(path.suffix[1:]) <= level:
            yield from path.read_text("utf-8").split()


def tanglet(packages: Packages, language: str) -> Iterator[list[str]]:
    """The spellings of each word. A line is a word in capitals, then any that are not plain."""
    path = packages["tanglet-data"] / f"usr/share/tanglet/gamedata/{language}/words"
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        word, *spellings = line.split()
        yield spellings or [word.lower()]


def spoken(packages: Packages, language: str) -> list[str]:
    """The words heard often in film subtitles, in lower case."""
    if language not in _SPOKEN:
        return []
    path = packages["pyspellchecker"] / f"spellchecker/resources/{language}.json.gz"
    counts: dict[str, int] = json.loads(gzip.decompress(path.read_bytes()))
    return [word for word in counts if counts[word] >= _SPOKEN[language]]
