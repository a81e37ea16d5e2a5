"""The play finder's viper half: walk the dictionary, carrying the old words that fit each prefix.

A set of old words has a bit for each. The empty word is one, and stands for the pool alone.
Viper keeps a function's first few variables in registers, so the busiest are passed in as zeros.
"""

import sys
from array import array

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

# What `state` holds. A letter is 1 to 30. The finder repeats some of these.
# It begins, by letter, with its suppliers: the old words that, with the pool, have one more of it.
_BUDGET = const(32)  # in about microseconds of a Pico's time
MARKS = const(33)  # a bit for each stored mark to hand over
LIMIT = const(34)  # the most letters in a word
_DEPTH = const(35)
_PLAYS = const(36)  # how many old words the word handed over can be made from
_FIRSTS = const(37)  # a bit for each first letter to search
_HOLDERS = const(34)  # by 4 * letter + n: the old words with more than n of that letter
_POSITIONS = const(158)  # by depth: the next arc in the file
_FITTING = const(223)  # by depth: the old words that, with the pool, hold the prefix
_EARLIER = const(288)  # by depth: its letter's suppliers before it was taken
_SETS = const(352)  # by an old word's bit * _SPREAD >> 27 & 31: a bit for each of its letters
ALPHABET_SIZE = const(384)
_STATE_SIZE = const(385)
_SPREAD = const(0x077CB531)  # a de Bruijn sequence, which gives each bit a place of its own

# What `letters` holds after the prefix itself.
_USED = const(64)  # by letter: how many the prefix has
_POOL = const(96)  # by letter: how many the pool has
_LENGTHS = const(128)  # by old word
_OLDS = const(160)  # by play: its old word
_TABLES = const(192)  # by depth: the next arc's code table + 1, or 0 if the node has no more
_LETTERS_SIZE = const(257)

# What a lexicon's `shape` holds; paging.py explains.
_SIZE = const(0)
_START = const(1)
_POPULAR = const(3)
_BASES = const(4)
_ADDRESSES = const(7)
_SHIFT = const(10)
_STRIDE = const(11)
_TAGS = const(15)
_RUNS = const(15)

_SHORTEST = const(3)
_MOST_COUNTED = const(4)  # of one letter in an old word
_VISIT_COST = const(7)
_CHECK_COST = const(5)
_PAGE_COST = const(170)

_OVER = const(4)
_DAMAGED = const(-1)


class Work:
    """All the memory that a search needs."""

    def __init__(self) -> None:
        self.state = array("i", bytes(4 * _STATE_SIZE))
        self.letters = bytearray(_LETTERS_SIZE)

    def buffers(self, lexicon: object) -> "tuple[object, ...]":
        """For `sweep`, which starts again after every word, and so has no time for attributes."""
        image = lexicon.memory, lexicon.heads, lexicon.tables, lexicon.shape
        return (self.state, self.letters) + image + (lexicon.hints or lexicon.seams,)


@micropython.viper
def clear(work: object, pool: object) -> object:
    """Forget the old words, and count the letters of `pool`, a bytes."""
    state = ptr32(work.state)
    letters = ptr8(work.letters)
    spelled = ptr8(pool)
    for at in range(_HOLDERS + 4, _POSITIONS):
        state[at] = 0
    for at in range(_USED, _LENGTHS):
        letters[at] = 0
    for place in range(int(len(pool))):
        at = spelled[place] - 64
        if at > 0 and at <= state[ALPHABET_SIZE] and letters[at + _POOL] < 64:
            letters[at + _POOL] = letters[at + _POOL] + 1


@micropython.viper
def enrol(work: object, old: object, number: int) -> bool:
    """Add an old word, in the lexicon's codes. True if it has too many of a letter to count."""
    state = ptr32(work.state)
    letters = ptr8(work.letters)
    spelled = ptr8(old)
    length = int(len(old))
    letters[number + _LENGTHS] = length if length < 64 else 64
    doubtful = False
    held = 0
    for place in range(length):
        held |= 1 << (spelled[place] - 64)
        at = 4 * (spelled[place] - 64) + _HOLDERS
        last = at + _MOST_COUNTED - 1
        while at < last and state[at] >> number & 1:
            at += 1
        state[at] = state[at] | 1 << number
        if at == last:
            doubtful = True
    state[((1 << number) * _SPREAD >> 27 & 31) + _SETS] = held
    return doubtful


@micropython.viper
def begin(work: object, lexicon: object, olds: int, firsts: int) -> object:
    """Stand at the root, with so many old words, to search the set of first letters."""
    state = ptr32(work.state)
    letters = ptr8(work.letters)
    shape = ptr32(lexicon.shape)
    every = (1 << olds) - 1
    for letter in range(1, _BUDGET):
        held = state[4 * letter + _HOLDERS] if letter <= state[ALPHABET_SIZE] else 0
        state[letter] = every if letters[letter + _POOL] else held
    state[_FITTING] = every
    state[_FIRSTS] = firsts
    state[_DEPTH] = 0
    state[_POSITIONS] = shape[_START]
    letters[_TABLES] = 1


