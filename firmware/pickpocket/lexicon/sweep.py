"""The play finder's viper half: walk the dictionary, carrying the old words that fit each prefix.

A set of old words has a bit for each. The empty word is one, and stands for the pool alone.
Viper keeps a function's first few variables in registers, so the busiest are passed in as zeros.
"""

import sys
from array import array

from pickpocket.lexicon import ppd
from pickpocket.lexicon.reader import MAX_LETTERS

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

# What `state` holds. It begins, by letter, with its suppliers: the old words that, with the pool,
# have one more of it.
BUDGET = 32  # in about microseconds of a Pico's time
MARKS = 33  # a bit for each stored mark to hand over
LIMIT = 34  # the most letters in a word
DEPTH = 35
PLAYS = 36  # how many old words the word handed over can be made from
_FIRSTS = 37  # a bit for each first letter to search
_HOLDERS = 34  # by 4 * letter + n: the old words with more than n of that letter
_POSITIONS = 158  # by depth: the next arc in the file
_FITTING = 223  # by depth: the old words that, with the pool, hold the prefix
_EARLIER = 288  # by depth: its letter's suppliers before it was taken
_SETS = 352  # by an old word's place: a bit for each of its letters
ALPHABET_SIZE = 384
_STATE_SIZE = 385
_SPREAD = 0x077CB531  # a de Bruijn sequence, which gives each bit a place of its own
_PLACE_SHIFT, _PLACE = 27, 31

# What `letters` holds after the prefix itself.
_USED = ppd.SPELLED  # by letter: how many the prefix has
_POOL = 96  # by letter: how many the pool has
_LENGTHS = 128  # by old word
OLDS = 160  # by play: its old word
_TABLES = 192  # by depth: the next arc's code table + 1, or 0 if the node has no more
_LETTERS_SIZE = 257

_SHORTEST = 3
_COUNTED_SHIFT = 2
_MOST_COUNTED = 1 << _COUNTED_SHIFT  # of one letter in an old word
_VISIT_COST = 7
_CHECK_COST = 5

OVER = 4  # what `sweep` returns at its end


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
    for at in range(_HOLDERS + _MOST_COUNTED, _POSITIONS):
        state[at] = 0
    for at in range(_USED, _LENGTHS):
        letters[at] = 0
    for place in range(int(len(pool))):
        at = spelled[place] - ppd.SPELLED
        if at > 0 and at <= state[ALPHABET_SIZE] and letters[at + _POOL] < MAX_LETTERS:
            letters[at + _POOL] = letters[at + _POOL] + 1


@micropython.viper
def enrol(work: object, old: object, number: int) -> bool:
    """Add an old word, in the lexicon's codes. True if it has too many of a letter to count."""
    state = ptr32(work.state)
    letters = ptr8(work.letters)
    spelled = ptr8(old)
    length = int(len(old))
    letters[number + _LENGTHS] = length if length < MAX_LETTERS else MAX_LETTERS
    doubtful = False
    held = 0
    for place in range(length):
        held |= 1 << (spelled[place] - ppd.SPELLED)
        at = _MOST_COUNTED * (spelled[place] - ppd.SPELLED) + _HOLDERS
        last = at + _MOST_COUNTED - 1
        while at < last and state[at] >> number & 1:
            at += 1
        state[at] = state[at] | 1 << number
        if at == last:
            doubtful = True
    state[((1 << number) * _SPREAD >> _PLACE_SHIFT & _PLACE) + _SETS] = held
    return doubtful


@micropython.viper
def begin(work: object, lexicon: object, olds: int, firsts: int) -> object:
    """Stand at the root, with so many old words, to search the set of first letters."""
    state = ptr32(work.state)
    letters = ptr8(work.letters)
    shape = ptr32(lexicon.shape)
    every = (1 << olds) - 1
    for letter in range(1, ppd.LETTER + 1):
        held = state[_MOST_COUNTED * letter + _HOLDERS] if letter <= state[ALPHABET_SIZE] else 0
        state[letter] = every if letters[letter + _POOL] else held
    state[_FITTING] = every
    state[_FIRSTS] = firsts
    state[DEPTH] = 0
    state[_POSITIONS] = shape[ppd.START]
    letters[_TABLES] = 1


