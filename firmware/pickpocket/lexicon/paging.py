"""The reader's viper code.

A position is a place in the file. Its item is in the lexicon's `memory`: a cache of pages, or the
flash itself, in runs. An item that might straddle two runs is read from the copy in `seams`.
`descend` is the plainest reading of an image. walk.py and sweep.py repeat its two long steps,
finding an item and following it, since they have no time for a call.
"""

import sys

from pickpocket.lexicon import ppd

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SMALL = 0xFFFFFFF  # a larger number could be a long integer, which would take heap to read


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
    """Read a page over the cache's oldest. Return its slot, or DAMAGED if the file has shrunk."""
    lexicon: Any = image
    shape = ptr32(lexicon.shape)
    slot = shape[ppd.OLDEST]
    shape[ppd.OLDEST] = slot + 1 if slot + 1 < shape[ppd.SLOTS] else 0
    shape[ppd.TAGS + slot] = ppd.EMPTY
    position = page << shape[ppd.PAGE_SHIFT]
    lexicon.seek(position)
    count = int(lexicon.read(lexicon.slots[slot]))
    if count < shape[ppd.STRIDE] and count < shape[ppd.SIZE] - position:
        return ppd.DAMAGED
    shape[ppd.TAGS + slot] = page
    shape[ppd.READS] = (shape[ppd.READS] + 1) & _SMALL
    hints = ptr8(lexicon.hints)
    hints[page & ppd.HINT] = slot
    return slot


@micropython.viper
def descend(image: object, word: object, length: int) -> int:
    """The word's stored mark, 0 if it is not listed, or DAMAGED."""
    lexicon: Any = image
    letters = ptr8(word)
    memory = ptr8(lexicon.memory)
    heads = ptr16(lexicon.heads)
    tables = ptr16(lexicon.tables)
    shape = ptr32(lexicon.shape)
    size = shape[ppd.SIZE]
    shift = shape[ppd.PAGE_SHIFT]
    hints = seams = ptr8(lexicon.hints if shift else lexicon.seams)
    position = shape[ppd.START]
    head = done = 0
    while position < size:
        items = memory
        if shift:
            page = position >> shift
            at = hints[page & ppd.HINT]
            if shape[ppd.TAGS + at] != page:
                at = int(lexicon.fetch(page))
                if at < 0:
                    break
            at = at * shape[ppd.STRIDE] + position - (page << shift)
        else:
            run = position >> ppd.RUN_SHIFT << 1
            while shape[ppd.RUNS + run] <= position:
                run += 2
            at = position - shape[ppd.RUNS + run]
            if at + ppd.OVERHANG < 0:
                at += shape[ppd.RUNS + 1 + run]
            else:
                items = seams
                at += (run + 1) * ppd.OVERHANG
        code = head >> ppd.NEXT_SHIFT << ppd.TABLE_SHIFT | items[at]
        head = heads[code]
        width = head >> ppd.WIDTH_SHIFT & ppd.WIDTH
        position += width + 1
        letter = head & ppd.LETTER
        if letter + ppd.SPELLED == letters[done]:
            done += 1
            if done == length:
                return head >> ppd.MARK_SHIFT & ppd.MARK
        elif letter + ppd.SPELLED > letters[done]:
            return 0
        elif head >> ppd.NEXT_SHIFT:
            continue
        elif letter:  # the last arc, and not a jump
            return 0
        later = code >= shape[ppd.BASES_SPLIT]
        number = tables[shape[ppd.LATER_BASES if later else ppd.FIRST_BASES] + code]
        if width >= ppd.WIDE:
            number <<= ppd.WIDE_SHIFT
        while width:
            number += items[at + width] << (8 * width - 8)
            width -= 1
        if head & ppd.POPULAR:
            if number < 0 or number >= shape[ppd.POPULAR_COUNT]:
                break
            later = number >= shape[ppd.ADDRESSES_SPLIT]
            number = tables[shape[ppd.LATER_ADDRESSES if later else ppd.FIRST_ADDRESSES] + number]
        if head & ppd.RELATIVE:
            number = size - position - number
        elif number == 0:
            return 0
        if number <= 0 or number > size - position:
            break
        position = size - number
        head = 0
    return ppd.DAMAGED
