"""A folder of the board's file system."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO


class Folder:
    def __init__(self, path: str) -> None:
        self._prefix = path + "/"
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

    def rename(self, old: str, new: str) -> None:
        # Only CPython has `replace`, and on Windows only `replace` may overwrite.
        getattr(os, "replace", os.rename)(self._prefix + old, self._prefix + new)

    def remove(self, name: str) -> None:
        os.remove(self._prefix + name)
