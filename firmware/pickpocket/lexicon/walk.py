"""The solver's viper half: walk the dictionary, carrying each prefix's paths on the lattice.

Viper keeps a function's first few variables in registers, so the busiest are passed in as zeros.
"""

import sys
from array import array

from pickpocket.lexicon.reader import MAX_LETTERS

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr16, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

# What `state` holds. A letter is 1 to 30, and a set of letters has a bit for each.
FRAMES = const(0)  # how many are in use; 0 when the search is over
BUDGET = const(1)  # in about microseconds of a Pico's time
VISITS = const(2)
LENGTH = const(3)  # of the word that was handed over
PATH = const(4)  # a path that spells it, or 0 if it has yet to be traced
REPORTED = const(5)  # the kinds of word to hand over
COUNTING = const(6)  # whether to count the others
SHORTEST = const(7)
Q = const(8)  # the letter Q if it reads QU, else 0
TILES = const(9)
_AFTER_QU = const(10)
_SINGLES = const(11)  # the letters that are on one tile only
_FIRST_PATH = const(12)  # by letter: where its one-tile paths begin
_BESIDE = const(44)  # by letter: the letters beside any of its tiles

# `counts` has rows of three kinds: all words, those of each length and first letter, and points.
BY_LETTER = const(64)
POINTS = const(95)
_COUNTS = const(3 * POINTS + 3)

# What a lexicon's `shape` holds; paging.py explains.
_SIZE = const(0)
_START = const(1)
_LONGEST = const(2)
_POPULAR = const(3)
_BASES = const(4)
_ADDRESSES = const(7)
_SHIFT = const(10)
_STRIDE = const(11)
_TAGS = const(15)
_RUNS = const(15)

_ROOM = const(511)  # for paths
_CROWD = const(64)  # the most paths kept for one prefix
_LETTERS = const(30)
# Two flags among the letters that a prefix has used.
_INEXACT = const(1)  # its paths were too many, and gave way to "any tile with that letter"
_HALF_QU = const(31)  # the bit's number: viper has no constant so large, so Q's odd code gives it

# In about microseconds of a Pico's time.
_VISIT_COST = const(8)
_PAGE_COST = const(170)


class Work:
    """All the memory that a search needs."""

    def __init__(self) -> None:
        self.points = b""  # by length
        self.state = array("i", bytes(4 * (_BESIDE + _LETTERS + 1)))
        self.counts = array("i", bytes(4 * _COUNTS))
        # By depth: the position in the file, the letters still wanted, the letters used, and
        # the code table << 27 | the end of its paths << 18 | their start << 9 | the first free one.
        self.frames = array("i", bytes(16 * MAX_LETTERS))
        self.paths = array("H", bytes(2 * _ROOM))  # each is the path that it extends << 7 | a tile
        self.near = array("i", bytes(400))  # by tile: the letters beside it
        self.ways = bytearray(2600)  # by letter and tile: the directions in which that letter lies
        self.moves = bytearray(129)  # by direction: what it adds to a tile's number, plus 11
        self.word = bytearray(MAX_LETTERS)


