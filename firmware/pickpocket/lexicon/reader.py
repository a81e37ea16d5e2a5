"""Read a dictionary image, in place or through a cache. docs/dictionary-format.md specifies it.

A search that walks the image itself, as the solver does, takes the lexicon's buffers as pointers
and calls `fetch` for a page that is missing; see paging.py. It must keep positions in the file,
never places in memory, across a `fetch` or between its slices.
"""

import os

from pickpocket.errors import PickpocketError
from pickpocket.lexicon import paging, ppd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from typing import IO

    from pickpocket.lexicon.opening import Image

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
    # For the searches, as ppd.py describes them:
    memory: "bytearray | memoryview"
    heads: memoryview
    tables: memoryview
    shape: "array[int]"
    seams: bytearray
    hints: bytearray
    slots: "list[memoryview]"
    seek: "Callable[[int], int]"
    read: "Callable[[memoryview], int]"

    def __init__(
        self,
        path: str,
        cache: bytearray,
        spare: "array[int] | None" = None,
        image: "Image | None" = None,
    ) -> None:
        from pickpocket.lexicon.opening import set_up  # so that a board need not keep it

        self.path = str(path)
        self._companions: dict[str, IO[bytes] | None] = {}
        self.file = set_up(self, cache, spare, image)  # None if it is read in place
        self._letters = self.alphabet.encode()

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
        for file in [self.file] + list(self._companions.values()):
            if file:
                file.close()
        self._companions.clear()
        for slot in range(len(self.slots)):
            self.shape[ppd.TAGS + slot] = ppd.EMPTY
