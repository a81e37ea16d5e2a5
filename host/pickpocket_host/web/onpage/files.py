"""What a board has in its flash beside the firmware: the saves, and the dictionaries."""

import errno
import io
import os

from pickpocket.lexicon.library import Library
from pickpocket.lexicon.reader import ImageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO, Any

SAVES = "/saves/"
WORDS = "/words"
FETCHED = "/fetched"  # where the page puts the site's files of words
_IMAGE = ".ppd"
_FILE = 0x8000
_CACHE_BYTES = 1 << 20  # any bundled image fits whole


class Saves:
    """The folder of saves among `files`, which are by path. The page stores what has `changed`."""

    rewrites = False

    def __init__(self, files: "dict[str, bytes]") -> None:
        self.files = files
        self.changed: set[str] = set()

    def names(self) -> "list[str]":
        return sorted(path[len(SAVES) :] for path in self.files if path.startswith(SAVES))

    def _read(self, name: str) -> bytes:
        if SAVES + name not in self.files:
            raise OSError(errno.ENOENT)
        return self.files[SAVES + name]

    def open(self, name: str) -> "IO[bytes]":
        return io.BytesIO(self._read(name))

    def write(self, name: str, parts: "Iterable[bytes]") -> None:
        self.rewrite(name, b"".join(parts))

    def rewrite(self, name: str, data: bytes) -> None:
        self.files[SAVES + name] = data
        self.changed.add(SAVES + name)

    def rename(self, old: str, new: str) -> None:
        data = self._read(old)
        self.remove(old)
        self.rewrite(new, data)

    def remove(self, name: str) -> None:
        self._read(name)
        del self.files[SAVES + name]
        self.changed.add(SAVES + name)


class WordFiles:
    """A file system for WORDS: a backup's own dictionaries, and then what the site has."""

    def __init__(self, offered: "list[str]", own: "dict[str, bytes]") -> None:
        self._offered = offered
        self.wanted = ""  # a file that was taken for missing, since it is yet to be fetched
        start = len(WORDS) + 1
        self._own = {path[start:]: own[path] for path in own if path.startswith(WORDS + "/")}

    def dictionaries(self) -> "dict[str, str]":
        names = [name for name in self._offered + list(self._own) if name.endswith(_IMAGE)]
        return {name[: -len(_IMAGE)]: WORDS + "/" + name for name in names if "/" not in name}

    def lacks(self, name: str) -> bool:
        return name in self._offered and name not in self._own and name not in os.listdir(FETCHED)

    def mount(self, *options: object) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        """It tells only whether the file is to be had."""
        if path.lstrip("/") not in self._offered + list(self._own):
            raise OSError(errno.ENOENT)
        return (_FILE,) + (0,) * 9

    def open(self, path: str, mode: str) -> "IO[bytes]":
        name = path.lstrip("/")
        if name in self._own:
            return io.BytesIO(self._own[name])
        if self.lacks(name):
            self.wanted = name
        return open(FETCHED + "/" + name, "rb")


class PageLibrary(Library):
    def __init__(self, words: WordFiles) -> None:
        super().__init__(words.dictionaries(), _CACHE_BYTES)
        self._words = words
        self.asked_for = ""  # the dictionary that was last opened, or would have been
        self._ahead = ""

    def open_ahead(self, name: str) -> None:
        """While no game is open, so that the next need not wait. That one tells of any fault."""
        if name != self._ahead and not self._words.lacks(name + _IMAGE):
            self._ahead = name
            try:
                super().open(name)
            except (ImageError, KeyError, OSError):
                pass

    def prepare(self, name: str, budget: int) -> bool:
        return False  # checking an image takes a browser a few milliseconds

    def open(self, name: str) -> "Any":
        """None for one that is yet to be fetched. The page's app starts no game with that."""
        self.asked_for = name
        return None if self._words.lacks(name + _IMAGE) else super().open(name)
