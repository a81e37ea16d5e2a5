"""The play finder's viper half: walk the dictionary, carrying the old words that fit each prefix.

A set of old words has a bit for each. Bit 0 is the empty word, which stands for the pool alone.
Viper keeps a function's first few variables in registers, so the busiest are passed in as zeros.
"""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.standins import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

# What `state` holds. Viper can fold only a module's own constants, so the finder repeats these.
_DEPTH = const(0)
_BUDGET = const(1)  # in about microseconds of a Pico's time
_FOUND = const(2)  # the old words that the word handed over can be made from
_MARKS = const(3)  # a bit for each stored mark to hand over
_FIRSTS = const(4)  # a bit for each first letter to search
_LIMIT = const(5)  # the most letters in a word
_HOLDERS = const(4)  # by 4 * letter + n: the old words with more than n of that letter
_FRAMES = const(112)  # by 2 * depth: the next arc's position, and the old words that still fit

# What `letters` holds after the prefix itself. A letter is 1 to 26.
_TABLES = const(64)  # by depth: the next arc's code table, or _SPENT
_USED = const(128)  # by letter: how many the prefix has
_POOL = const(160)  # by letter: how many the pool has
_SPENT = const(16)

# What a lexicon's `shape` holds.
_SIZE = const(0)
_SHIFT = const(1)
_STRIDE = const(2)
_CODES = const(3)
_POPULAR = const(4)
_TAGS = const(10)


@micropython.viper
def sweep(at: int, rest: int, head: int, work: object) -> int:
    """Go on. Return a word's length << 2 | its stored mark, 0 for out of budget, -1 at the end,
    or -2 for damage. `work` is the tuple that `Finder.start` makes."""
    state = ptr32(work[0])
    letters = ptr8(work[1])
    cache = ptr8(work[2])
    tables = ptr16(work[3])
    hints = ptr8(work[4])
    shape = ptr32(work[5])
    depth = state[_DEPTH]
    budget = state[_BUDGET]
    position = state[2 * depth + _FRAMES]
    alive = state[2 * depth + _FRAMES + 1]
    table = letters[depth + _TABLES]
    found = 0
    while budget > 0 and found == 0:
        if table == _SPENT:
            if depth == 0:
                return -1
            depth -= 1
            at = letters[depth] + _USED - 64
            letters[at] = letters[at] - 1
            at = 2 * depth + _FRAMES
            position = state[at]
            alive = state[at + 1]
            table = letters[depth + _TABLES]
            continue

        budget -= 3
        if position >= shape[_SIZE]:
            return -2
        rest = position >> shape[_SHIFT]
        at = hints[rest & 511]
        if shape[at + _TAGS] != rest:
            at = int(work[6](rest))
            if at < 0:
                return -2
            budget -= 230
        at = at * shape[_STRIDE] + position - (rest << shape[_SHIFT])
        code = table << 8 | cache[at]
        head = tables[code]
        position += (head >> 5 & 3) + 1
        table = head >> 12
        letter = head & 31
        if table == 0:
            table = _SPENT
        elif letter == 0:
            continue
        fitting = alive
        if letter:
            if letter > 26:
                return -2
            # Past the pool's supply, a letter must come from the old word.
            rest = letters[letter + _USED] - letters[letter + _POOL]
            if rest >= 0:
                fitting &= state[(rest & 3) + 4 * letter + _HOLDERS]
            if fitting == 0 or depth | state[_FIRSTS] >> letter & 1 == 0:
                continue

        target = tables[shape[_CODES] + code]
        rest = head >> 5 & 3
        if rest > 1:
            target <<= 16
        while rest:
            target += cache[at + rest] << (8 * rest - 8)
            rest -= 1
        if head & 1024:
            if target < 0 or target >= shape[_POPULAR]:
                return -2
            target = tables[2 * shape[_CODES] + target]
        target = target + position if head & 512 else shape[_SIZE] - target
        if target < position:
            return -2
        if letter == 0:
            position = target
            table = 0
            continue

        budget -= 3
        at = 2 * depth + _FRAMES
        state[at] = position
        state[at + 1] = alive
        letters[depth + _TABLES] = table
        letters[depth] = letter + 64
        at = letter + _USED
        letters[at] = letters[at] + 1
        depth += 1
        position = target
        alive = fitting
        table = 0 if target < shape[_SIZE] and depth < state[_LIMIT] else _SPENT
        head = head >> 7 & 3
        if state[_MARKS] >> head & 1 and depth > 2:
            # Drop the old words that have a letter left over.
            at = 26
            while at and fitting > 1:
                rest = letters[at + _USED]
                if rest < 4:
                    fitting &= state[4 * at + rest + _HOLDERS] ^ -1
                at -= 1
            budget -= (26 - at) >> 1
            if fitting:
                state[_FOUND] = fitting
                found = depth << 2 | head
    state[_DEPTH] = depth
    state[_BUDGET] = budget if budget > 0 else 0
    state[2 * depth + _FRAMES] = position
    state[2 * depth + _FRAMES + 1] = alive
    letters[depth + _TABLES] = table
    return found
