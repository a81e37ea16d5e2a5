"""Make dictionaries fit a flash, by cutting the longest words of the largest ones."""

import json
import math
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from pickpocket import VERSION
from pickpocket_dict.bundles import FOLDER, LANGUAGES, cut_image
from pickpocket_dict.image import entries, open_image, verify
from pickpocket_host.files import replace_file, sha256
from pickpocket_host.packing.reserve import blocks

SHORTEST_CUT = 9
_HOPELESS = 1.25  # no estimate has been out by this much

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

        counts = json.loads(remembered(f"{self._key}.lengths", count))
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

        self.cuts[length] = remembered(f"{self._key}-{length}.ppd", make)


@dataclass
class TooLarge(Exception):
    blocks: int  # about how many are missing with every cut made


def fit(
    dictionaries: Sequence[Dictionary],
    room: int,
    say: Say,
    held: Mapping[str, int],
    grow: bool = True,
) -> dict[Dictionary, int]:
    """The length to which each is kept, within `room` blocks. Each of those cuts has been made.

    One that is named in `held` keeps at least that length, and without `grow` gets no more.
    The largest is cut first, and English last.
    """
    least = {d: min(held.get(d.name, 0), d.longest) for d in dictionaries}
    while True:
        lengths = {d: d.longest if grow or not least[d] else least[d] for d in dictionaries}
        while (needed := sum(blocks(d.size(n)) for d, n in lengths.items())) > room:
            in_turn = sorted(lengths, key=lambda d: (d.name == LANGUAGES[0], -d.size(lengths[d])))
            spare = (d for d in in_turn if lengths[d] > least[d] and d.can_cut(lengths[d] - 1))
            if not (next_cut := next(spare, None)):
                break
            lengths[next_cut] -= 1
        guessed = [d for d, length in lengths.items() if length not in d.cuts]
        if needed > room * (_HOPELESS if guessed else 1):
            raise TooLarge(needed - room)
        if not guessed:
            return lengths
        guessed[0].cut(lengths[guessed[0]], say)
