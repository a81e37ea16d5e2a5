"""Turning text into glyph codes, measuring it and breaking it into lines, with no allocation.

A text is first spelled into CODES, and the others then work on parts of that.
"""

import sys

from pickpocket.ui.records import FONT_ADVANCES, FONT_EXTRAS, FONT_EXTRAS_SIZE

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

LONGEST_TEXT = const(511)  # characters; the rest are dropped
CODES = bytearray(LONGEST_TEXT + 1)

NEWLINE = const(10)
SPACE = const(32)
_HYPHEN = const(45)
FIRST_EXTRA = const(127)  # the code of the first character that a font has beyond ASCII
_LEAD_BYTE = const(0xC0)  # of a character in UTF-8; those that follow it are lower, down to 0x80


@micropython.viper
def encode(encoded: object, font: object) -> int:
    """Spell UTF-8 by the extras of `font`, with a hyphen after it. Returns the count of codes."""
    text = ptr8(encoded)
    codes = ptr8(CODES)
    extras = ptr8(font)
    size = int(len(encoded))
    at = count = 0
    while at < size and count < LONGEST_TEXT:
        code = text[at]
        length = 1
        if code >= _LEAD_BYTE:
            while at + length < size and text[at + length] & _LEAD_BYTE == 0x80:
                length += 1
            code = 0
            number = FIRST_EXTRA
            for start in range(FONT_EXTRAS, FONT_EXTRAS + extras[FONT_EXTRAS_SIZE]):
                if extras[start] >= _LEAD_BYTE:
                    same = 0
                    while same < length and extras[start + same] == text[at + same]:
                        same += 1
                    if same == length:
                        code = number
                        break
                    number += 1
        codes[count] = code
        count += 1
        at += length
    codes[count] = _HYPHEN
    return count


@micropython.viper
def measure(face: object, start: int, end: int) -> int:
    font = ptr8(face.data)
    codes = ptr8(CODES)
    width = 0
    while start < end:
        width += font[FONT_ADVANCES + codes[start]]
        start += 1
    return width


@micropython.viper
def line_end(face: object, start: int, end: int, room: int) -> int:
    """Where the line from `start` ends: at a line break, or at the last space that fits.

    If its first word is too wide, the result is negative: minus the place to hyphenate it.
    """
    font = ptr8(face.data)
    codes = ptr8(CODES)
    space = 0
    cut = start + 1
    at = start
    while at < end and codes[at] != NEWLINE:
        if codes[at] == SPACE and at > start and codes[at - 1] != SPACE:
            space = at
        room -= font[FONT_ADVANCES + codes[at]]
        if room < 0:
            return space if space else 0 - cut
        at += 1
        if room >= font[FONT_ADVANCES + _HYPHEN]:
            cut = at
    return at


def line_start(at: int, end: int) -> int:
    """Where the next line starts after one that ended at `at`: past `end` if there is none."""
    if at == end or CODES[at] == NEWLINE:
        return at + 1
    while at < end and CODES[at] == SPACE:
        at += 1
    return at
