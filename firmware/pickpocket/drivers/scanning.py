"""Turns readings of a matrix into presses and releases. It runs in an interrupt: no allocating.

A press is reported a fixed time after its first contact, so presses leave the ring in the order
in which they began however long each one bounced.
"""

import sys

from pickpocket.drivers.keymap import DOWN, FIRST_SHIFT
from pickpocket.system.ticks import MASK

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

# What a driver's `ring` holds: these, and then RING_EVENTS pairs of an event and its tick.
SCANNED = const(0)  # set by every scan, so that a scanner that has stopped can be noticed
UNSETTLED = const(1)  # whether any switch is closed, or has yet to be reported open
CONFIRMING = const(2)  # whether a press has begun that is not yet in the ring
WRITE_AT = const(3)
READ_AT = const(4)
EVENTS = const(5)
RING_EVENTS = const(64)

_CONFIRM_MS = const(8)
_RELEASE_MS = const(12)
# A switch's phase: 0 is open, _HELD is reported, and any other counts the scans that saw it closed.
_HELD = const(255)
_SURE = const(2)  # one scan alone is noise
# Its `times`.
_FIRST_CONTACT = const(0)
_LATEST_CONTACT = const(1)


@micropython.viper
def debounce(keys: object, now: int) -> int:
    """Follow `keys.closed`, which has just been read."""
    closed = ptr8(keys.closed)
    active = ptr8(keys.active)  # by row: the switches whose phase is not 0
    phase = ptr8(keys.phase)
    times = ptr32(keys.times)
    ring = ptr32(keys.ring)
    height = int(keys.height)
    unsettled = confirming = 0
    for row in range(int(len(keys.closed))):
        todo = closed[row] | active[row]
        if not todo:
            continue
        trusted = closed[row]
        for other in range(height if row < height else 0):
            shared = closed[row] & closed[other]
            if other != row and shared & (shared - 1):  # a rectangle: any corner may be a ghost
                trusted &= shared ^ 255
        switch = row * 8
        bit = 1
        while bit <= todo:
            if todo & bit:
                state = phase[switch]
                event = -1
                if closed[row] & bit:
                    times[switch * 2 + _LATEST_CONTACT] = now
                if state == 0:
                    times[switch * 2 + _FIRST_CONTACT] = now
                at = times[switch * 2 + (_LATEST_CONTACT if state == _HELD else _FIRST_CONTACT)]
                if state == _HELD:
                    if (now - at) & MASK >= _RELEASE_MS:
                        event = switch
                else:
                    if state < _SURE and trusted & bit:
                        state += 1
                    if (now - at) & MASK >= _CONFIRM_MS:
                        if state < _SURE:
                            state = 0
                        else:
                            event = switch | DOWN
                head = ring[WRITE_AT]
                # If the ring is full the switch keeps its phase, and the next scan tries again.
                if event >= 0 and (head + 1) & (RING_EVENTS - 1) != ring[READ_AT]:
                    state = _HELD if event & DOWN else 0
                    mark = FIRST_SHIFT
                    for name in keys.shifts:
                        shift = int(name)
                        since = (times[shift * 2 + _LATEST_CONTACT] - at) & MASK
                        if phase[shift] and since < MASK >> 1:
                            event |= mark
                        mark <<= 1
                    ring[EVENTS + head * 2] = event
                    ring[EVENTS + head * 2 + 1] = at
                    ring[WRITE_AT] = (head + 1) & (RING_EVENTS - 1)
                phase[switch] = state
                active[row] = active[row] | bit if state else active[row] & (bit ^ 255)
                unsettled = 1
                if state != 0 and state != _HELD:
                    confirming = 1
            switch += 1
            bit <<= 1
    ring[UNSETTLED] = unsettled
    ring[CONFIRMING] = confirming
    return 0
