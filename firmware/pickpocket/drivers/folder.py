"""A folder of the board's file system."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO


class Folder:
    """littlefs shows nothing of a write until it is flushed, and then all of it."""

    def __init__(self, path: str, on_littlefs: bool = False) -> None:
        self._prefix = path + "/"
        self.rewrites = on_littlefs
        self._held: IO[bytes] | None = None  # the file last rewritten: opening takes milliseconds
        self._held_name = ""
        try:
            os.mkdir(path)
        except OSError:
            pass  # it is there already, or the first save will report why not

    def names(self) -> "list[str]":
        return sorted(os.listdir(self._prefix[:-1]))

    def open(self, name: str) -> "IO[bytes]":
        return open(self._prefix + name, "rb")

    def write(self, name: str, parts: "Iterable[bytes]") -> None:
        with open(self._prefix + name, "wb") as file:
            for part in parts:
                file.write(part)

    def rewrite(self, name: str, data: bytes) -> None:
        if self._held is None or name != self._held_name:
            self._let_go(self._held_name)
            self._held, self._held_name = open(self._prefix + name, "r+b"), name
        self._held.seek(0)
        self._held.write(data)
        self._held.flush()

    def _let_go(self, name: str) -> None:
        if self._held is not None and name == self._held_name:
            file, self._held = self._held, None
            file.close()

    def rename(self, old: str, new: str) -> None:
        self._let_go(old)
        self._let_go(new)
        # Only CPython has `replace`, and on Windows only `replace` may overwrite.
        getattr(os, "replace", os.rename)(self._prefix + old, self._prefix + new)

    def remove(self, name: str) -> None:
        self._let_go(name)
        os.remove(self._prefix + name)
