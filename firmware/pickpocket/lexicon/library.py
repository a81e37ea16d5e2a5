"""A board's dictionaries, of which one is open at a time, and the memory that it needs."""

from array import array

from pickpocket.lexicon.reader import Lexicon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TABLE_ENTRIES = 5632  # as many as any bundled dictionary has


class Library:
    """`paths` maps a name, such as "en", to an image. Make it early: it sets its buffers aside."""

    def __init__(self, paths: "dict[str, str]", cache_size: int, locate: "Any" = None) -> None:
        self.paths = paths
        self._cache = bytearray(cache_size)
        self._tables = array("H", range(_TABLE_ENTRIES))
        self._open: Lexicon | None = None

    def prepare(self, name: str, budget: int) -> bool:
        """Do `budget` microseconds of what opening `name` takes. True while there is more."""
        return False

    def open(self, name: str) -> Lexicon:
        """Raises KeyError or OSError if it is missing, and ImageError if it cannot be used."""
        path = self.paths[name]
        if self._open and self._open.path != path:
            self._open.close()
            self._open = None
        if not self._open:
            self._open = Lexicon(path, self._cache, self._tables)
        return self._open
