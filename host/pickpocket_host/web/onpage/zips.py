"""As much of the zip format as a backup needs. MicroPython has no `zipfile`."""

import io
import struct
import sys
from binascii import crc32

if sys.implementation.name == "micropython":
    from deflate import RAW, DeflateIO
else:
    import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

LARGEST = 32 << 20  # bytes, unpacked
_LOCAL, _LISTED, _END = b"PK\3\4", b"PK\1\2", b"PK\5\6"
# What a member's two headers share: the version needed, flags, method, time, date, CRC, both
# sizes, and the lengths of its name and its extras.
_SHARED = "<HHHHHIIIHH"
_LOCAL_SIZE, _LISTED_SIZE = 30, 46
_VERSION = 20
_ENCRYPTED, _UTF8 = 1, 0x800
_STORED, _DEFLATED = 0, 8
_WINDOW_BITS = 15


class Unsupported(Exception):
    """A sound zip, but encrypted, too large or packed by a rare method."""


def zipped(members: "Sequence[tuple[str, bytes]]", calendar: "Sequence[int]") -> bytes:
    """`calendar` is as an RTC gives it."""
    year, month, day, _, hour, minute = calendar[:6]
    stamp = hour << 11 | minute << 5, min(max(year - 1980, 0), 127) << 9 | month << 5 | day
    body, listing = io.BytesIO(), io.BytesIO()
    for text, data in members:
        name = text.encode()
        fields = (_VERSION, _UTF8, _STORED) + stamp + (crc32(data), len(data), len(data), len(name))
        shared = struct.pack(_SHARED, *(fields + (0,)))
        place = struct.pack("<HHHII", 0, 0, 0, 0, body.tell())
        listing.write(_LISTED + struct.pack("<H", _VERSION) + shared + place + name)
        body.write(_LOCAL + shared + name + data)
    count = len(members)
    end = struct.pack("<HHHHIIH", 0, 0, count, count, listing.tell(), body.tell(), 0)
    return body.getvalue() + listing.getvalue() + _END + end


def _inflated(packed: bytes, size: int) -> bytes:
    if sys.implementation.name == "micropython":
        return bytes(DeflateIO(io.BytesIO(packed), RAW, _WINDOW_BITS).read(size))
    else:
        return zlib.decompressobj(-_WINDOW_BITS).decompress(packed, size + 1)


def unzipped(data: bytes) -> "dict[str, bytes]":
    """Every file, checked. Damage raises one of many errors."""
    end = data.rindex(_END)
    count, length, at = struct.unpack_from("<HII", data, end + 10)
    members: dict[str, bytes] = {}
    room, listing_end = LARGEST, at + length
    while at < listing_end:
        fields = struct.unpack_from(_SHARED + "HHHII", data, at + 6)
        _, flags, method, _, _, crc, packed, size, named, extras, comment, _, _, _, start = fields
        name = data[at + _LISTED_SIZE : at + _LISTED_SIZE + named]
        own_named, own_extras = struct.unpack_from("<HH", data, start + _LOCAL_SIZE - 4)
        marks = data[at : at + 4], data[start : start + 4]
        start += _LOCAL_SIZE
        if marks != (_LISTED, _LOCAL) or data[start : start + own_named] != name:
            raise ValueError
        room -= size
        if flags & _ENCRYPTED or method not in (_STORED, _DEFLATED) or room < 0:
            raise Unsupported
        start += own_named + own_extras
        content = data[start : start + packed]
        if method == _DEFLATED and size:
            content = _inflated(content, size)
        content = content if size else b""
        if len(content) != size or crc32(content) != crc:
            raise ValueError
        members[name.decode().replace("\\", "/")] = content
        at += _LISTED_SIZE + named + extras + comment
    if len(members) != count:
        raise ValueError
    return {name: content for name, content in members.items() if not name.endswith("/")}
