"""What the bundled dictionaries held in earlier editions, so that an old report reads as it did.

L.changes is gzipped JSON: a version, and by edition the words that differ from today's, each with
what `lookup` said of it then.
"""

import gzip
import json
from collections.abc import Mapping
from pathlib import Path

from pickpocket_dict.bundles import FOLDER

VERSION = 1


def _editions(path: Path) -> dict[str, dict[str, int]]:
    return json.loads(gzip.decompress(path.read_bytes()))["editions"] if path.exists() else {}


def changes_since(language: str, edition: int) -> dict[str, int]:
    """Empty for the present edition."""
    return _editions(FOLDER / f"{language}.changes").get(str(edition), {})


def pack_changes(
    released: Path, edition: int, before: Mapping[str, int], now: Mapping[str, int]
) -> bytes:
    """What follows the file `released` once its edition's words, `before`, give way to `now`."""
    editions = {}
    known = _editions(released)
    known[str(edition)] = {}
    for number, changes in known.items():
        then = {**before, **changes}
        differing = (w for w in then.keys() | now.keys() if then.get(w, 0) != now.get(w, 0))
        editions[number] = {word: then.get(word, 0) for word in differing}
    text = json.dumps(
        {"version": VERSION, "editions": editions}, sort_keys=True, separators=(",", ":")
    )
    return gzip.compress(text.encode(), mtime=0)
