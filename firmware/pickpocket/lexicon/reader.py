"""Read a dictionary image, in place or through a cache. docs/dictionary-format.md specifies it.

A search that walks the image itself, as the solver does, takes the lexicon's buffers as pointers
and calls `fetch` for a page that is missing; see paging.py. It must keep positions in the file,
never places in memory, across a `fetch` or between its slices.
"""

import os
import struct
from array import array
from binascii import crc32

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import paging, ppd
from pickpocket.lexicon.alphabet import ALPHABET, OWN_LETTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO

    # Memory that holds a file in runs, and where each ends in the file and in that memory.
    # A run has 16 to 4,096 bytes, or fewer if it is the last, and starts at an even place in both.
    Place = tuple[memoryview, array[int]]
    Locate = Callable[[str], Place | None]

LISTED = 1
EVERYDAY = 2
OFFENSIVE = 4
MARKS = (0, LISTED, LISTED | EVERYDAY, LISTED | OFFENSIVE)  # by the mark that an image stores

MAGIC = b"\x89PPD"
VERSION = 2  # an image with only A to Z is still written as version 1
# Magic, version, checksum, file size, words, language, longest, complete to, tables, popular nodes.
HEADER = "<4sHIII8sBBHH"
HEADER_SIZE = 84  # with the 26 letter frequencies
CHECKED_FROM = 10
MAX_LETTERS = 64
MAX_WORDS = 1 << 24
MEANINGS = ".defs"  # how the file of definitions beside an image ends
MAX_OWN_LETTERS = 4
OWN_FIELDS = "<8s4H"  # before the body in version 2: the letters beyond Z, and their frequencies
OWN_SIZE = 16
AFTER_Z = 91  # the searches spell those letters with the codes from here on

_FREQUENCIES_AT = 32
_MOST_TABLES, _MOST_POPULAR = 16, 4096
_LARGEST_SHIFT = 28  # no image is larger than 1 << this
_PAGE_SHIFT, _MOST_SLOTS = 8, 128  # pages grow from that size, to keep to so many
_LEAST_CACHE = 4096
_CHUNK = 2048  # bytes read at a time for the checksum
# Work is counted in what a Pico does in about a microsecond.
_LOCATING_COST = 10_000
_RUN_COST = 1200
_CHUNK_COST = 850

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


class Image:
    """An open file with a sound header. Once checked, it has a `place` if `locate` found one."""

    def __init__(self, path: str, locate: "Locate | None" = None) -> None:
        self.path = path
        self.place: Place | None = None
        self.seams = bytearray()  # by run: the bytes on either side of its end
        self._sound = False
        self._steps = self._checking(locate)
        self.file = open(path, "rb")
        try:
            self._read_header()
        except BaseException:
            self.file.close()
            raise

    def _read_header(self) -> None:
        header = self.file.read(HEADER_SIZE)
        if not header or header[:4] != MAGIC[: len(header)]:
            raise ImageError(self.path, "foreign")
        if int.from_bytes(header[4:6], "little") > VERSION:
            raise ImageError(self.path, "too_new")
        if len(header) < HEADER_SIZE:
            raise ImageError(self.path, "cut_off")
        fields = struct.unpack_from(HEADER, header)
        _, version, self._checksum, size, words, language, longest, cut, tables, popular = fields
        length = self.file.seek(0, 2)
        if length != size:
            raise ImageError(self.path, "cut_off" if length < size else "damaged")
        language = language.rstrip(b"\0")
        codes = tables << ppd.TABLE_SHIFT
        start = HEADER_SIZE + 4 * codes + 2 * popular + OWN_SIZE * (version - 1)
        frequencies = struct.unpack_from("<26H", header, _FREQUENCIES_AT)
        if not (
            version
            and start < size <= 1 << _LARGEST_SHIFT
            and 0 < words <= MAX_WORDS
            and 0 < longest <= (cut or longest) <= MAX_LETTERS
            and 0 < tables <= _MOST_TABLES
            and popular <= _MOST_POPULAR
            and language
            and ord("!") <= min(language) <= max(language) <= ord("~")
            and any(frequencies)
        ):
            raise ImageError(self.path, "damaged")
        self.own = ""
        if version > 1:
            self.file.seek(start - OWN_SIZE)
            fields = struct.unpack(OWN_FIELDS, self.file.read(OWN_SIZE))
            try:
                self.own = fields[0].rstrip(b"\0").decode()
            except UnicodeError:
                raise ImageError(self.path, "damaged")
            if len(set(self.own).intersection(OWN_LETTERS)) != len(self.own):
                raise ImageError(self.path, "damaged")
            frequencies += fields[1 : 1 + len(self.own)]
        self.contents = language.decode(), words, longest, cut, frequencies
        self.layout = codes, popular, start, size

    def check(self, budget: int) -> bool:
        """Go on with the checksum for about `budget` microseconds. True while there is more."""
        for cost in self._steps:
            budget -= cost
            if budget < cost:
                return True
        return False

    def finish(self) -> None:
        """Do what is left of the check. Raises ImageError if it has failed."""
        for _ in self._steps:
            pass
        if not self._sound:
            raise ImageError(self.path, "damaged")

    def _checking(self, locate: "Locate | None") -> "Iterator[int]":
        """Yields the cost of each step. A wrong place fails the checksum, and the file is read."""
        place = locate(self.path) if locate else None
        if place:
            yield _LOCATING_COST
            memory, runs = place
            seams = bytearray()
            crc, done = 0, CHECKED_FROM
            for run in range(0, len(runs), 2):
                end = runs[run + 1]
                start = end - (runs[run] - done)
                crc = crc32(memory[start:end], crc)
                if run:
                    seams.extend(memory[start : start + ppd.OVERHANG])
                seams.extend(memory[end - ppd.OVERHANG : end])
                done = runs[run]
                yield _RUN_COST
            if crc == self._checksum and done == self.file.seek(0, 2):
                seams.extend(bytes(ppd.OVERHANG))
                self.place, self.seams, self._sound = place, seams, True
                return
        chunk = memoryview(bytearray(_CHUNK))
        self.file.seek(CHECKED_FROM)
        crc = 0
        while count := self.file.readinto(chunk):
            crc = crc32(chunk[:count], crc)
            yield _CHUNK_COST
        self._sound = crc == self._checksum


