"""Where a file lies in an RP2's flash, which the chip maps into memory.

littlefs keeps a file in a chain of blocks. Each block but the first begins with pointers to earlier
ones, the nearest first, so the last block leads to them all.
"""

import errno
from array import array
from struct import unpack_from

try:
    import vfs
    from rp2 import Flash  # type: ignore[import-not-found, unused-ignore]
except ImportError:
    Flash = None

_BLOCK = 4096
_PAGE = 256
_POINTER = 4
_FIRST_FREE_BLOCK = 2  # after the superblocks
_ERASE = 6  # a block device's request


class _WatchedFlash:
    """A block device that cannot be written, and notes the last block that was read."""

    def __init__(self) -> None:
        self.flash = Flash()
        self.last_block = 0

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self.last_block = block
        self.flash.readblocks(block, buffer, offset)

    def writeblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        raise OSError(errno.EPERM)

    def ioctl(self, request: int, argument: int) -> object:
        if request == _ERASE:
            raise OSError(errno.EPERM)
        return self.flash.ioctl(request, argument)


def locate(path: str) -> "tuple[memoryview, array[int]] | None":
    """The flash, and for each block of the file where it ends in the file and in the flash.

    None if anything is not as expected. The answer holds until the file is written or removed.
    """
    try:
        device = _WatchedFlash()
        memory = memoryview(device.flash)
        with vfs.VfsLfs2(device, progsize=_PAGE).open(path, "rb") as file:
            size = file.seek(-1, 2) + 1
            file.read(1)
        # A small file may lie in its folder's own block.
        runs = size >= _BLOCK and _runs(memory, size, device.last_block)
    except Exception:  # another chip, another file system, no such file, no memory
        return None
    return (memory, runs) if runs else None


def _runs(memory: memoryview, size: int, block: int) -> "array[int] | None":
    runs = array("i")
    end = number = 0
    while end < size:
        end += _BLOCK
        # Block n has a pointer for each power of two that divides n.
        power = number & -number
        while power:
            end -= _POINTER
            power >>= 1
        runs.append(end)
        runs.append(0)
        number += 1
    blocks = len(memory) // _BLOCK
    for at in range(len(runs) - 1, 0, -2):
        if not _FIRST_FREE_BLOCK <= block < blocks:
            return None
        runs[at] = (block + 1) * _BLOCK
        block = unpack_from("<I", memory, block * _BLOCK)[0]
    runs[-1] -= end - size
    runs[-2] = size
    return runs
