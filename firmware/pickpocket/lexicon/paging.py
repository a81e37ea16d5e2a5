"""The reader's viper code, kept apart because a file that holds any stays in RAM whole.

A position is a place in the file. Its item is in the lexicon's `memory`: a cache of pages, or the
flash itself, in runs. An item that might straddle two runs is read from the copy in `seams`.
"""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What the reader's `shape` holds. Viper folds only a module's own constants, so others repeat them.
_SIZE = const(0)  # of the file
_START = const(1)  # of the body
_LONGEST = const(2)
_POPULAR = const(3)  # how many such nodes there are
# The codes' bases and the popular nodes' addresses may each lie in two pieces of `tables`.
# Three numbers tell where: the entries in the first piece, its start, and the second's start.
_BASES = const(4)
_ADDRESSES = const(7)
_SHIFT = const(10)  # a position >> this is its page; 0 if the image is read in place
_STRIDE = const(11)  # from one slot of the cache to the next
_SLOTS = const(12)
_OLDEST = const(13)
_READS = const(14)
_TAGS = const(15)  # by slot: the page that it holds
_RUNS = const(15)  # or else, by twice a run's number: its end in the file, then in memory
_EMPTY = const(1 << 24)


@micropython.viper
def highest(entries: object, count: int) -> int:
    """The highest of so many 16-bit entries."""
    numbers = ptr16(entries)
    most = 0
    for at in range(count):
        if numbers[at] > most:
            most = numbers[at]
    return most


@micropython.viper
def fetch(image: object, page: int) -> int:
    """Read a page over the cache's oldest. Return its slot, or -1 if the file has shrunk."""
    lexicon: Any = image
    shape = ptr32(lexicon.shape)
    slot = shape[_OLDEST]
    shape[_OLDEST] = slot + 1 if slot + 1 < shape[_SLOTS] else 0
    shape[_TAGS + slot] = _EMPTY
    position = page << shape[_SHIFT]
    lexicon._seek(position)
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
    memory = ptr8(lexicon.memory)
    heads = ptr16(lexicon.heads)
    tables = ptr16(lexicon.tables)
    shape = ptr32(lexicon.shape)
    size = shape[_SIZE]
    shift = shape[_SHIFT]
    hints = seams = ptr8(lexicon.hints if shift else lexicon.seams)
    position = shape[_START]
    head = done = 0
    while position < size:
        items = memory
        if shift:
            page = position >> shift
            at = hints[page & 511]
            if shape[_TAGS + at] != page:
                at = int(lexicon.fetch(page))
                if at < 0:
                    break
            at = at * shape[_STRIDE] + position - (page << shift)
        else:
            run = position >> 12 << 1
            while shape[_RUNS + run] <= position:
                run += 2
            at = position - shape[_RUNS + run]
            if at + 3 < 0:
                at += shape[_RUNS + 1 + run]
            else:
                items = seams
                at += 3 * run + 3
        code = head >> 12 << 8 | items[at]
        head = heads[code]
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
        split = shape[_BASES]
        number = tables[code + (shape[_BASES + 1] if code < split else shape[_BASES + 2] - split)]
        if width > 1:
            number <<= 16
        while width:
            number += items[at + width] << (8 * width - 8)
            width -= 1
        if head & 1024:
            if number < 0 or number >= shape[_POPULAR]:
                break
            split = shape[_ADDRESSES]
            number += shape[_ADDRESSES + 1] if number < split else shape[_ADDRESSES + 2] - split
            number = tables[number]
        if head & 512:
            number = size - position - number
        elif number == 0:
            return 0
        if number <= 0 or number > size - position:
            break
        position = size - number
        head = 0
    return -1
