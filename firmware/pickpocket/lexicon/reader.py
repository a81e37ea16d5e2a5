"""Read a dictionary image through a page cache. docs/dictionary-format.md is the specification.

A search that walks the image itself, as the solver does, takes `tables`, `cache`, `hints` and
`shape` as pointers and calls `fetch` for a page that is missing; see paging.py. It must
keep positions in the body, never places in the cache, across a `fetch` or between its slices.
"""

import struct
import sys
from array import array
from binascii import crc32

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import paging

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

LISTED = const(1)
EVERYDAY = const(2)
OFFENSIVE = const(4)

MAGIC = b"\x89PPD"
VERSION = const(1)
# Magic, version, checksum, file size, words, language, longest, complete to, tables, popular nodes.
HEADER = "<4sHIII8sBBHH"
HEADER_SIZE = const(84)  # with the 26 letter frequencies
CHECKED_FROM = const(10)
MAX_LETTERS = const(64)
MAX_WORDS = const(1 << 24)

# Places in `shape`; paging.py lists them all.
_READS = const(9)
_TAGS = const(10)  # by slot: the page that it holds
_EMPTY = const(1 << 24)

_REASONS = {
    "foreign": "not a Pickpocket dictionary",
    "too_new": "the dictionary needs a newer Pickpocket",
    "cut_off": "the dictionary is cut off",
    "damaged": "the dictionary is damaged",
}


class ImageError(PickpocketError):
    """An image that cannot be used. `reason` is foreign, too_new, cut_off or damaged."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(path + ": " + _REASONS[reason])
        self.reason = reason


class Lexicon:
    """An open dictionary. It has the use of `cache`, 4 KB or more, until it is closed.

    Its tables go into `spare`, an array("H"), if they fit: a board sets one aside at boot, since
    its heap may have no piece that large later.
    """

    def __init__(self, path: str, cache: bytearray, spare: "array[int] | None" = None) -> None:
        self.path = path
        self.cache = cache
        self._file = open(path, "rb")
        try:
            self._open(memoryview(cache), spare)
        except BaseException:
            self._file.close()
            raise

    def _open(self, cache: memoryview, spare: "array[int] | None") -> None:
        file = self._file
        header = file.read(HEADER_SIZE)
        if not header or header[:4] != MAGIC[: len(header)]:
            raise ImageError(self.path, "foreign")
        if int.from_bytes(header[4:6], "little") > VERSION:
            raise ImageError(self.path, "too_new")
        if len(header) < HEADER_SIZE:
            raise ImageError(self.path, "cut_off")
        fields = struct.unpack_from(HEADER, header)
        _, version, checksum, size, words, language, longest, cut, tables, popular = fields
        length = file.seek(0, 2)
        if length != size:
            raise ImageError(self.path, "cut_off" if length < size else "damaged")
        file.seek(CHECKED_FROM)
        crc = 0
        while count := file.readinto(cache):
            crc = crc32(cache[:count], crc)
        language = language.rstrip(b"\0")
        start = HEADER_SIZE + 1024 * tables + 2 * popular
        self.frequencies: tuple[int, ...] = struct.unpack_from("<26H", header, HEADER_SIZE - 52)
        if not (
            crc == checksum
            and version
            and start < size <= 1 << 28
            and 0 < words <= MAX_WORDS
            and 0 < longest <= (cut or longest) <= MAX_LETTERS
            and 0 < tables <= 16
            and popular <= 4096
            and language
            and 32 < min(language) <= max(language) < 127
            and any(self.frequencies)
        ):
            raise self.damaged()
        self.language: str = language.decode()
        self.words: int = words
        self.longest: int = longest
        self.complete_to: int = cut

        # Each code's head, then each code's base, then the popular nodes' addresses.
        count = 512 * tables + popular
        if spare is None or len(spare) < count:
            spare = array("H", range(count))
        self.tables = memoryview(spare)[:count]
        file.seek(HEADER_SIZE)
        file.readinto(self.tables)
        if max(self.tables[: 256 * tables]) >> 12 >= tables:
            raise self.damaged()

        # A slot holds a page and three bytes more, so an arc that starts in it ends in it.
        # A cache with room for the whole body holds it as a single page.
        size -= start
        shift, stride = 8, size + 3
        if stride <= len(cache):
            shift, slots = 28, 1
        else:
            while len(cache) >> shift > 128:
                shift += 1
            stride = (1 << shift) + 3
            slots = len(cache) // stride
        shape = [size, shift, stride, 256 * tables, popular, longest, start, slots, 0, 0]
        self.shape = array("i", shape + [_EMPTY] * slots)
        self.hints = bytearray(512)  # by a page's low bits: the slot that may hold it
        self._slots = [cache[at : at + stride] for at in range(0, slots * stride, stride)]
        self._seek, self._read = file.seek, file.readinto

    def damaged(self) -> ImageError:
        return ImageError(self.path, "damaged")

    @property
    def reads(self) -> int:
        """How many pages have been read from the file."""
        return self.shape[_READS]

    fetch = paging.fetch

    def lookup(self, word: str) -> int:
        """0 unless `word`, in capitals, is listed; then LISTED, with EVERYDAY or OFFENSIVE."""
        if not (0 < len(word) <= self.longest and min(word) >= "A" and max(word) <= "Z"):
            return 0
        marks = paging.descend(self, word.encode(), len(word))
        if marks < 0:
            raise self.damaged()
        return marks

    def close(self) -> None:
        self._file.close()
        for at in range(_TAGS, len(self.shape)):
            self.shape[at] = _EMPTY
