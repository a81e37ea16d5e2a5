"""The project's own word lists, which spell out inflections in a short notation.

app{,s}         APP and APPS
$v = {,s,ed}    on a line of its own, names a set of endings: jump$v
*gold*          any word that holds GOLD
!marigold*      except these
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from pickpocket.lexicon.alphabet import OWN_LETTERS
from pickpocket_dict.languages import FOLDER, WORDS

_BRACES = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class WordSet:
    words: frozenset[str]
    wildcards: tuple[str, ...]
    exceptions: tuple[str, ...]

    def among(self, words: Iterable[str]) -> set[str]:
        """Those of `words` that belong to this set."""
        words = list(words)
        found = self.words.intersection(words) | _matching(self.wildcards, words)
        return set(found - _matching(self.exceptions, list(found)))


def _matching(patterns: Iterable[str], words: list[str]) -> set[str]:
    # Searching one long string for each pattern's letters is many times faster than trying every
    # pattern on every word.
    text = "\n" + "\n".join(words) + "\n"
    found = set()
    for pattern in patterns:
        needle = f"\n{pattern}\n".removeprefix("\n*").removesuffix("*\n")
        at = text.find(needle)
        while at >= 0:
            start = text.rfind("\n", 0, at + 1) + 1
            end = text.index("\n", start)
            found.add(text[start:end])
            at = text.find(needle, end)
    return found


def expand(entry: str) -> list[str]:
    """Every spelling that the braces in `entry` allow."""
    if not (braces := _BRACES.search(entry)):
        return [entry]
    before, after = entry[: braces.start()], entry[braces.end() :]
    return [word for choice in braces[1].split(",") for word in expand(before + choice + after)]


def parse(text: str) -> WordSet:
    endings: dict[str, str] = {}
    entries: list[str] = []
    for line in text.upper().splitlines():
        match line.partition("#")[0].split():
            case [name, "=", value]:
                endings[name] = value
            case tokens:
                for token in tokens:
                    entries += expand(re.sub(r"\$[A-Z]+", lambda name: endings[name[0]], token))
    if malformed := [
        entry for entry in entries if not re.fullmatch(f"!?[*]?[A-Z{OWN_LETTERS}]+[*]?", entry)
    ]:
        raise ValueError(f"malformed entries in a word set: {malformed}")
    return WordSet(
        frozenset(entry for entry in entries if entry.isalpha()),
        tuple(entry for entry in entries if "*" in entry and entry[0] != "!"),
        tuple(entry[1:] for entry in entries if entry[0] == "!"),
    )


@cache
def load(language: str, kind: str) -> WordSet:
    """KIND.txt in the language's folder; empty for a language that has no such file."""
    path = FOLDER / language / WORDS / f"{kind}.txt"
    return parse(path.read_text("utf-8") if path.exists() else "")
