"""Sent to a board's REPL, where the host then calls these functions. It is never stored there."""

import gc
import os
import sys
from binascii import a2b_base64, b2a_base64, hexlify
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def facts() -> "tuple[str, str, int, int, bool]":
    gc.collect()
    free = gc.mem_free()  # type: ignore[attr-defined]
    name, mpy = os.uname(), getattr(sys.implementation, "_mpy", 0)
    return name.machine, name.release, mpy, free, name.version.endswith("(virtual)")


def settle() -> None:
    """After a power cut in mid-rename, littlefs leaves a file out of listings until it is
    next asked to write. A write that fails is enough, and changes nothing on a sound disk."""
    try:
        os.remove("/pickpocket.none")
    except OSError:
        pass


def room() -> "tuple[int, int]":
    """The file system's bytes: in all, and free as statvfs has it, which can be below zero."""
    size, _, total, free = os.statvfs("/")[:4]
    return size * total, size * (free - (1 << 32) if free > total else free)


def listing(folder: str) -> "dict[str, int | None]":
    """Every file's size by its path, -1 for every folder, and None for what is corrupt."""
    found: dict[str, int | None] = {}
    for entry in os.ilistdir(folder or "/"):  # type: ignore[attr-defined]
        path = folder + "/" + entry[0]
        try:
            if not entry[1] & 0x4000:
                found[path] = os.stat(path)[6]
            elif folder or len(entry) > 3:  # not a card or other file system that is mounted there
                found[path] = -1
                found.update(listing(path))
        except OSError as error:
            if error.errno != 84:  # LFS_ERR_CORRUPT
                raise
            found[path] = None
    return found


def digest(path: str) -> str:
    hasher, view = sha256(), memoryview(bytearray(2048))
    with open(path, "rb") as file:
        while count := file.readinto(view):
            hasher.update(view[:count])
    return hexlify(hasher.digest()).decode()


def fetch(path: str, at: int, count: int) -> bytes:
    with open(path, "rb") as file:
        file.seek(at)
        return b2a_base64(file.read(count))


_open: "list[Any]" = []


def begin(path: str) -> None:
    _open.append(open(path, "wb"))


def more(text: bytes) -> None:
    _open[-1].write(a2b_base64(text))


def finish() -> None:
    _open.pop().close()


def clock(fields: "tuple[int, ...] | None") -> "tuple[int, ...]":
    import machine

    if fields:
        machine.RTC().datetime(fields)
    return tuple(machine.RTC().datetime())
