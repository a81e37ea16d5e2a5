"""Make dictionaries fit a flash, by cutting the longest words of the largest ones."""

import json
import math
import os
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from pickpocket import VERSION
from pickpocket_dict.bundles import FOLDER, cut_image
from pickpocket_dict.image import entries, open_image, verify
from pickpocket_host.boards.mcus import BLOCK
from pickpocket_host.files import replace_file, sha256

SHORTEST_CUT = 10
_HOPELESS = 1.25  # no estimate has been out by this much

Say = Callable[[str], object]


def blocks(size: int) -> int:
    """What littlefs spends on a file: block N starts with one pointer more than N's low zeros.

    A file of under 128 bytes lies in its folder's own blocks.
    """
    count = 0
    while size > (0 if count else 127):
        size -= BLOCK - 4 * (count & -count).bit_length()
        count += 1
    return count


def cache_folder() -> Path:
    return Path(os.environ.get("PICKPOCKET_CACHE") or platformdirs.user_cache_dir("pickpocket"))


def _remembered(name: str, make: Callable[[], bytes]) -> bytes:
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

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        with closing(open_image(path)) as lexicon:
            self.longest = lexicon.longest
            self.language = lexicon.language
            if path.parent != FOLDER:  # the device checks only an image's checksum and bounds
                verify(lexicon)
        self.cuts = {self.longest: path.read_bytes()}
        self._key = f"{sha256(self.cuts[self.longest])[:24]}-{VERSION}"

    @cached_property
    def _lengths(self) -> dict[int, int]:
        def count() -> bytes:
            with closing(open_image(self.path)) as lexicon:
                return json.dumps(Counter(len(word) for word, _ in entries(lexicon))).encode()

        counts = json.loads(_remembered(f"{self._key}.lengths", count))
        return {int(length): words for length, words in counts.items()}

    def share(self, length: int) -> float:
        """The part of its words that have up to `length` letters."""
        kept = sum(words for letters, words in self._lengths.items() if letters <= length)
        return kept / sum(self._lengths.values())

    def can_cut(self, length: int) -> bool:
        return length >= SHORTEST_CUT and self.share(length) > 0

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

        self.cuts[length] = _remembered(f"{self._key}-{length}.ppd", make)


@dataclass
class TooLarge(Exception):
    blocks: int  # about how many are needed with every cut made


def fit(dictionaries: Sequence[Dictionary], room: int, say: Say) -> dict[Dictionary, int]:
    """The length to which each is kept, within `room` blocks. Each of those cuts has been made."""
    while True:
        lengths = {dictionary: dictionary.longest for dictionary in dictionaries}
        while (needed := sum(blocks(d.size(n)) for d, n in lengths.items())) > room:
            by_size = sorted(lengths, key=lambda d: -d.size(lengths[d]))
            largest = next((d for d in by_size if d.can_cut(lengths[d] - 1)), None)
            if not largest:
                break
            lengths[largest] -= 1
        guessed = [d for d, length in lengths.items() if length not in d.cuts]
        if needed > room * (_HOPELESS if guessed else 1):
            raise TooLarge(needed)
        if not guessed:
            return lengths
        guessed[0].cut(lengths[guessed[0]], say)
