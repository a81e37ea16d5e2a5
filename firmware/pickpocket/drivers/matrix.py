"""A key matrix with no diodes, such as the Spectrum's, scanned a thousand times a second.

It is scanned active low (open-drain rows, pulled-up columns), because an RP2350's undriven input
can stick high even against a pull-down.
"""

import sys

from pickpocket.drivers.keymap import Keymap

if sys.implementation.name != "micropython":
    from pickpocket.standins import micropython, ptr8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock


class Driver(Keymap):
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        super().__init__(config)
        pin = machine.Pin
        self._drive = [pin(number, pin.OPEN_DRAIN, value=0) for number in config["rows"]]
        self._sense = [pin(number, pin.IN, pin.PULL_UP) for number in config["columns"]]
        self._now = clock.now
        timer = config["timer"]
        options = {"hard": True} if timer["hard"] else {}
        self._timer = machine.Timer(timer["id"])
        self._timer.init(freq=1000, mode=machine.Timer.PERIODIC, callback=self.scan, **options)

    @micropython.viper
    def _columns(self) -> int:
        low = 0
        bit = 1
        for column in self._sense:
            if int(column()) == 0:
                low |= bit
            bit <<= 1
        return low

    @micropython.viper
    def scan(self, _timer: object) -> int:
        """Runs as an interrupt: it must not allocate."""
        now = int(self._now())
        closed = ptr8(self.switches.closed)
        doubt = ptr8(self.switches.doubt)
        rows = int(len(self._drive))
        for row in range(rows):
            closed[row] = 0
            doubt[row] = 0
        # Every row rests low, so one reading tells whether anything is pressed.
        if int(self._columns()):
            for line in self._drive:
                line(1)
            row = 0
            for line in self._drive:
                line(0)
                closed[row] = int(self._columns())
                line(1)
                for other in range(row):
                    shared = closed[row] & closed[other]
                    if shared & (shared - 1):  # a rectangle: any of its corners may be a ghost
                        doubt[row] = doubt[row] | shared
                        doubt[other] = doubt[other] | shared
                row += 1  # noqa: SIM113 (enumerate allocates)
            for line in self._drive:
                line(0)
        return int(self.switches.settle(now))
