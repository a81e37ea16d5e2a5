"""A board's dictionaries, of which one is open at a time, and the memory that it needs."""

import sys
from array import array

from pickpocket.lexicon.reader import Lexicon

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lexicon.opening import Image, Locate

EDITION = const(3)  # of the bundled dictionaries: it rises when their words or marks change
_TABLE_ENTRIES = const(5632)  # as many as any bundled dictionary has


def meaning_of(lexicon: Lexicon, word: str) -> str:
    """Empty if it has none, or the heap has no room. It loads code, so ask for it in a job."""
    try:
        from pickpocket.lexicon.meanings import meaning

        return meaning(lexicon, word)
    except MemoryError:
        return ""


class Library:
    """`paths` maps a name, such as "en", to an image.

    With `locate`, images are read in place, and a cache is made only for one that cannot be.
    Without it, make the library early: it sets its buffers aside.
    """

    def __init__(
        self, paths: "dict[str, str]", cache_size: int, locate: "Locate | None" = None
    ) -> None:
        self.paths = paths
        self._cache_size = cache_size
        self._locate = locate
        self._cache = bytearray(0 if locate else cache_size)
        self._tables = None if locate else array("H", range(_TABLE_ENTRIES))
        self._open: Lexicon | None = None
        self._next: Image | None = None  # the one being prepared
        self._faulty = ""  # the last path that could not be

    def prepare(self, name: str, budget: int) -> bool:
        """Do `budget` microseconds of what opening `name` takes. True while there is more.

        It leaves the open dictionary alone, and any fault for `open` to report.
        """
        from pickpocket.lexicon.opening import Image

        path = self.paths.get(name)
        if not path or path == self._faulty or (self._open and self._open.path == path):
            return False
        try:
            if self._next and self._next.path == path:
                return self._next.check(budget)
            self.abandon()
            self._next = Image(path, self._locate)
        except Exception:
            self.abandon()
            self._faulty = path
            return False
        return True

    def open(self, name: str) -> Lexicon:
        """Raises KeyError or OSError if it is missing, and ImageError if it cannot be used."""
        from pickpocket.lexicon.opening import Image

        path = self.paths[name]
        if self._open and self._open.path == path:
            return self._open
        self._close_open()
        try:
            if not (self._next and self._next.path == path):
                self.abandon()
                self._next = Image(path, self._locate)
            self._next.finish()
            if not (self._next.place or self._cache):
                self._cache = bytearray(self._cache_size)
            self._open = Lexicon(path, self._cache, self._tables, self._next)
            self._next = None
        finally:
            self.abandon()
        return self._open

    def close(self) -> None:
        self._close_open()
        self.abandon()

    def _close_open(self) -> None:
        if self._open:
            self._open.close()
            self._open = None

    def abandon(self) -> None:
        """Give up what was being prepared, which must be done once its code has been dropped."""
        if self._next:
            self._next.file.close()
            self._next = None
