"""CPython's stand-ins for what MicroPython has built in. This module is never flashed.

Import it under `if sys.implementation.name != "micropython":`, never on ImportError: Blinka
installs a `micropython` module that has no `ptr8`. Unlike viper's, these pointers refuse an index
past the end and a value too wide, so the tests catch what would corrupt a board's memory.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Value = TypeVar("_Value")


class Pointer(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class micropython:
    @staticmethod
    def viper(function: _Function) -> _Function:
        return function


def const(value: _Value) -> _Value:
    return value


def ptr8(buffer: object) -> Pointer:
    if isinstance(buffer, bytes | bytearray):
        return cast(Pointer, buffer)
    return cast(Pointer, memoryview(cast(bytes, buffer)).cast("B"))


def ptr16(buffer: object) -> Pointer:
    return cast(Pointer, memoryview(cast(bytes, buffer)).cast("B").cast("H"))


def ptr32(buffer: object) -> Pointer:
    """Keep stored values under 2**31: a wider load is signed on 32-bit ports only."""
    return cast(Pointer, memoryview(cast(bytes, buffer)).cast("B").cast("I"))


class framebuf:
    """The part of MicroPython's `framebuf` that the firmware uses."""

    GS4_HMSB = 2

    class FrameBuffer:
        def __init__(self, buffer: bytearray, width: int, height: int, mode: int) -> None:
            if mode != framebuf.GS4_HMSB:
                raise ValueError("invalid format")
            self._buffer = buffer
            self._width = width
            self._height = height

        def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
            left, right = max(x, 0), min(x + width, self._width)
            if left >= right:
                return
            colour &= 15
            buffer, stride = self._buffer, (self._width + 1) // 2
            first, last = (left + 1) // 2, right // 2
            pairs = bytes([colour * 17]) * (last - first)
            for row in range(max(y, 0) * stride, min(y + height, self._height) * stride, stride):
                buffer[row + first : row + last] = pairs
                if left & 1:
                    buffer[row + first - 1] = buffer[row + first - 1] & 0xF0 | colour
                if right & 1:
                    buffer[row + last] = buffer[row + last] & 0x0F | colour << 4
