"""Viper's pointers, where there is no viper. Like its own, they are not checked."""

from uctypes import ARRAY, UINT8, UINT16, UINT32, addressof, struct

_ENDLESS = 1 << 26
_BYTES = (ARRAY, UINT8 | _ENDLESS)
_HALFWORDS = (ARRAY, UINT16 | _ENDLESS)
_WORDS = (ARRAY, UINT32 | _ENDLESS)


def ptr8(buffer: object) -> object:
    return struct(addressof(buffer), _BYTES)


def ptr16(buffer: object) -> object:
    return struct(addressof(buffer), _HALFWORDS)


def ptr32(buffer: object) -> object:
    return struct(addressof(buffer), _WORDS)
