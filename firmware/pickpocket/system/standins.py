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


def check_plain(state: object) -> None:
    """A board has no time for this check, so it is made here, where every screen is tested."""
    if isinstance(state, tuple):
        for part in state:
            check_plain(part)
    elif not (state is None or isinstance(state, (int, str, bytes))):
        raise TypeError(f"a {type(state).__name__} can change, so it cannot be an area's state")


def ptr8(buffer: object) -> Pointer:
    if isinstance(buffer, (bytes, bytearray)):
        return cast(Pointer, buffer)
    return cast(Pointer, memoryview(cast(bytes, buffer)).cast("B"))


def ptr16(buffer: object) -> Pointer:
    return cast(Pointer, memoryview(cast(bytes, buffer)).cast("B").cast("H"))


def ptr32(buffer: object) -> Pointer:
    """Keep stored values under 2**31: a wider load is signed on 32-bit ports only."""
    return cast(Pointer, memoryview(cast(bytes, buffer)).cast("B").cast("I"))
