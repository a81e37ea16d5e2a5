"""The play finder's viper half: walk the dictionary, carrying the old words that fit each prefix.

A set of old words has a bit for each. Bit 0 is the empty word, which stands for the pool alone.
Viper keeps a function's first few variables in registers, so the busiest are passed in as zeros.
"""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

# What `state` holds. Viper can fold only a module's own constants, so the finder repeats these.
_DEPTH = const(0)
_FOUND = const(1)  # the old words that the word handed over can be made from
_MARKS = const(2)  # a bit for each stored mark to hand over
_FIRSTS = const(3)  # a bit for each first letter to search
_LIMIT = const(4)  # the most letters in a word
_HOLDERS = const(4)  # by 4 * letter + n: the old words with more than n of that letter
_POSITIONS = const(112)  # by depth: the next arc in the body
_FITTING = const(177)  # by depth: the old words that, with the pool, hold the prefix

# What `letters` holds after the prefix itself. A letter is 1 to 26.
_USED = const(64)  # by letter: how many the prefix has
_POOL = const(96)  # by letter: how many the pool has
_TABLES = const(128)  # by depth: the next arc's code table + 1, or 0 if the node has no more

# What a lexicon's `shape` holds.
_SIZE = const(0)
_SHIFT = const(1)
_STRIDE = const(2)
_CODES = const(3)
_POPULAR = const(4)
_TAGS = const(10)

_OVER = const(4)
_DAMAGED = const(8)


@micropython.viper
def sweep(at: int, rest: int, depth: int, work: object, budget: int) -> int:
    """Go on for `budget`, in about microseconds of a Pico's time, or until there is a word.

    Return what is left of it << 4 | the word's stored mark (1 to 3), _OVER, _DAMAGED or 0.
    """
    state = ptr32(work[0])
    letters = ptr8(work[1])
    cache = ptr8(work[2])
    tables = ptr16(work[3])
    hints = ptr8(work[4])
    shape = ptr32(work[5])
    size = shape[_SIZE]
    depth = state[_DEPTH]
    while budget > 0:
        table = letters[depth + _TABLES]
        if table:
            budget -= 3
            position = state[depth + _POSITIONS]
            if position >= size:
                return _DAMAGED
            rest = position >> shape[_SHIFT]
            at = hints[rest & 511]
            if shape[at + _TAGS] != rest:
                at = int(work[6](rest))
                if at < 0:
                    return _DAMAGED
                budget -= 230
            at = at * shape[_STRIDE] + position - (rest << shape[_SHIFT])
            code = cache[at] + (table << 8) - 256
            head = tables[code]
            rest = head >> 5 & 3
            position += rest + 1
            state[depth + _POSITIONS] = position
            table = head >> 12
            letters[depth + _TABLES] = table + 1 if table else 0
            letter = head & 31
            fitting = state[depth + _FITTING]
            if letter:
                # Past the pool's supply, a letter must come from the old word.
                used = letters[letter + _USED]
                table = used - letters[letter + _POOL]
                if table >= 0:
                    fitting &= state[(table & 3) + (letter << 2) + _HOLDERS]
                if fitting == 0 or state[_FIRSTS] >> letter & 1 | depth == 0:
                    continue
                letters[letter + _USED] = used + 1
                letters[depth] = letter + 64
                depth += 1
                state[_DEPTH] = depth
                state[depth + _FITTING] = fitting
            elif table:
                continue

            # Follow the arc, or the jump.
            target = 0
            table = tables[shape[_CODES] + code] << ((rest & 2) << 3)
            while rest:
                target = target << 8 | cache[at + rest]
                rest -= 1
            at = target + table
            if head & 1024:
                if at < 0 or at >= shape[_POPULAR]:
                    return _DAMAGED
                at = tables[(shape[_CODES] << 1) + at]
            at = at + position if head & 512 else size - at
            if at < position:
                return _DAMAGED
            state[depth + _POSITIONS] = at
            letters[depth + _TABLES] = int(at != size) & int(depth < state[_LIMIT])
            budget -= 3
            head = head >> 7 & 3
            if state[_MARKS] >> head & 1:
                # Drop the old words that have a letter left over.
                at = 26
                while at and fitting > 1:
                    rest = letters[at + _USED]
                    if rest < 4:
                        fitting &= state[(at << 2) + rest + _HOLDERS] ^ -1
                    at -= 1
                if fitting:
                    state[_FOUND] = fitting
                    return budget << 4 | head
        elif depth:
            depth -= 1
            state[_DEPTH] = depth
            at = letters[depth]  # its code, which is the letter + _USED
            letters[at] = letters[at] - 1
        else:
            return budget << 4 | _OVER
    return 0
