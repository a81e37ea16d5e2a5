"""The names that users' own dictionaries have on a board, where scores are filed under them."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_dict.folding import fold

_LONGEST = 16  # what the menu shows
_TAIL = 4  # of a longer name, since that is where a year or an edition stands


def source_of(path: Path) -> str:
    """The file's name, spelt the same on every computer."""
    return unicodedata.normalize("NFC", path.stem.encode(errors="backslashreplace").decode())


def _short(source: str) -> str:
    """In the letters that every font on the device has."""
    spelled = "".join(fold(c, "").lower() if c.islower() else fold(c, "") for c in source)
    plain = unicodedata.normalize("NFKD", spelled).encode("ascii", "ignore").decode()
    name = re.sub(r"[^A-Za-z0-9]+", "-", plain).strip("-") or "own"
    if len(name) <= _LONGEST:
        return name
    return f"{name[: _LONGEST - _TAIL - 1].rstrip('-')}-{name[-_TAIL:].lstrip('-')}"


def _unused(name: str, taken: Collection[str]) -> str:
    """Numbered if need be. Capitals make no difference, as in some computers' names of files."""
    used = {other.lower() for other in (*LANGUAGES, *taken)}
    numbered = (f"{name[: _LONGEST - 1 - len(str(n))]}-{n}" for n in count(2))
    return next(free for free in chain([name], numbered) if free.lower() not in used)


def simulator_name(path: Path) -> str:
    """A simulator has always kept the whole name, and its users' scores are filed under that."""
    name = path.stem.encode(errors="replace").decode()
    return _unused(re.sub(r"[\x00-\x1f]", "-", name), ())


def name_meant(typed: str, names: Collection[str], sources: Mapping[str, str]) -> str:
    """The one of `names` that a user means, by its name in the menu or by that of its file."""
    if typed in names or typed in LANGUAGES:
        return typed
    stems = unicodedata.normalize("NFC", typed), source_of(Path(typed))
    from_there = (name for stem in stems for name in names if sources.get(name, name) == stem)
    return next(from_there, typed)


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
        names.append(known[0] if known else _unused(short, taken))
        taken[names[-1]] = source
    return names