@micropython.viper
def sweep(at: int, rest: int, depth: int, buffers: object, lexicon: object) -> int:
    """Go on. Return a word's stored mark (1 to 3), _OVER, _DAMAGED, or 0 for out of budget."""
    own_state, own_letters, its_memory, its_heads, its_tables, its_shape, its_aid = buffers
    state = ptr32(own_state)
    letters = ptr8(own_letters)
    memory = ptr8(its_memory)
    heads = ptr16(its_heads)
    tables = ptr16(its_tables)
    shape = ptr32(its_shape)
    hints = seams = ptr8(its_aid)
    size = shape[_SIZE]
    shift = shape[_SHIFT]
    split = shape[_BASES]
    budget = state[_BUDGET]
    depth = state[_DEPTH]
    found = 0
    while budget > 0:
        table = letters[depth + _TABLES]
        if not table:
            if not depth:
                found = _OVER
                break
            depth -= 1
            at = letters[depth]  # its code, which is the letter + _USED
            letters[at] = letters[at] - 1
            state[at - _USED] = state[depth + _EARLIER]
            continue

        # Arcs are read at `at` in `items`, up to `end`.
        budget -= _VISIT_COST
        position = state[depth + _POSITIONS]
        if position >= size:
            return _DAMAGED
        items = memory
        if shift:
            rest = position >> shift
            at = hints[rest & 511]
            if shape[at + _TAGS] != rest:
                at = int(lexicon.fetch(rest))
                if at < 0:
                    return _DAMAGED
                budget -= _PAGE_COST
            at = at * shape[_STRIDE] + position - (rest << shift)
            rest = (position | 255) + 1
            end = (rest if rest < size else size) - position + at
        else:
            at = (position >> 12 << 1) + _RUNS
            rest = shape[at] - position
            while rest <= 0:
                at += 2
                rest = shape[at] - position
            if rest >> 2:
                at = shape[at + 1] - rest
                end = ((rest - 4) & 255) + at + 1
            else:
                items = seams
                at = 3 * (at - _RUNS) + 3 - rest
                end = at + 1

        # Pass over arcs until one has a letter that can be supplied.
        position -= at
        table = (table - 1) << 8
        fitting = state[depth + _FITTING]
        while True:
            code = items[at] | table
            rest = heads[code]
            at = (rest >> 5 & 3) + at + 1
            table = rest >> 12 << 8
            if state[rest & 31] & fitting:
                break
            if table and at < end:
                continue
            break
        head = rest
        position += at
        state[depth + _POSITIONS] = position
        letters[depth + _TABLES] = (rest >> 12) + 1 if table else 0
        letter = rest & 31
        if letter:
            fitting &= state[letter]
            if not (fitting and (depth or state[_FIRSTS] >> letter & 1)):
                continue
            # Past the pool's supply, a letter must come from the old word.
            state[depth + _EARLIER] = state[letter]
            rest = letters[letter + _USED] + 1
            letters[letter + _USED] = rest
            rest -= letters[letter + _POOL]
            if rest >= 0:
                state[letter] = state[(rest & 3) + (letter << 2) + _HOLDERS]
            letters[depth] = letter + 64
            depth += 1
            state[depth + _FITTING] = fitting
        elif table:
            continue

        # Follow the arc, or the jump.
        target = tables[(shape[_BASES + 1] if code < split else shape[_BASES + 2] - split) + code]
        rest = head >> 5 & 3
        if rest & 2:
            target = items[at - rest + 1] << 8 | items[at - rest] | target << 16
            if rest & 1:
                target += items[at - 1] << 16
        elif rest:
            target = items[at - 1] + target
        if head & 1024:
            if target < 0 or target >= shape[_POPULAR]:
                return _DAMAGED
            rest = shape[_ADDRESSES]
            target += shape[_ADDRESSES + 1] if target < rest else shape[_ADDRESSES + 2] - rest
            target = tables[target]
        at = target + position if head & 512 else size - target
        if at < position or at > size:
            return _DAMAGED
        state[depth + _POSITIONS] = at
        letters[depth + _TABLES] = 1 if size - at and depth < state[LIMIT] else 0

        head = head >> 7 & 3
        if state[MARKS] >> head & 1 and depth >= _SHORTEST:
            # Drop the old words that have a letter left over: most have one that is absent.
            budget -= _CHECK_COST
            absent = -1
            at = depth
            while at:
                at -= 1
                absent &= (1 << (letters[at] - 64)) ^ -1
            rest = fitting
            while rest:
                at = (0 - rest) & rest
                rest ^= at
                if state[(at * _SPREAD >> 27 & 31) + _SETS] & absent:
                    fitting ^= at
            at = state[ALPHABET_SIZE]
            while fitting and at:
                rest = letters[at + _USED]
                if not rest >> 2:  # under _MOST_COUNTED
                    fitting ^= state[(at << 2) + rest + _HOLDERS] & fitting
                at -= 1
            at = rest = 0
            while fitting:
                if fitting & 1 and letters[at + _LENGTHS] < depth:
                    letters[rest + _OLDS] = at
                    rest += 1
                fitting >>= 1
                at += 1
            if rest:
                state[_PLAYS] = rest
                found = head
                break
    state[_DEPTH] = depth
    state[_BUDGET] = budget if budget > 0 else 0
    return found