@micropython.viper
def sweep(at: int, rest: int, depth: int, buffers: object, lexicon: object) -> int:
    """Go on. Return a word's stored mark, OVER, DAMAGED, or 0 for out of budget."""
    own_state, own_letters, its_memory, its_heads, its_tables, its_shape, its_aid = buffers
    state = ptr32(own_state)
    letters = ptr8(own_letters)
    memory = ptr8(its_memory)
    heads = ptr16(its_heads)
    tables = ptr16(its_tables)
    shape = ptr32(its_shape)
    hints = seams = ptr8(its_aid)
    size = shape[ppd.SIZE]
    shift = shape[ppd.PAGE_SHIFT]
    split = shape[ppd.BASES_SPLIT]
    budget = state[BUDGET]
    depth = state[DEPTH]
    found = 0
    while budget > 0:
        # Back up from a node that has no more arcs.
        table = letters[depth + _TABLES]
        if not table:
            if not depth:
                found = OVER
                break
            depth -= 1
            at = letters[depth]  # its code, which is the letter + _USED
            letters[at] = letters[at] - 1
            state[at - _USED] = state[depth + _EARLIER]
            continue

        # Find its next item, as paging.py describes. Arcs are read at `at` in `items`, up to `end`.
        budget -= _VISIT_COST
        position = state[depth + _POSITIONS]
        if position >= size:
            return ppd.DAMAGED
        items = memory
        if shift:
            rest = position >> shift
            at = hints[rest & ppd.HINT]
            if shape[at + ppd.TAGS] != rest:
                at = int(lexicon.fetch(rest))
                if at < 0:
                    return ppd.DAMAGED
                budget -= ppd.PAGE_COST
            at = at * shape[ppd.STRIDE] + position - (rest << shift)
            rest = (position | ppd.STRETCH) + 1
            end = (rest if rest < size else size) - position + at
        else:
            at = (position >> ppd.RUN_SHIFT << 1) + ppd.RUNS
            rest = shape[at] - position
            while rest <= 0:
                at += 2
                rest = shape[at] - position
            if rest > ppd.OVERHANG:
                at = shape[at + 1] - rest
                end = ((rest - (ppd.OVERHANG + 1)) & ppd.STRETCH) + at + 1
            else:
                items = seams
                at = (at - (ppd.RUNS - 1)) * ppd.OVERHANG - rest
                end = at + 1

        # Pass over arcs until one has a letter that can be supplied.
        position -= at
        table = (table - 1) << ppd.TABLE_SHIFT
        fitting = state[depth + _FITTING]
        while True:
            code = items[at] | table
            rest = heads[code]
            at = (rest >> ppd.WIDTH_SHIFT & ppd.WIDTH) + at + 1
            table = rest >> ppd.NEXT_SHIFT << ppd.TABLE_SHIFT
            if state[rest & ppd.LETTER] & fitting or not (table and at < end):
                break
        head = rest
        position += at
        state[depth + _POSITIONS] = position
        letters[depth + _TABLES] = (rest >> ppd.NEXT_SHIFT) + 1 if table else 0
        letter = rest & ppd.LETTER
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
                rest &= _MOST_COUNTED - 1
                state[letter] = state[(letter << _COUNTED_SHIFT) + rest + _HOLDERS]
            letters[depth] = letter + ppd.SPELLED
            depth += 1
            state[depth + _FITTING] = fitting
        elif table:
            continue

        # Follow the arc, or the jump.
        rest = shape[ppd.FIRST_BASES] if code < split else shape[ppd.LATER_BASES]
        target = tables[rest + code]
        rest = head >> ppd.WIDTH_SHIFT & ppd.WIDTH
        if rest & ppd.WIDE:
            target = items[at - rest + 1] << 8 | items[at - rest] | target << ppd.WIDE_SHIFT
            if rest & 1:
                target += items[at - 1] << 16
        elif rest:
            target = items[at - 1] + target
        if head & ppd.POPULAR:
            if target < 0 or target >= shape[ppd.POPULAR_COUNT]:
                return ppd.DAMAGED
            later = target >= shape[ppd.ADDRESSES_SPLIT]
            target = tables[shape[ppd.LATER_ADDRESSES if later else ppd.FIRST_ADDRESSES] + target]
        at = target + position if head & ppd.RELATIVE else size - target
        if at < position or at > size:
            return ppd.DAMAGED
        state[depth + _POSITIONS] = at
        letters[depth + _TABLES] = 1 if size - at and depth < state[LIMIT] else 0

        head = head >> ppd.MARK_SHIFT & ppd.MARK
        if state[MARKS] >> head & 1 and depth >= _SHORTEST:
            # Drop the old words that have a letter left over: most have one that is absent.
            budget -= _CHECK_COST
            absent = -1
            at = depth
            while at:
                at -= 1
                absent &= (1 << (letters[at] - ppd.SPELLED)) ^ -1
            rest = fitting
            while rest:
                at = (0 - rest) & rest
                rest ^= at
                if state[(at * _SPREAD >> _PLACE_SHIFT & _PLACE) + _SETS] & absent:
                    fitting ^= at
            at = state[ALPHABET_SIZE]
            while fitting and at:
                rest = letters[at + _USED]
                if not rest >> _COUNTED_SHIFT:
                    fitting ^= state[(at << _COUNTED_SHIFT) + rest + _HOLDERS] & fitting
                at -= 1
            at = rest = 0
            while fitting:
                if fitting & 1 and letters[at + _LENGTHS] < depth:
                    letters[rest + OLDS] = at
                    rest += 1
                fitting >>= 1
                at += 1
            if rest:
                state[PLAYS] = rest
                found = head
                break
    state[DEPTH] = depth
    state[BUDGET] = budget if budget > 0 else 0
    return found
