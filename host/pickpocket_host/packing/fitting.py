"""Make dictionaries fit a flash, by cutting the longest words of the largest ones."""

import json
import math
import os
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

import platformdirs

from pickpocket import VERSION
from pickpocket.lexicon.reader import MEANINGS
from pickpocket_dict.bundles import cut_image
from pickpocket_dict.definitions import definitions_for
from pickpocket_dict.image import entries, open_image, verify
from pickpocket_dict.roots import exceptions_for
from pickpocket_host.files import replace_file, sha256
from pickpocket_host.packing.reserve import blocks

SHORTEST_CUT = 9

Say = Callable[[str], object]


def cache_folder() -> Path:
    return Path(os.environ.get("PICKPOCKET_CACHE") or platformdirs.user_cache_dir("pickpocket"))


def remembered(name: str, make: Callable[[], bytes]) -> bytes:
    """The cache is only a convenience: a damaged or unwritable one is passed over."""
    path = cache_folder() / "cuts" / name
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == sha256(data).encode():
            return data
    data = make()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, sha256(data).encode() + b"\n" + data)
    return data


class Dictionary:
    """An image that will be /words/NAME.ppd. Cutting takes seconds, so sizes are first guessed."""

    def __init__(self, name: str, path: Path, own: bool = True) -> None:
        self.name, self.path, self.own = name, path, own
        with closing(open_image(path)) as lexicon:
            self.longest = lexicon.longest
            self.language = lexicon.language
            if self.own:  # the device checks only an image's checksum and bounds
                verify(lexicon)
        self.cuts = {self.longest: path.read_bytes()}
        self._key = f"{sha256(self.cuts[self.longest])[:24]}-{VERSION}"

    @cached_property
    def roots(self) -> bytes:
        """The referee's exceptions, if it has any."""
        path = exceptions_for(self.path, self.language)
        return path.read_bytes() if path else b""

    @cached_property
    def meanings(self) -> Path | None:
        return definitions_for(self.path, self.language)

    @property
    def has_own_meanings(self) -> bool:
        return self.own and self.meanings == self.path.with_suffix(MEANINGS)

    @cached_property
    def _lengths(self) -> dict[int, int]:
        def count() -> bytes:
            with closing(open_image(self.path)) as lexicon:
                return json.dumps(Counter(len(word) for word, _ in entries(lexicon))).encode()

        counts = json.loads(remembered(f"{self._key}.lengths", count))
        return {int(length): words for length, words in counts.items()}

    def share(self, length: int) -> float:
        """The part of its words that have up to `length` letters."""
        kept = sum(words for letters, words in self._lengths.items() if letters <= length)
        return kept / sum(self._lengths.values())

    def at_least(self, length: int) -> int:
        """The shortest cut from `length` up that leaves any words."""
        return next((n for n in range(length, self.longest) if self.share(n)), self.longest)

    def size(self, length: int) -> int:
        """Exact for a cut that has been made. Size goes nearly as a power of the words kept."""
        if length in self.cuts:
            return len(self.cuts[length])
        whole, power = len(self.cuts[self.longest]), 0.9
        if made := [cut for cut in self.cuts if cut < self.longest]:
            near = min(made, key=lambda cut: abs(cut - length))
            power = math.log(len(self.cuts[near]) / whole) / math.log(self.share(near))
        return round(whole * math.pow(self.share(length), power))

    def cut(self, length: int, say: Say) -> None:
        def make() -> bytes:
            say(f"Making {self.name} smaller, which takes a few seconds the first time...")
            return cut_image(self.path, length)

        if length not in self.cuts:
            self.cuts[length] = remembered(f"{self._key}-{length}.ppd", make)


def lengthened(least: Mapping[Dictionary, int], room: int, say: Say) -> dict[Dictionary, int]:
    """The length that each can have within `room` blocks, from `least` up. Those cuts are made.

    The largest gives way first, and the first last.
    """
    first = next(iter(least), None)
    while True:
        lengths = {d: d.longest for d in least}
        while sum(blocks(d.size(length)) for d, length in lengths.items()) > room:
            ranks = {d: (d is not first, d.size(n)) for d, n in lengths.items() if n > least[d]}
            if not ranks:
                break
            lengths[max(ranks, key=ranks.__getitem__)] -= 1
        guessed = [d for d, length in lengths.items() if length not in d.cuts]
        if not guessed:
            return lengths
        guessed[0].cut(lengths[guessed[0]], say)
