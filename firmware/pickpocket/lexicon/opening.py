"""Opening a dictionary image: checking it, and finding its parts in mapped flash or a cache."""

import struct
from array import array
from binascii import crc32

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import paging, ppd
from pickpocket.lexicon.alphabet import ALPHABET, OWN_LETTERS
from pickpocket.lexicon.reader import (
    CHECKED_FROM,
    HEADER,
    HEADER_SIZE,
    MAGIC,
    MAX_LETTERS,
    MAX_WORDS,
    OWN_FIELDS,
    OWN_SIZE,
    VERSION,
    ImageError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO

    from pickpocket.lexicon.reader import Lexicon

    # Memory that holds a file in runs, and where each ends in the file and in that memory.
    # A run has 16 to 4,096 bytes, or fewer if it is the last, and starts at an even place in both.
    Place = tuple[memoryview, array[int]]
    Locate = Callable[[str], Place | None]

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
        self.contents = language.decode(), words, longest, cut
        self.frequencies = frequencies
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


def set_up(
    lexicon: "Lexicon", cache: bytearray, spare: "array[int] | None", image: "Image | None"
) -> "IO[bytes] | None":
    """Give a new lexicon its fields. Returns its file, unless it has no more need of that."""
    if not image:
        if len(cache) < _LEAST_CACHE:
            raise PickpocketError("a cache needs 4 KB or more, not %d bytes" % len(cache))
        try:
            image = Image(lexicon.path)
        except OSError as error:
            raise PickpocketError("%s: %s" % (lexicon.path, error.args[-1]))
    lexicon.language, lexicon.words, lexicon.longest, lexicon.complete_to = image.contents
    lexicon.frequencies = image.frequencies
    lexicon.own, lexicon.alphabet = image.own, ALPHABET + image.own
    lexicon.slots = []
    try:
        image.finish()
        codes, popular, lexicon.start, size = image.layout
        shape = [size, lexicon.start, lexicon.longest, popular]
        shape += _map_tables(lexicon, image) or _read_tables(lexicon, image, spare)
        if paging.highest(lexicon.heads, codes) >> ppd.NEXT_SHIFT >= codes >> ppd.TABLE_SHIFT:
            raise lexicon.damaged()
        lexicon.seams = image.seams
        if image.place:
            lexicon.memory, runs = image.place
            lexicon.hints = bytearray()
            lexicon.shape = array("i", shape + [0] * (ppd.RUNS - len(shape))) + runs
            image.file.close()
            return None
        lexicon.shape = array("i", shape + _divide(lexicon, cache, size))
        lexicon.seek, lexicon.read = image.file.seek, image.file.readinto
        return image.file
    except BaseException:
        image.file.close()
        raise


def _map_tables(lexicon: "Lexicon", image: Image) -> "list[int]":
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
    lexicon.heads = memory[first : first + 2 * codes]
    lexicon.tables = memory
    return bases + addresses


def _read_tables(lexicon: "Lexicon", image: Image, spare: "array[int] | None") -> "list[int]":
    codes, popular = image.layout[:2]
    count = 2 * codes + popular
    if spare and len(spare) >= count:
        lexicon.tables = memoryview(spare)[:count]
    else:
        lexicon.tables = memoryview(bytearray(2 * count))
    lexicon.heads = lexicon.tables
    image.file.seek(HEADER_SIZE)
    image.file.readinto(lexicon.tables)
    return [codes, codes, 0, popular, 2 * codes, 0]


def _divide(lexicon: "Lexicon", cache: bytearray, size: int) -> "list[int]":
    """Make slots of the cache, and return the rest of `shape`.

    A slot holds a page and three bytes more, so an arc that starts in it ends in it.
    A cache with room for the whole file holds it as a single page.
    """
    lexicon.memory, view = cache, memoryview(cache)
    shift, stride = _PAGE_SHIFT, size + ppd.OVERHANG
    if stride <= len(cache):
        shift, slots = _LARGEST_SHIFT, 1
    else:
        while len(cache) >> shift > _MOST_SLOTS:
            shift += 1
        stride = (1 << shift) + ppd.OVERHANG
        slots = len(cache) // stride
    lexicon.hints = bytearray(ppd.HINT + 1)
    lexicon.slots = [view[at : at + stride] for at in range(0, slots * stride, stride)]
    return [shift, stride, slots, 0, 0] + [ppd.EMPTY] * slots
