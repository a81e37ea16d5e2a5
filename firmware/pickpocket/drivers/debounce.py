"""Turns raw scans of any switches into a ring of presses and releases, without allocating.

A press is reported a fixed time after its first contact, so presses leave the ring in the order
in which they began however long each one bounced.
"""

import sys
from array import array

if sys.implementation.name != "micropython":
    from pickpocket.standins import const, micropython, ptr8, ptr32

_CONFIRM_MS = const(8)
_RELEASE_MS = const(12)
_RING = const(64)
_TICKS = const(0x3FFFFFFF)
# A switch's phase: 0 is open, _HELD is reported, and any other counts the scans that saw it closed.
_HELD = const(255)

DOWN = const(0x100)
FIRST_SHIFT = const(0x200)


class Debouncer:
    """Switch number 8r + c is bit c of `closed[r]`. `shifts` are the numbers of the shift keys.

    A scanner fills `closed`, sets in `doubt` the switches that may be ghosts, and calls `settle`.
    """

    def __init__(self, rows: int, shifts: bytes) -> None:
        self.closed = bytearray(rows)
        self.doubt = bytearray(rows)
        self._shifts = shifts
        self._active = bytearray(rows)
        self._phase = bytearray(rows * 8)
        self._first = array("I", [0] * (rows * 8))
        self._last = array("I", [0] * (rows * 8))
        self._ring = array("I", [0] * (_RING * 2))
        self._ends = bytearray(2)  # where the timer writes, and where `pop` reads

    @micropython.viper
    def settle(self, now: int) -> int:
        closed = ptr8(self.closed)
        active = ptr8(self._active)
        for row in range(int(len(self.closed))):
            todo = closed[row] | active[row]
            if todo == 0:
                continue
            phase = ptr8(self._phase)
            first = ptr32(self._first)
            last = ptr32(self._last)
            sure = closed[row] & (ptr8(self.doubt)[row] ^ 255)
            switch = row * 8
            bit = 1
            while bit <= todo:
                if todo & bit:
                    state = phase[switch]
                    if closed[row] & bit:
                        last[switch] = now
                    if state == _HELD:
                        quiet = (now - last[switch]) & _TICKS
                        if quiet >= _RELEASE_MS and int(self._push(switch, last[switch])):
                            state = 0
                    else:
                        if state == 0:
                            first[switch] = now
                        if sure & bit and state < 2:
                            state += 1
                        if (now - first[switch]) & _TICKS >= _CONFIRM_MS:
                            if state < 2:  # one scan alone is noise
                                state = 0
                            elif int(self._push(switch | DOWN, first[switch])):
                                state = _HELD
                    phase[switch] = state
                    active[row] = active[row] | bit if state else active[row] & (bit ^ 255)
                switch += 1
                bit <<= 1
        return 0

    @micropython.viper
    def _push(self, event: int, at: int) -> int:
        """0 if the ring is full: the switch then keeps its phase, and the next scan tries again."""
        ends = ptr8(self._ends)
        head = ends[0]
        if (head + 1) & (_RING - 1) == ends[1]:
            return 0
        shifts = ptr8(self._shifts)
        for index in range(int(len(self._shifts))):
            shift = shifts[index]
            since = (ptr32(self._last)[shift] - at) & _TICKS
            if ptr8(self._phase)[shift] != 0 and since < _TICKS >> 1:
                event |= FIRST_SHIFT << index
        ring = ptr32(self._ring)
        ring[head * 2] = event
        ring[head * 2 + 1] = at
        ends[0] = (head + 1) & (_RING - 1)
        return 1

    def pop(self) -> "tuple[int, int] | None":
        """The oldest event (the switch, with DOWN and a bit for each shift held) and its tick."""
        head, tail = self._ends
        if head == tail:
            return None
        event = self._ring[tail * 2], self._ring[tail * 2 + 1]
        self._ends[1] = (tail + 1) % _RING
        return event

    def waiting(self) -> bool:
        return self._ends[0] != self._ends[1] or any(0 < state < _HELD for state in self._phase)
