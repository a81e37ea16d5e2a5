"""The solver's viper half: walk the dictionary, carrying each prefix's paths on the lattice.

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

# What `state` holds. A set of letters has a bit for each.
FRAMES = 0  # how many are in use; 0 when the search is over
BUDGET = 1  # in about microseconds of a Pico's time
VISITS = 2
LENGTH = 3  # of the word that was handed over
PATH = 4  # a path that spells it, or 0 if it has yet to be traced
REPORTED = 5  # the kinds of word to hand over
COUNTING = 6  # whether to count the others
SHORTEST = 7
QU = 8  # the letter Q if it reads QU, else 0
TILES = 9
_Q_START, _Q_STOP, _Q_ONWARD = 10, 11, 12  # a Q's paths and the letters beside them, for its U
_SINGLES = 13  # the letters that are on one tile only
_FIRST_PATH = 14  # by letter, and one more: where its one-tile paths begin
_BESIDE = _FIRST_PATH + ppd.LAST_LETTER + 2  # by letter: the letters beside any of its tiles
_STATE_SIZE = _BESIDE + ppd.LAST_LETTER + 1

# `counts` has rows with a count for each kind: all words, by length, by first letter, and points.
KINDS = 3
BY_LETTER = MAX_LETTERS
POINTS = BY_LETTER + ppd.LAST_LETTER + 1
_COUNTS = KINDS * (POINTS + 1)

# `frames` holds, by depth, how far the search has come in that node.
_FRAME_SHIFT = 2
POSITION = 0  # of its next item in the file. `search` saves the time of adding this
WANTED = 1  # the letters still to look for
USED = 2  # the letters of the prefix, and _INEXACT
SPAN = 3  # the first free path, then where the prefix's paths start and stop, and the next table
_START_SHIFT, _STOP_SHIFT, _TABLE_SHIFT = 9, 18, 27
_INEXACT = 1  # its paths were too many, and gave way to "any tile with that letter"

# A path is the number of the one that it extends, or 0, above its last tile.
TILE_BITS, TILE = 7, 127
_ROOM = 511  # for paths, and so the mask of a path's number
_CROWD = 64  # the most paths kept for one prefix

MOST_TILES = 100
_LAST_DIRECTION = 1 << 7  # each of the eight has a bit
_BACKWARDS = 11  # the most that a move takes from a tile's number
Q, _U = 17, 21
_VISIT_COST = 8  # in about microseconds of a Pico's time


class Work:
    """All the memory that a search needs."""

    def __init__(self) -> None:
        self.points = b""  # by length
        self.state = array("i", bytes(4 * _STATE_SIZE))
        self.counts = array("i", bytes(4 * _COUNTS))
        self.frames = array("i", bytes(4 * MAX_LETTERS << _FRAME_SHIFT))
        self.paths = array("H", bytes(2 * _ROOM))
        self.near = array("i", bytes(4 * MOST_TILES))  # by tile: the letters beside it
        self.ways = bytearray(26 * MOST_TILES)  # by letter and tile: the directions to that letter
        self.moves = bytearray(_LAST_DIRECTION + 1)  # by direction: its move + _BACKWARDS
        self.word = bytearray(MAX_LETTERS)


def survey(work: Work, letters: bytes, size: int) -> int:
    """Get ready for a lattice, and return the set of its letters."""
    work.state[TILES] = tiles = size * size
    _clear(work.counts, 0, _COUNTS)
    _clear(work.state, _FIRST_PATH, _STATE_SIZE)
    _clear(work.near, 0, tiles)
    _clear(work.ways, 0, (len(work.ways) // MOST_TILES * tiles + 3) // 4)
    _note_neighbours(work, letters, size)
    return _sort_tiles(work, letters, tiles)


@micropython.viper
def _clear(buffer: object, start: int, stop: int) -> object:
    words = ptr32(buffer)
    while start < stop:
        words[start] = 0
        start += 1


@micropython.viper
def _note_neighbours(work: object, spelled: object, size: int) -> object:
    """Fill `moves`, `near` and `ways`, from both ends of each pair of tiles that touch."""
    letters = ptr8(spelled)
    near = ptr32(work.near)
    ways = ptr8(work.ways)
    moves = ptr8(work.moves)
    tiles = size * size
    for heading in range(4):  # to the right, then the three ways down
        across = heading - 2 if heading else 1
        move = across + size if heading else 1
        forth = 1 << heading
        back = forth << 4
        moves[forth] = _BACKWARDS + move
        moves[back] = _BACKWARDS - move
        outside = size - 1 if across > 0 else 0 if across else tiles  # the next with no such move
        for tile in range(tiles - move):
            if tile == outside:
                outside += size
                continue
            other = tile + move
            letter = letters[other] - (ppd.SPELLED + 1)
            near[tile] = 2 << letter | near[tile]
            at = letter * tiles + tile
            ways[at] = ways[at] | forth
            letter = letters[tile] - (ppd.SPELLED + 1)
            near[other] = 2 << letter | near[other]
            at = letter * tiles + other
            ways[at] = ways[at] | back


@micropython.viper
def _sort_tiles(work: object, spelled: object, tiles: int) -> int:
    """Make the tiles paths 1 and up, in the order of their letters. Return the set of those."""
    letters = ptr8(spelled)
    state = ptr32(work.state)
    paths = ptr16(work.paths)
    near = ptr32(work.near)
    present = repeated = 0
    for tile in range(tiles):
        letter = letters[tile] - ppd.SPELLED
        repeated |= 1 << letter & present
        present |= 1 << letter
        state[letter + _BESIDE] = state[letter + _BESIDE] | near[tile]
        state[letter + _FIRST_PATH] = state[letter + _FIRST_PATH] + 1
    state[_SINGLES] = present ^ repeated
    path = 1
    for at in range(_FIRST_PATH, _BESIDE):
        path += state[at]
        state[at] = path
    while tiles:
        tiles -= 1
        at = letters[tiles] + (_FIRST_PATH - ppd.SPELLED)
        state[at] = state[at] - 1
        paths[state[at]] = tiles
    return present


@micropython.viper
def search(at: int, rest: int, head: int, work: object, lexicon: object) -> int:
    """Go on. Return a word's stored mark, DAMAGED, or 0 for out of budget or done.

    Each turn of the loop takes the six steps that are numbered in it. They are not functions,
    since one call between viper functions takes half as long as a turn.
    """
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
    size = shape[ppd.SIZE]
    shift = shape[ppd.PAGE_SHIFT]
    hints = seams = ptr8(lexicon.hints if shift else lexicon.seams)
    shortest = state[SHORTEST] - 1  # as a depth
    budget = state[BUDGET]
    depth = state[FRAMES]
    # From `low` up to `high`, `items[at]` is the file's byte `at + offset`.
    low = high = offset = wanted = used = start = stop = free = visits = found = 0
    while True:
        # 1. Back up to the nearest node that has letters left to look for.
        if not wanted:
            while depth:
                depth -= 1
                at = depth << _FRAME_SHIFT
                wanted = frames[at + WANTED]
                if wanted:
                    break
            else:
                depth = -1
                break
            used = frames[at + USED]
            rest = frames[at + SPAN]
            free = rest & _ROOM
            start = rest >> _START_SHIFT & _ROOM
            stop = rest >> _STOP_SHIFT & _ROOM
            head = rest >> _TABLE_SHIFT << ppd.NEXT_SHIFT
            at = frames[at] - offset
        if budget <= 0:
            break
        budget -= _VISIT_COST
        visits += 1

        # 2. Find the node's next item in memory, as paging.py describes.
        if at < low or at >= high:
            offset += at
            if offset >= size:
                return ppd.DAMAGED
            if shift:
                rest = offset >> shift
                at = hints[rest & ppd.HINT]
                if shape[at + ppd.TAGS] != rest:
                    at = int(lexicon.fetch(rest))
                    if at < 0:
                        return ppd.DAMAGED
                    budget -= ppd.PAGE_COST
                low = shape[ppd.STRIDE] * at
                rest <<= shift
                at = low + offset - rest
                rest = size - rest
                high = (1 << shift if rest >> shift else rest) + low
            else:
                at = (offset >> ppd.RUN_SHIFT << 1) + ppd.RUNS
                rest = shape[at] - offset
                while rest <= 0:
                    at += 2
                    rest = shape[at] - offset
                if rest > ppd.OVERHANG:
                    items = memory
                    low = shape[at - 2] - offset
                    at = shape[at + 1] - rest
                    low += at
                    high = at + rest - ppd.OVERHANG
                else:
                    items = seams
                    low = at = (at - (ppd.RUNS - 1)) * ppd.OVERHANG - rest
                    high = at + 1
            offset -= at
        end = at + ppd.STRETCH
        if end > high:
            end = high

        # 3. Pass over arcs until one is wanted, or no later one can be.
        while True:
            code = head >> ppd.NEXT_SHIFT << ppd.TABLE_SHIFT | items[at]
            head = heads[code]
            at = (head >> ppd.WIDTH_SHIFT & ppd.WIDTH) + at + 1
            rest = wanted >> (head & ppd.LETTER)
            if rest & 1 or not (rest and head >> ppd.NEXT_SHIFT and at < end):
                break
        letter = head & ppd.LETTER
        if rest & 1:
            wanted = (rest ^ 1) << letter if head >> ppd.NEXT_SHIFT else 0
            resume = at  # lend its register

            # 4. Extend each of the prefix's paths by each unused neighbour that has the letter.
            new_start = new_free = free
            onward = 0  # the letters beside the new paths' ends
            now_used = 1 << letter | used
            if now_used == used:
                budget -= (stop - start) * depth >> 2
            row = (letter - 1) * state[TILES]
            path = start
            while path < stop:
                tile = paths[path] & TILE
                rest = ways[tile + row]
                while rest:
                    at = moves[(0 - rest) & rest] + tile - _BACKWARDS
                    rest = (rest - 1) & rest
                    if now_used == used:  # the path has the letter already, so perhaps the tile
                        earlier = paths[path] >> TILE_BITS
                        while earlier and paths[earlier] & TILE != at:
                            earlier = paths[earlier] >> TILE_BITS
                        if earlier:
                            continue
                    if new_free < _ROOM:
                        paths[new_free] = path << TILE_BITS | at
                    new_free += 1
                    onward = near[at] | onward
                path += 1
            at = resume
            new_stop = new_free
            rest = new_free - free
            budget -= stop - start + rest
            if not rest or rest > _CROWD or new_free > _ROOM:
                if not rest and start != stop:
                    continue  # the lattice does not spell this
                new_free = free
                if rest or not depth:  # too many, or a first letter: take all its tiles
                    new_start = state[letter + _FIRST_PATH]
                    new_stop = state[letter + (_FIRST_PATH + 1)]
                    if rest:
                        now_used |= _INEXACT
                    else:
                        onward = state[letter + _BESIDE]
                else:  # the U of QU, which is on the Q's tile
                    new_start = state[_Q_START]
                    new_stop = state[_Q_STOP]
                    onward = state[_Q_ONWARD]
                    now_used = used
            onward = (state[_SINGLES] & now_used & onward) ^ onward
            word[depth] = letter + ppd.SPELLED

            # 5. Count the word that ends here, or hand it over. None ends halfway through QU.
            if letter == state[QU]:
                state[_Q_START] = new_start
                state[_Q_STOP] = new_stop
                state[_Q_ONWARD] = onward
                new_stop = new_start
                onward = 1 << _U
            elif head & ppd.MARK << ppd.MARK_SHIFT and depth >= shortest:
                kind = (head >> ppd.MARK_SHIFT & ppd.MARK) - 1
                if now_used & _INEXACT or state[REPORTED] >> kind & 1:
                    state[LENGTH] = depth + 1
                    state[PATH] = 0 if now_used & _INEXACT else new_start
                    found = kind + 1
                elif state[COUNTING]:
                    counts[kind] = counts[kind] + 1
                    rest = (depth + 1) * KINDS + kind
                    counts[rest] = counts[rest] + 1
                    rest = (word[0] + (BY_LETTER - ppd.SPELLED)) * KINDS + kind
                    counts[rest] = counts[rest] + 1
                    rest = kind + POINTS * KINDS
                    counts[rest] = points[depth + 1] + counts[rest]
        elif rest and head >> ppd.NEXT_SHIFT:
            continue  # the stretch has ended, but not the node
        elif letter:
            wanted = 0
            continue

        # 6. Follow the arc, or the jump.
        rest = shape[ppd.FIRST_BASES] if code < shape[ppd.BASES_SPLIT] else shape[ppd.LATER_BASES]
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
        rest = at + offset
        target = target + rest if head & ppd.RELATIVE else size - target
        if target < rest or target > size:
            return ppd.DAMAGED
        if not letter:
            at = target - offset
        elif onward and target < size:
            at = depth << _FRAME_SHIFT
            frames[at + WANTED] = wanted
            if wanted:
                frames[at] = rest
                frames[at + USED] = used
                rest = head >> ppd.NEXT_SHIFT << _TABLE_SHIFT | free
                frames[at + SPAN] = stop << _STOP_SHIFT | rest | start << _START_SHIFT
            depth += 1
            if depth >= shape[ppd.LONGEST]:
                return ppd.DAMAGED
            at = target - offset
            head = 0
            wanted = onward
            used = now_used
            start = new_start
            stop = new_stop
            free = new_free
        if found:
            break
    if depth >= 0:
        rest = depth << _FRAME_SHIFT
        frames[rest] = at + offset
        frames[rest + WANTED] = wanted
        frames[rest + USED] = used
        head = head >> ppd.NEXT_SHIFT << _TABLE_SHIFT | free
        frames[rest + SPAN] = stop << _STOP_SHIFT | head | start << _START_SHIFT
    state[FRAMES] = depth + 1
    state[BUDGET] = budget if budget > 0 else 0
    state[VISITS] = visits
    return found
