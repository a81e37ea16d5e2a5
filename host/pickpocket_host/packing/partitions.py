"""The partition table in an ESP32's image, and where MicroPython puts its files by it."""

import hashlib
import struct
from dataclasses import dataclass

from pickpocket_host.boards.mcus import BLOCK, MB

TABLE_AT = 0x8000
ENTRY_MAGIC = b"\xaa\x50"
_CHECKSUM_MAGIC = b"\xeb\xeb"
_TABLE_SIZE = 0xC00
_ENTRY = struct.Struct("<2sBxII16s4x")
_DATA = 1


@dataclass(frozen=True)
class _Partition:
    label: bytes
    holds_data: bool
    start: int
    end: int


def _table(image: bytes) -> list[_Partition]:
    partitions = []
    for at in range(TABLE_AT, TABLE_AT + _TABLE_SIZE, _ENTRY.size):
        magic, kind, start, size, label = _ENTRY.unpack_from(image, at)
        if magic == _CHECKSUM_MAGIC:
            checksum = hashlib.md5(image[TABLE_AT:at], usedforsecurity=False).digest()
            if not image.endswith(checksum, 0, at + _ENTRY.size):
                raise ValueError("has a damaged partition table")
        if magic != ENTRY_MAGIC:
            break
        partitions.append(_Partition(label.partition(b"\0")[0], kind == _DATA, start, start + size))
    return partitions


def files_place(image: bytes, flash_size: int) -> tuple[int, int]:
    """The address and size of the littlefs. Raises ValueError with the cause.

    MicroPython takes the partition called vfs, else one called ffat, which is for FAT. With
    neither, as in the official builds, it takes the flash from the last partition's end onwards.
    """
    partitions = _table(image)
    data = {partition.label: partition for partition in partitions if partition.holds_data}
    last = max(partition.end for partition in partitions)
    if b"vfs" in data:
        start, end = data[b"vfs"].start, data[b"vfs"].end
    elif b"ffat" in data:
        raise ValueError("keeps its files on FAT, not littlefs")
    else:
        start, end = last, flash_size
    if last > flash_size or start >= end:
        raise ValueError(f"is laid out for more than the board's {flash_size // MB} MB of flash")
    if start % BLOCK or end % BLOCK:
        raise ValueError("has a damaged partition table")
    if image[start:end].strip(b"\xff"):
        raise ValueError("already holds something where the files would go")
    return start, end - start


def with_files(image: bytes, address: int, files: bytes) -> bytes:
    """One file for address 0. Its erased blocks are kept, so that no old file shows through."""
    return image[:address].ljust(address, b"\xff") + files + image[address + len(files) :]
