"""The data files that come with the firmware: fonts, texts and tables."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import IO, Any

_PATH = sys.modules["pickpocket"].__path__  # a string on MicroPython, and a list on CPython
_HOME = (_PATH if isinstance(_PATH, str) else _PATH[0]) + "/"
_START, _SIZE = 1, 6  # in what the pack's `stat` gives
_BLOCK = 4096

_mapped: "list[tuple[memoryview, array[int]]]" = []


def read_in_place(pack: "tuple[memoryview, array[int]] | None") -> None:
    """Told where the pack lies in mapped flash, as drivers/mapped_flash.py finds it."""
    if pack:
        _mapped.append(pack)


def load_asset(path: str) -> "bytes | memoryview":
    """It takes no heap if it lies in one block of mapped flash, which packing sees to."""
    for flash, runs in _mapped:
        found: tuple[Any, ...] = os.stat(_HOME + path)
        run = found[_START] // _BLOCK * 2  # or a later one, since no run is longer than a block
        while runs[run] <= found[_START]:
            run += 2
        start = runs[run + 1] - (runs[run] - found[_START])
        if start + found[_SIZE] <= runs[run + 1]:
            return flash[start : start + found[_SIZE]]
    with open_asset(path) as file:
        return file.read()


def open_asset(path: str) -> "IO[bytes]":
    return open(_HOME + path, "rb")


def list_assets(folder: str) -> "list[str]":
    """Empty if there is no such folder."""
    try:
        return sorted(os.listdir(_HOME + folder))
    except OSError:
        return []


def read_asset(path: str) -> bytes:
    """Empty if there is no such file or folder."""
    try:
        with open_asset(path) as file:
            return file.read()
    except OSError:
        return b""


def language_file(language: str, name: str) -> bytes:
    return read_asset("languages/" + language + "/" + name)
