"""A key matrix on the board's own pins, and arcade buttons, scanned a thousand times a second.

Its rows have a pin each, or come from a decoder such as the 74HC138. It is scanned active low
(open-drain rows, pulled-up columns), because an RP2350's undriven input can stick high even
against a pull-down.
"""

import sys
from array import array

from pickpocket.drivers.keymap import Keymap
from pickpocket.drivers.scanning import (
    CONFIRMING,
    EVENTS,
    READ_AT,
    RING_EVENTS,
    SCANNED,
    UNSETTLED,
    WRITE_AT,
    debounce,
)
from pickpocket.system.ticks import elapsed

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from typing import Any as object  # viper's signatures take no other name

    from pickpocket.drivers.clock import Clock

CHECK_MS = 250


@micropython.viper
def _low(pins: object) -> int:
    low = 0
    bit = 1
    for pin in pins:
        if not pin():
            low |= bit
        bit <<= 1
    return low


class Driver(Keymap):
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        super().__init__(config)
        pin = machine.Pin
        mode = pin.OPEN_DRAIN if "rows" in config else pin.OUT
        self.drive = [pin(n, mode, value=0) for n in config.get("rows") or config["decoder"]]
        self.sense = [pin(n, pin.IN, pin.PULL_UP) for n in config["columns"]]
        self.buttons = [pin(n, pin.IN, pin.PULL_UP) for n in config.get("buttons", ())]
        self.now = clock.now
        switches = 8 * len(self.closed)
        self.active = bytearray(len(self.closed))
        self.phase = bytearray(switches)
        self.times = array("I", bytes(4 * 2 * switches))
        self.ring = array("I", bytes(4 * (EVENTS + 2 * RING_EVENTS)))
        self.timer = machine.Timer(config["timer"]["id"])
        self._timing = {"period": 1, "mode": machine.Timer.PERIODIC, "callback": self.scan}
        if config["timer"]["hard"]:
            self._timing["hard"] = True
        self._check(clock.now())

    @micropython.viper
    def scan(self: object, _timer: object) -> int:
        """In viper, since bytecode in a callback can swallow Ctrl-C. It must not allocate."""
        ring = ptr32(self.ring)
        ring[SCANNED] = 1
        rows = int(self.height)
        decoded = int(len(self.drive)) < rows
        # Rows that have a pin each all rest low, so one reading tells whether anything is pressed.
        busy = 1 if decoded else int(_low(self.sense))
        buttons = int(_low(self.buttons)) if self.buttons else 0
        if not (busy | buttons | ring[UNSETTLED]):
            return 0
        now = self.now()
        closed = ptr8(self.closed)
        levels = 0
        for row in range(rows + 1):
            if busy:
                wanted = 0 if row == rows else row if decoded else -1 - (1 << row)
                bit = 1
                for line in self.drive:
                    if (wanted ^ levels) & bit:
                        line(1 if wanted & bit else 0)
                    bit <<= 1
                levels = wanted
            if row < rows:
                closed[row] = int(_low(self.sense)) if busy else 0
        if self.buttons:
            closed[rows] = buttons
        debounce(self, now)
        return 0

    def _check(self, now: int) -> None:
        """Start the scanner if it is not running: MicroPython cancels a timer that has raised."""
        if not self.ring[SCANNED]:
            self.timer.init(**self._timing)
        self.ring[SCANNED] = 0
        self._checked = now

    def pop(self, now: int) -> "tuple[int, int] | None":
        ring = self.ring
        at = ring[READ_AT]
        if ring[WRITE_AT] == at:
            if not 0 <= elapsed(self._checked, now) < CHECK_MS:
                self._check(now)
            return None
        event = ring[EVENTS + 2 * at], ring[EVENTS + 2 * at + 1]
        ring[READ_AT] = (at + 1) % RING_EVENTS
        return event

    def waiting(self) -> bool:
        ring = self.ring
        return ring[CONFIRMING] != 0 or ring[WRITE_AT] != ring[READ_AT]
