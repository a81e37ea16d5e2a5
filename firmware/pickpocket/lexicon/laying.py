"""Lay one word on a square of letters by plain backtracking, which is quick for real words."""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

# What `room` holds. It starts as zeros, and serves one square.
_LONGEST = 32
_PATH = 0  # by place in the word: its tile
_ORDER = _LONGEST  # by step: the place that it lays
_RARITY = 2 * _LONGEST  # by place: how many tiles have its letter
_TALLY = 3 * _LONGEST - ord("A")  # by narrow letter: the same, counted once
ROOM = _TALLY + 0xA0  # past the narrow form of every own letter

_MOST_STEPS = 150

ABSENT, LAID, UNSURE = 0, 1, 2


@micropython.viper
def lay(spelled: object, square: object, size: int, room: object) -> int:
    """LAID, with the tiles at the start of `room`; ABSENT; or UNSURE if it would take long.

    The word and the square are narrow letters. The word is laid outwards from its rarest
    letter, towards the next rarest first, and each letter on the first tile that will do.
    """
    word = ptr8(spelled)
    tiles = ptr8(square)
    notes = ptr8(room)
    length = int(len(spelled))
    count = size * size
    if length > _LONGEST or not length:
        return UNSURE
    if not notes[tiles[0] + _TALLY]:
        for tile in range(count):
            at = tiles[tile] + _TALLY
            notes[at] = notes[at] + 1
    first = 0
    for place in range(length):
        notes[place + _RARITY] = notes[word[place] + _TALLY]
        if notes[place + _RARITY] < notes[first + _RARITY]:
            first = place

    notes[_ORDER] = left = right = rarest = first
    for step in range(1, length):
        if left <= rarest and rarest <= right:  # it is laid, so find the next
            least = count + 1
            for place in range(length):
                if notes[place + _RARITY] < least and (place < left or place > right):
                    least = notes[place + _RARITY]
                    rarest = place
        if rarest < left:
            left -= 1
            notes[step + _ORDER] = left
        else:
            right += 1
            notes[step + _ORDER] = right

    step = tile = 0  # the next tile to try
    for _ in range(_MOST_STEPS):
        place = notes[step + _ORDER]
        letter = word[place]
        end = count
        beside = 0
        if step:
            beside = notes[place + 1 if place < first else place - 1]
            if tile < beside - size - 1:
                tile = beside - size - 1
            if end > beside + size + 2:
                end = beside + size + 2
        fits = False
        for other in range(tile, end):
            if tiles[other] == letter:
                across = other % size - beside % size
                if not step or across * across <= 1:
                    at = 0
                    while at < step and notes[notes[at + _ORDER] + _PATH] != other:
                        at += 1
                    if at == step:
                        tile = other
                        fits = True
                        break
        if fits:
            notes[place + _PATH] = tile
            step += 1
            if step == length:
                return LAID
            tile = 0
        elif step:
            step -= 1
            tile = notes[notes[step + _ORDER] + _PATH] + 1
        else:
            return ABSENT
    return UNSURE
