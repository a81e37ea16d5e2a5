"""The names that users' own dictionaries have on a board, where scores are filed under them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from pickpocket.errors import PickpocketError

_LONGEST = 16  # what the menu shows
_TAIL = 4  # of a longer name, since that is where a year or an edition stands


def source_of(path: Path) -> str:
    """The file's name, spelt the same on every computer."""
    return unicodedata.normalize("NFC", path.stem.encode(errors="backslashreplace").decode())


def _short(source: str) -> str:
    """In the letters that every font on the device has."""
    plain = unicodedata.normalize("NFKD", source).encode("ascii", "ignore").decode()
    name = re.sub(r"[^A-Za-z0-9]+", "-", plain).strip("-") or "own"
    if len(name) <= _LONGEST:
        return name
    return f"{name[: _LONGEST - _TAIL - 1].rstrip('-')}-{name[-_TAIL:].lstrip('-')}"


def name_each(paths: Sequence[Path], present: Mapping[str, str]) -> list[str]:
    """`present` has the source of each name that is taken. Only the same source gets it again."""
    taken = dict(present)
    seen: dict[str, Path] = {}
    names = []
    for path in paths:
        source = source_of(path)
        short = _short(source)
        if seen.setdefault(source, path) != path:
            raise PickpocketError(
                f"{seen[source]} and {path} would both be {short} in the menu: rename one"
            )
        known = [name for name in taken if taken[name] == source]
        numbered = (f"{short[: _LONGEST - 1 - len(str(n))]}-{n}" for n in count(2))
        free = short if short not in taken else next(n for n in numbered if n not in taken)
        names.append([*known, free][0])
        taken[names[-1]] = source
    return names
