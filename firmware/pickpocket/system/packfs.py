"""The pack, one file that holds all the code, fonts and texts, as a read-only file system.

This module is flashed beside the pack as /pickpocket.mpy, so it is the package itself there:
importing it mounts the pack and points the package's path at it. So on a board the package has
none of the names of its __init__.py. The index stays in flash.
A file opens only as "rb", and offers only what is below. docs/flashing.md gives the format.
"""

import io
from binascii import crc32
from struct import unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_ctrl_c = False  # whether one is still to be raised


class _File(io.IOBase):
    def __init__(self, start: int, size: int) -> None:
        self._start = self._at = start
        self._end = start + size

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = (self._start, self._at, self._end)[whence] + offset
        return self._at - self._start

    def readinto(self, buffer: bytearray) -> int:
        _pack.seek(self._at)
        count = _pack.readinto(memoryview(buffer)[: max(0, self._end - self._at)])
        self._at += count
        return count

    def read(self) -> bytes:
        _pack.seek(self._at)
        count, self._at = max(0, self._end - self._at), self._end
        return _pack.read(count)

    def __iter__(self) -> "Iterator[bytes]":
        return io.BytesIO(self.read())

    def ioctl(self, request: int, *others: object) -> int:
        """Answers 11, an import's question for a buffer's size. There is nothing to close."""
        return 240 if request == 11 else 0

    def __enter__(self) -> "_File":
        return self

    close = __exit__ = ioctl  # type: ignore[assignment]


# The module itself is the file system, which takes less heap than an object would.
def mount(*options: object) -> None:
    pass


umount = mount


def stat(path: str) -> "tuple[int, ...]":
    """The second field, an inode's number elsewhere, is where the file starts."""
    global _ctrl_c
    try:
        if path.endswith(".py"):  # which every import asks for first
            raise OSError(2)
        key = slot = crc32(path.encode())
        while not _ctrl_c:
            slot %= _slots
            _pack.seek(8 + 14 * slot)
            found, mode, start, size = unpack("<IHII", _pack.read(14))
            if not mode:
                raise OSError(2)
            if found == key:
                return mode, start, 0, 0, 0, 0, size, 0, 0, 0
            slot += 1
    except KeyboardInterrupt:
        _ctrl_c = True
    # An import takes any exception for a missing file. So it is told of a file, too large to be
    # read in place, and meets the Ctrl-C when it opens that.
    return 0, 0, 0, 0, 0, 0, 1 << 24, 0, 0, 0


def open(path: str, mode: str) -> "Any":
    global _ctrl_c
    if mode != "rb":
        raise OSError(30)
    found = stat(path)
    if _ctrl_c:
        _ctrl_c = False
        raise KeyboardInterrupt
    if found[0] & 1:  # a compressed module, which an import reads to its end before anything else
        _pack.seek(found[1])
        return __import__("deflate").DeflateIO(_pack)
    return _File(found[1], found[6])


def ilistdir(path: str) -> "Iterator[tuple[str]]":
    return zip(open(path, "rb").read().decode().split())


if __name__ == "pickpocket":
    # While an update is unfinished, a second, small pack stands in for the game and says so.
    for __path__ in ("/pickpocket.wait", "/pickpocket.pack"):
        try:
            _pack = io.open(__path__, "rb")  # noqa: UP020
            break
        except OSError:
            pass
    else:
        raise ImportError(__path__)
    if _pack.read(6) not in (b"\x89PPK\1\0", b"\x89PPK\2\0"):
        raise ImportError(__path__)
    _slots = unpack("<H", _pack.read(2))[0]
    __path__ = "/p"  # short, since every module's path stays on the heap
    __import__("vfs").mount(__import__(__name__), __path__)
