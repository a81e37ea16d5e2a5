"""What the bundled dictionaries held in earlier editions, so that an old report reads as it did.

L.changes is gzipped JSON: a version, and by edition the words that differ from today's, each with
what `lookup` said of it then.
"""

import gzip
import json
from collections.abc import Mapping

from pickpocket_dict.bundles import FOLDER

VERSION = 1


def _editions(language: str) -> dict[str, dict[str, int]]:
    path = FOLDER / f"{language}.changes"
    return json.loads(gzip.decompress(path.read_bytes()))["editions"] if path.exists() else {}


def changes_since(language: str, edition: int) -> dict[str, int]:
    """Empty for the present edition."""
    return _editions(language).get(str(edition), {})


def pack_changes(
    language: str, edition: int, before: Mapping[str, int], now: Mapping[str, int]
) -> bytes:
    """The file once the words `before`, which were that edition, have given way to `now`."""
    editions = {}
    known = _editions(language)
    known[str(edition)] = {}
    for number, changes in known.items():
        then = {**before, **changes}
        differing = (w for w in then.keys() | now.keys() if then.get(w, 0) != now.get(w, 0))
        editions[number] = {word: then.get(word, 0) for word in differing}
    text = json.dumps(
        {"version": VERSION, "editions": editions}, sort_keys=True, separators=(",", ":")
    )
    return gzip.compress(text.encode(), mtime=0)