@micropython.viper
def survey(at: int, work: object, spelled: object, size: int) -> int:
    """Clear the counts, note what lies beside what, and return the set of letters."""
    letters = ptr8(spelled)
    state = ptr32(work.state)
    paths = ptr16(work.paths)
    near = ptr32(work.near)
    ways = ptr8(work.ways)
    moves = ptr8(work.moves)
    tiles = size * size
    state[TILES] = tiles
    cleared = ptr32(work.counts)
    while at < _COUNTS:
        cleared[at] = 0
        at += 1
    cleared = ptr32(work.ways)
    at = (int(len(work.ways)) // 100 * tiles + 3) >> 2
    while at:
        at -= 1
        cleared[at] = 0
    while at <= _LETTERS:
        state[_FIRST_PATH + at] = state[_BESIDE + at] = 0
        at += 1

    tile = column = 0
    while tile < tiles:
        beside = 0
        direction = 1
        for down in range(-1, 2):
            for across in range(-1, 2):
                if down | across:
                    at = tile + down * size + across
                    moves[direction] = at - tile + 11
                    if at >= 0 and at < tiles and column + across >= 0 and column + across < size:
                        at = letters[at] - 65
                        beside |= 2 << at
                        at = at * tiles + tile
                        ways[at] = ways[at] | direction
                    direction <<= 1
        near[tile] = beside
        at = letters[tile] - 64
        state[_BESIDE + at] = state[_BESIDE + at] | beside
        state[_FIRST_PATH + at] = state[_FIRST_PATH + at] + 1
        tile += 1
        column = column + 1 if column + 1 < size else 0

    # Sort the tiles by letter, as paths 1 and up.
    present = singles = at = 0
    path = 1
    while at <= _LETTERS:
        count = state[_FIRST_PATH + at]
        if count:
            present |= 1 << at
            if count == 1:
                singles |= 1 << at
        path += count
        state[_FIRST_PATH + at] = path
        at += 1
    state[_FIRST_PATH + _LETTERS + 1] = path
    state[_SINGLES] = singles
    while tile:
        tile -= 1
        at = _FIRST_PATH + letters[tile] - 64
        state[at] = state[at] - 1
        paths[state[at]] = tile
    return present


@micropython.viper
def search(at: int, rest: int, head: int, work: object, lexicon: object) -> int:
    """Go on. Return a word's stored mark (1 to 3), 0 for out of budget or done, -1 for damage."""
    items = memory = ptr8(lexicon.memory)
    heads = ptr16(lexicon.heads)
    tables = ptr16(lexicon.tables)
    shape = ptr32(lexicon.shape)
    state = ptr32(work.state)
    counts = ptr32(work.counts)
    frames = ptr32(work.frames)
    paths = ptr16(work.paths)
    near = ptr32(work.near)
    ways = ptr8(work.ways)
    moves = ptr8(work.moves)
    word = ptr8(work.word)
    points = ptr8(work.points)
    size = shape[_SIZE]
    shift = shape[_SHIFT]
    hints = seams = ptr8(lexicon.hints if shift else lexicon.seams)
    stride = shape[_STRIDE]
    longest = shape[_LONGEST]
    split = shape[_BASES]
    bases = shape[_BASES + 1]
    later_bases = shape[_BASES + 2] - split
    tiles = state[TILES]
    singles = state[_SINGLES]
    q = state[Q]
    shortest = state[SHORTEST] - 1  # as a depth
    budget = state[BUDGET]
    depth = state[FRAMES]
    # Arcs are read at `at` in `items`, up to `end`. That is `at + offset` in the file.
    wanted = end = offset = table = used = first = last = top = visits = found = 0
    while True:
        if wanted == 0:
            while depth:
                depth -= 1
                at = depth << 2
                wanted = frames[at + 1]
                if wanted:
                    break
            else:
                depth = -1
                break
            offset = frames[at]
            used = frames[at + 2]
            rest = frames[at + 3]
            top = rest & 511
            first = rest >> 9 & 511
            last = rest >> 18 & 511
            table = rest >> 27 << 8
            at = end = 0
        if at >= end:
            if budget <= 0:
                break
            visits += 1
            budget -= _VISIT_COST
            offset += at
            if offset >= size:
                return -1
            if shift:
                rest = offset >> shift
                at = hints[rest & 511]
                if shape[at + _TAGS] != rest:
                    at = int(lexicon.fetch(rest))
                    if at < 0:
                        return -1
                    budget -= _PAGE_COST
                at = at * stride + offset - (rest << shift)
                rest = (offset | 255) + 1
                offset -= at
                end = (rest if rest < size else size) - offset
            else:
                at = (offset >> 12 << 1) + _RUNS
                rest = shape[at] - offset
                while rest <= 0:
                    at += 2
                    rest = shape[at] - offset
                if rest >> 2:
                    items = memory
                    at = shape[at + 1] - rest
                    end = ((rest - 4) & 255) + at + 1
                else:
                    items = seams
                    at = 3 * (at - _RUNS) + 3 - rest
                    end = at + 1
                offset -= at

        # Pass over arcs until one is wanted, or no later one can be.
        while True:
            code = items[at] | table
            rest = head = heads[code]
            at = (rest >> 5 & 3) + at + 1
            table = rest >> 12 << 8
            rest = wanted >> (rest & 31)
            if rest & 1:
                break
            if table and rest and at < end:
                continue
            break
        letter = head & 31
        if rest & 1:
            wanted = (rest ^ 1) << letter if table else 0
            resume = at  # lend its register to the loop below

            # Extend each path by each unused neighbour that has the letter.
            start = stop = top
            now_used = 1 << letter | used
            again = used >> letter & 1
            onward = 0
            path = first
            if used >> _HALF_QU:
                start = first
                stop = path = last
                now_used = used ^ (q & 1) << _HALF_QU
                onward = state[_AFTER_QU]
            if again:
                budget -= (last - first) * depth >> 2
            row = (letter - 1) * tiles
            for extended in range(path, last):
                tile = paths[extended] & 127
                rest = ways[tile + row]
                while rest:
                    neighbour = moves[(0 - rest) & rest] + tile - 11
                    rest = (rest - 1) & rest
                    at = extended if again else 0
                    while at:
                        at = paths[at]
                        if (at & 127) == neighbour:
                            break
                        at >>= 7
                    else:
                        if stop < _ROOM:
                            paths[stop] = extended << 7 | neighbour
                        stop += 1
                        onward = near[neighbour] | onward
            at = resume
            above = stop if stop > top else top
            budget -= last - first + above - top
            if depth and above <= _ROOM and above - top <= _CROWD:
                if start == stop:
                    continue
            else:
                if depth:
                    now_used |= _INEXACT
                else:
                    onward = state[_BESIDE + letter]
                start = state[_FIRST_PATH + letter]
                stop = state[_FIRST_PATH + 1 + letter]
                above = top
            onward = (singles & now_used & onward) ^ onward
            word[depth] = letter + 64
            if letter == q:
                state[_AFTER_QU] = onward
                onward = 1 << 21
                now_used |= (q & 1) << _HALF_QU
            elif head & 384 and depth >= shortest:
                mark = head >> 7 & 3
                if now_used & _INEXACT or state[REPORTED] << 1 >> mark & 1:
                    state[LENGTH] = depth + 1
                    state[PATH] = 0 if now_used & _INEXACT else start
                    found = mark
                elif state[COUNTING]:
                    rest = 3 * depth + mark + 2
                    counts[rest] = counts[rest] + 1
                    rest = 3 * (word[0] - 64 + BY_LETTER) + mark - 1
                    counts[rest] = counts[rest] + 1
                    rest = mark - 1
                    counts[rest] = counts[rest] + 1
                    rest += 3 * POINTS
                    counts[rest] = points[depth + 1] + counts[rest]
        elif table and rest:
            continue
        elif letter:
            wanted = 0
            continue

        # Follow the arc, or the jump.
        target = tables[(bases if code < split else later_bases) + code]
        rest = head >> 5 & 3
        if rest & 2:
            target = items[at - rest + 1] << 8 | items[at - rest] | target << 16
            if rest & 1:
                target += items[at - 1] << 16
        elif rest:
            target = items[at - 1] + target
        if head & 1024:
            if target < 0 or target >= shape[_POPULAR]:
                return -1
            rest = shape[_ADDRESSES]
            target += shape[_ADDRESSES + 1] if target < rest else shape[_ADDRESSES + 2] - rest
            target = tables[target]
        rest = at + offset
        target = target + rest if head & 512 else size - target
        if target < rest or target > size:
            return -1
        if letter == 0:
            offset = target
            at = end = 0
        elif onward and target < size:
            at = depth << 2
            frames[at + 1] = wanted
            if wanted:
                frames[at] = rest
                frames[at + 2] = used
                frames[at + 3] = table << 19 | last << 18 | first << 9 | top
            depth += 1
            if depth >= longest:
                return -1
            wanted = onward
            offset = target
            used = now_used
            first = start
            last = stop
            top = above
            at = end = table = 0
        if found:
            break
    if depth >= 0:
        rest = depth << 2
        frames[rest] = at + offset
        frames[rest + 1] = wanted
        frames[rest + 2] = used
        frames[rest + 3] = table << 19 | last << 18 | first << 9 | top
    state[FRAMES] = depth + 1
    state[BUDGET] = budget if budget > 0 else 0
    state[VISITS] = visits
    return found
