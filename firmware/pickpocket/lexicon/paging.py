"""The reader's viper code, kept apart because a file that holds any stays in RAM whole."""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What the reader's `shape` holds. Viper folds only a module's own constants, so others repeat them.
_SIZE = const(0)  # of the body
_SHIFT = const(1)  # a position >> this is its page
_STRIDE = const(2)  # from one slot of the cache to the next
_CODES = const(3)
_POPULAR = const(4)
_LONGEST = const(5)
_START = const(6)  # of the body in the file
_SLOTS = const(7)
_OLDEST = const(8)
_READS = const(9)
_TAGS = const(10)  # by slot: the page that it holds
_EMPTY = const(1 << 24)


@micropython.viper
def fetch(image: object, page: int) -> int:
    """Read a page over the cache's oldest. Return its slot, or -1 if the file has shrunk."""
    lexicon: Any = image
    shape = ptr32(lexicon.shape)
    slot = shape[_OLDEST]
    shape[_OLDEST] = slot + 1 if slot + 1 < shape[_SLOTS] else 0
    shape[_TAGS + slot] = _EMPTY
    position = page << shape[_SHIFT]
    lexicon._seek(shape[_START] + position)
    count = int(lexicon._read(lexicon._slots[slot]))
    if count < shape[_STRIDE] and count < shape[_SIZE] - position:
        return -1
    shape[_TAGS + slot] = page
    shape[_READS] = (shape[_READS] + 1) & 0xFFFFFFF
    hints = ptr8(lexicon.hints)
    hints[page & 511] = slot
    return slot


@micropython.viper
def descend(image: object, word: object, length: int) -> int:
    """The word's marks, 0 if it is not listed, or -1 if the image is damaged."""
    lexicon: Any = image
    letters = ptr8(word)
    cache = ptr8(lexicon.cache)
    tables = ptr16(lexicon.tables)
    hints = ptr8(lexicon.hints)
    shape = ptr32(lexicon.shape)
    size = shape[_SIZE]
    shift = shape[_SHIFT]
    position = head = done = 0
    while position < size:
        page = position >> shift
        at = hints[page & 511]
        if shape[_TAGS + at] != page:
            at = int(lexicon.fetch(page))
            if at < 0:
                break
        at = at * shape[_STRIDE] + position - (page << shift)
        code = head >> 12 << 8 | cache[at]
        head = tables[code]
        width = head >> 5 & 3
        position += width + 1
        letter = head & 31
        if letter + 64 == letters[done]:
            done += 1
            if done == length:
                mark = head >> 7 & 3
                return mark * 2 - 1 if mark else 0
        elif letter + 64 > letters[done]:
            return 0
        elif head >= 4096:
            continue
        elif letter:  # the last arc, and not a jump
            return 0
        number = tables[shape[_CODES] + code]
        if width > 1:
            number <<= 16
        while width:
            number += cache[at + width] << (8 * width - 8)
            width -= 1
        if head & 1024:
            if number < 0 or number >= shape[_POPULAR]:
                break
            number = tables[2 * shape[_CODES] + number]
        if head & 512:
            number = size - position - number
        elif number == 0:
            return 0
        if number <= 0 or number > size - position:
            break
        position = size - number
        head = 0
    return -1
