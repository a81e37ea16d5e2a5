"""Turns readings of a matrix into presses and releases. It runs in an interrupt: no allocating.

A press is reported a fixed time after its first contact, so presses leave the ring in the order
in which they began however long each one bounced. Out of a race, one that is alone goes sooner.
"""

import sys
from array import array

from pickpocket.drivers.keymap import DOWN, FIRST_SHIFT, ROW, Keymap
from pickpocket.system.ticks import MASK, elapsed

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from typing import Any as object  # viper's signatures take no other name

    from pickpocket.drivers.clock import Clock

# What a driver's `ring` holds: these, and then RING_EVENTS pairs of an event and its tick.
SCANNED = 0  # set by every scan, so that a scanner that has stopped can be noticed
UNSETTLED = 1  # whether any switch's press or release has yet to be reported
CONFIRMING = 2  # how many presses have begun that are not yet in the ring
WRITE_AT = 3
READ_AT = 4
ANY_CLOSED = 5  # at the last scan
UNRACED = 6  # 1, or 0 in a race
EVENTS = 7
RING_EVENTS = 64

CHECK_MS = 250
_CONFIRM_MS = 8  # a press that is not sure by then was none
_ALONE_MS = 4
_RELEASE_MS = 11  # from the first scan that saw it open
# A switch's phase: 0 is open, and any but these counts the scans that saw it closed.
_HELD = 255  # reported, and still closed
_OPENING = 254  # reported, and open at the last scan
_SURE = 2  # one scan alone is noise
# Its `times`.
_FIRST_CONTACT = 0
_LATEST_CONTACT = 1


@micropython.viper
def debounce(keys: object, now: int) -> int:
    """Follow `keys.closed`, which has just been read. If that is unchanged, only when UNSETTLED."""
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
        for other in range(height if row < height and trusted & (trusted - 1) else 0):
            shared = closed[row] & closed[other]
            if other != row and shared & (shared - 1):  # a rectangle: any corner may be a ghost
                trusted &= shared ^ 255
        switch = row * ROW
        bit = 1
        while bit <= todo:
            if todo & bit:
                state = phase[switch]
                event = -1
                if closed[row] & bit or state == _HELD:
                    times[switch * 2 + _LATEST_CONTACT] = now
                if state == 0:
                    times[switch * 2 + _FIRST_CONTACT] = now
                at = times[switch * 2 + (_LATEST_CONTACT if state >= _OPENING else _FIRST_CONTACT)]
                if state >= _OPENING:
                    state = _HELD if closed[row] & bit else _OPENING
                    if (now - at) & MASK >= _RELEASE_MS:
                        event = switch
                else:
                    if state < _SURE and trusted & bit:
                        state += 1
                    if state == _SURE:
                        wait = _ALONE_MS if ring[CONFIRMING] <= ring[UNRACED] else _CONFIRM_MS
                        if (now - at) & MASK >= wait:
                            event = switch | DOWN
                    elif (now - at) & MASK >= _CONFIRM_MS:
                        state = 0
                head = ring[WRITE_AT]
                # If the ring is full the switch keeps its phase, and the next scan tries again.
                if event >= 0 and (head + 1) & (RING_EVENTS - 1) != ring[READ_AT]:
                    state = _HELD if event & DOWN else 0
                    mark = FIRST_SHIFT
                    for name in keys.shifts:
                        shift = int(name)
                        since = (times[shift * 2 + _LATEST_CONTACT] - at) & MASK
                        if phase[shift] == _HELD or (phase[shift] and since < MASK >> 1):
                            event |= mark
                        mark <<= 1
                    ring[EVENTS + head * 2] = event
                    ring[EVENTS + head * 2 + 1] = at
                    ring[WRITE_AT] = (head + 1) & (RING_EVENTS - 1)
                phase[switch] = state
                active[row] = active[row] | bit if state else active[row] & (bit ^ 255)
                if state != 0 and (state != _HELD or not closed[row] & bit):
                    unsettled = 1
                    if state < _OPENING:
                        confirming += 1
            switch += 1
            bit <<= 1
    ring[UNSETTLED] = unsettled
    ring[CONFIRMING] = confirming
    return 0


class Scanner(Keymap):
    """A keyboard that a timer scans: every millisecond in a race, and otherwise half as often.

    A driver supplies `scan`.
    """

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        super().__init__(config)
        pin = machine.Pin
        mode = pin.OPEN_DRAIN if "rows" in config else pin.OUT
        self.drive = [pin(n, mode, value=0) for n in config.get("rows") or config["decoder"]]
        self.sense = [pin(n, pin.IN, pin.PULL_UP) for n in config["columns"]]
        self.buttons = [pin(n, pin.IN, pin.PULL_UP) for n in config.get("buttons", ())]
        self.now = clock.now
        switches = ROW * len(self.closed)
        self.active = bytearray(len(self.closed))
        self.phase = bytearray(switches)
        self.times = array("I", bytes(4 * 2 * switches))
        self.ring = array("I", bytes(4 * (EVENTS + 2 * RING_EVENTS)))
        self.timer = machine.Timer(config["timer"]["id"])
        self._timing = {"period": 1, "mode": machine.Timer.PERIODIC, "callback": self.scan}
        if config["timer"]["hard"]:
            self._timing["hard"] = True
        self._check(clock.now())

    def scan(self, _timer: object) -> int:
        """Read the switches into `closed`, set SCANNED, and `debounce`. It must not allocate."""
        raise NotImplementedError

    def _check(self, now: int) -> None:
        """Start the scanner if it is not running: MicroPython cancels a timer that has raised."""
        period, self.ring[UNRACED] = (1, 0) if self.racing else (2, 1)
        if not self.ring[SCANNED] or period != self._timing["period"]:
            self._timing["period"] = period
            self.timer.init(**self._timing)
        self.ring[SCANNED] = 0
        self._checked = now

    def pop(self, now: int) -> "tuple[int, int] | None":
        ring = self.ring
        at = ring[READ_AT]
        if ring[WRITE_AT] == at:
            hurry = self.racing and self._timing["period"] > 1
            if hurry or not 0 <= elapsed(self._checked, now) < CHECK_MS:
                self._check(now)
            return None
        event = ring[EVENTS + 2 * at], ring[EVENTS + 2 * at + 1]
        ring[READ_AT] = (at + 1) % RING_EVENTS
        return event

    def waiting(self) -> bool:
        ring = self.ring
        return ring[CONFIRMING] != 0 or ring[WRITE_AT] != ring[READ_AT]
