"""The root referee's file of exceptions, which docs/referee.md specifies."""

import struct
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from pickpocket.snaffle.roots import HEADER
from pickpocket_dict.bundles import FOLDER

MAX_BYTES = 80_000
_BUCKETS = 1024
_FIRST = len(HEADER) // 2 + _BUCKETS + 1
MAX_EXCEPTIONS = MAX_BYTES // 2 - _FIRST


def pack_exceptions(fingerprints: Iterable[int]) -> bytes:
    buckets: list[list[int]] = [[] for _ in range(_BUCKETS)]
    for key in sorted(set(fingerprints)):
        buckets[key >> 16].append(key & 0xFFFF)
    starts = accumulate(map(len, buckets), initial=_FIRST)
    numbers = [*starts, *(number for bucket in buckets for number in bucket)]
    return HEADER + struct.pack(f"<{len(numbers)}H", *numbers)


def exceptions_for(image: Path, language: str) -> Path | None:
    """The file beside `image`, else the one bundled for its language, if there is either."""
    candidates = (image.with_suffix(".roots"), FOLDER / f"{language}.roots")
    return next((path for path in candidates if path.is_file()), None)
