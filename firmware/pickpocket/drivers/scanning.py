"""The interrupt that scans a matrix.Driver's switches into its ring. It must not allocate.

A press is reported a fixed time after its first contact, so presses leave the ring in the order
in which they began however long each one bounced.
"""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    object = Any  # viper knows only its own names for types

_CONFIRM_MS = const(8)
_RELEASE_MS = const(12)
_RING = const(64)
_TICKS = const(0x3FFFFFFF)
_DOWN = const(0x100)
_FIRST_SHIFT = const(0x200)
# A switch's phase: 0 is open, _HELD is reported, and any other counts the scans that saw it closed.
_HELD = const(255)


@micropython.viper
def _low(pins: object) -> int:
    low = 0
    bit = 1
    for pin in pins:
        if not pin():
            low |= bit
        bit <<= 1
    return low


@micropython.viper
def scan(keys: object, _timer: object) -> int:
    keys.scanned = True
    now = int(keys.now())
    closed = ptr8(keys.closed)
    doubt = ptr8(keys.doubt)
    rows = int(keys.height)
    decoded = int(len(keys.drive)) < rows
    # Rows that have a pin each all rest low, so one reading tells whether anything is pressed.
    busy = 1 if decoded else int(_low(keys.sense))
    levels = 0
    for row in range(rows + 1):
        low = 0
        if busy:
            wanted = 0 if row == rows else row if decoded else -1 - (1 << row)
            bit = 1
            for line in keys.drive:
                if (wanted ^ levels) & bit:
                    line(1 if wanted & bit else 0)
                bit <<= 1
            levels = wanted
        if row < rows:
            if busy:
                low = int(_low(keys.sense))
            closed[row] = low
            doubt[row] = 0
            for other in range(row if low else 0):
                shared = low & closed[other]
                if shared & (shared - 1):  # a rectangle: any of its corners may be a ghost
                    doubt[row] = doubt[row] | shared
                    doubt[other] = doubt[other] | shared
    if keys.buttons:
        closed[rows] = int(_low(keys.buttons))
        rows += 1

    active = ptr8(keys.active)
    phase = ptr8(keys.phase)
    times = ptr32(keys.times)  # each switch's first contact, and its latest
    ring = ptr32(keys.ring)  # events and their ticks; then where to write, and where to read
    for row in range(rows):
        todo = closed[row] | active[row]
        switch = row * 8
        bit = 1
        while bit <= todo:
            if todo & bit:
                state = phase[switch]
                event = -1
                if closed[row] & bit:
                    times[switch * 2 + 1] = now
                if state == 0:
                    times[switch * 2] = now
                at = times[switch * 2 + 1 if state == _HELD else switch * 2]
                if state == _HELD:
                    if (now - at) & _TICKS >= _RELEASE_MS:
                        event = switch
                else:
                    if state < 2 and closed[row] & (doubt[row] ^ bit) & bit:
                        state += 1
                    if (now - at) & _TICKS >= _CONFIRM_MS:
                        if state < 2:  # one scan alone is noise
                            state = 0
                        else:
                            event = switch | _DOWN
                head = ring[_RING * 2]
                # If the ring is full the switch keeps its phase, and the next scan tries again.
                if event >= 0 and (head + 1) & (_RING - 1) != ring[_RING * 2 + 1]:
                    state = _HELD if event & _DOWN else 0
                    mark = _FIRST_SHIFT
                    for name in keys.shifts:
                        shift = int(name)
                        if phase[shift] and (times[shift * 2 + 1] - at) & _TICKS < _TICKS >> 1:
                            event |= mark
                        mark <<= 1
                    ring[head * 2] = event
                    ring[head * 2 + 1] = at
                    ring[_RING * 2] = (head + 1) & (_RING - 1)
                phase[switch] = state
                active[row] = active[row] | bit if state else active[row] & (bit ^ 255)
            switch += 1
            bit <<= 1
    return 0