def _pieces(runs: "array[int]", position: int, count: int) -> "list[int]":
    """Where `count` 16-bit entries lie, as `shape` tells it. Empty if in over two runs."""
    run = 0
    while runs[run] <= position:
        run += 2
    before = (runs[run] - position) // 2
    first = runs[run + 1] // 2 - before
    if count <= before:
        return [count, first, 0]
    if position + 2 * count > runs[run + 2]:
        return []
    return [before, first, (runs[run + 3] - (runs[run + 2] - runs[run])) // 2 - before]


class Lexicon:
    """An open dictionary. It has the use of `cache`, 4 KB or more, until it is closed.

    Its tables go into `spare`, an array("H"), if they fit: a board sets one aside at boot, since
    its heap may have no piece that large later. It takes over `image` if the file is open already,
    and needs neither buffer if that has a place.
    """

    language: str
    words: int
    longest: int
    complete_to: int
    own: str  # its letters beyond A to Z
    alphabet: str
    frequencies: "tuple[int, ...]"  # in the alphabet's order
    start: int  # of the body in the file
    memory: "bytearray | memoryview"

    def __init__(
        self,
        path: str,
        cache: bytearray,
        spare: "array[int] | None" = None,
        image: "Image | None" = None,
    ) -> None:
        self.path = path = str(path)
        if not image:
            if len(cache) < _LEAST_CACHE:
                raise PickpocketError("a cache needs 4 KB or more, not %d bytes" % len(cache))
            try:
                image = Image(path)
            except OSError as error:
                raise PickpocketError("%s: %s" % (path, error.args[-1]))
        self.language, self.words, self.longest, self.complete_to, self.frequencies = image.contents
        self.own, self.alphabet = image.own, ALPHABET + image.own
        self._letters = self.alphabet.encode()
        self._file: IO[bytes] | None = image.file
        self._companions: dict[str, IO[bytes] | None] = {}
        self._slots: list[memoryview] = []
        try:
            image.finish()
            codes, popular, self.start, size = image.layout
            shape = [size, self.start, self.longest, popular]
            shape += self._map_tables(image) or self._read_tables(image, spare)
            if paging.highest(self.heads, codes) >> ppd.NEXT_SHIFT >= codes >> ppd.TABLE_SHIFT:
                raise self.damaged()
            self.seams = image.seams
            if image.place:
                self.memory, runs = image.place
                self.hints = bytearray()
                self.shape: array[int] = array("i", shape + [0] * (ppd.RUNS - len(shape))) + runs
                image.file.close()
                self._file = None
            else:
                self.shape = array("i", shape + self._divide(cache, size))
                self._seek, self._read = image.file.seek, image.file.readinto
        except BaseException:
            image.file.close()
            raise

    def _map_tables(self, image: Image) -> "list[int]":
        """Leave the tables where they are, unless they are in too many pieces."""
        if not image.place:
            return []
        memory, runs = image.place
        codes, popular = image.layout[:2]
        bases = _pieces(runs, HEADER_SIZE + 2 * codes, codes)
        addresses = _pieces(runs, HEADER_SIZE + 4 * codes, popular)
        if not (bases and addresses and HEADER_SIZE + 2 * codes <= runs[0]):
            return []
        first = runs[1] - runs[0] + HEADER_SIZE
        self.heads = memory[first : first + 2 * codes]
        self.tables = memory
        return bases + addresses

    def _read_tables(self, image: Image, spare: "array[int] | None") -> "list[int]":
        codes, popular = image.layout[:2]
        count = 2 * codes + popular
        if spare and len(spare) >= count:
            self.tables = memoryview(spare)[:count]
        else:
            self.tables = memoryview(bytearray(2 * count))
        self.heads = self.tables
        image.file.seek(HEADER_SIZE)
        image.file.readinto(self.tables)
        return [codes, codes, 0, popular, 2 * codes, 0]

    def _divide(self, cache: bytearray, size: int) -> "list[int]":
        """Make slots of the cache, and return the rest of `shape`.

        A slot holds a page and three bytes more, so an arc that starts in it ends in it.
        A cache with room for the whole file holds it as a single page.
        """
        self.memory, view = cache, memoryview(cache)
        shift, stride = _PAGE_SHIFT, size + ppd.OVERHANG
        if stride <= len(cache):
            shift, slots = _LARGEST_SHIFT, 1
        else:
            while len(cache) >> shift > _MOST_SLOTS:
                shift += 1
            stride = (1 << shift) + ppd.OVERHANG
            slots = len(cache) // stride
        self.hints = bytearray(ppd.HINT + 1)
        self._slots = [view[at : at + stride] for at in range(0, slots * stride, stride)]
        return [shift, stride, slots, 0, 0] + [ppd.EMPTY] * slots

    def damaged(self) -> ImageError:
        return ImageError(self.path, "damaged")

    @property
    def reads(self) -> int:
        """How many pages have been read from the file."""
        return self.shape[ppd.READS]

    fetch = paging.fetch

    def lookup(self, word: str) -> int:
        """0 unless `word`, in capitals, is listed; then LISTED, with EVERYDAY or OFFENSIVE."""
        if not 0 < len(word) <= self.longest or word.encode().strip(self._letters):
            return 0
        mark = paging.descend(self, self.codes(word) if self.own else word.encode(), len(word))
        if mark == ppd.DAMAGED:
            raise self.damaged()
        return MARKS[mark]

    def spells(self, text: str) -> bool:
        """Whether it has only letters of this alphabet."""
        return not text.encode().strip(self._letters)

    def codes(self, word: str) -> bytes:
        """A byte for each letter, as the searches take it: 65 for A, and on through `alphabet`."""
        for index in range(len(self.own)):
            word = word.replace(self.own[index], chr(AFTER_Z + index))
        return word.encode()

    def word(self, codes: memoryview) -> str:
        """The reverse of `codes`."""
        word = str(codes, "ascii")
        for index in range(len(self.own)):
            word = word.replace(chr(AFTER_Z + index), self.own[index])
        return word

    def beside(self, suffix: str) -> str:
        return self.path[: -len(".ppd")] + suffix

    def has_meanings(self) -> bool:
        try:
            return bool(os.stat(self.beside(MEANINGS)))
        except OSError:
            return False

    def companion(self, suffix: str) -> "IO[bytes] | None":
        """The file beside the image that ends in `suffix`, if any. It stays open until `close`."""
        if suffix not in self._companions:
            try:
                self._companions[suffix] = open(self.beside(suffix), "rb")
            except OSError:
                self._companions[suffix] = None
        return self._companions[suffix]

    def close(self) -> None:
        for file in [self._file] + list(self._companions.values()):
            if file:
                file.close()
        self._companions.clear()
        for slot in range(len(self._slots)):
            self.shape[ppd.TAGS + slot] = ppd.EMPTY
