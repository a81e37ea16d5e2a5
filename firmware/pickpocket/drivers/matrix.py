"""A key matrix on the board's own pins, and arcade buttons, scanned a thousand times a second.

Its rows have a pin each, or come from a decoder such as the 74HC138. It is scanned active low
(open-drain rows, pulled-up columns), because an RP2350's undriven input can stick high even
against a pull-down.
"""

from array import array

from pickpocket.drivers import scanning
from pickpocket.drivers.keymap import Keymap
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

CHECK_MS = 250


class Driver(Keymap):
    scan = scanning.scan

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        super().__init__(config)
        pin = machine.Pin
        mode = pin.OPEN_DRAIN if "rows" in config else pin.OUT
        self.drive = [pin(n, mode, value=0) for n in config.get("rows") or config["decoder"]]
        self.sense = [pin(n, pin.IN, pin.PULL_UP) for n in config["columns"]]
        self.buttons = [pin(n, pin.IN, pin.PULL_UP) for n in config.get("buttons", ())]
        self.now = clock.now
        rows = len(self.closed)
        self.doubt = bytearray(rows)
        self.active = bytearray(rows)
        self.phase = bytearray(rows * 8)
        self.times = array("I", range(rows * 16))
        self.ring = array("I", [0] * 130)
        self.timer = machine.Timer(config["timer"]["id"])
        self._timing = {"period": 1, "mode": machine.Timer.PERIODIC, "callback": self.scan}
        if config["timer"]["hard"]:
            self._timing["hard"] = True
        self.scanned = False  # since the last check
        self._check(clock.now())

    def _check(self, now: int) -> None:
        """Start the scanner if it is not running: MicroPython cancels a timer that has raised."""
        if not self.scanned:
            self.timer.init(**self._timing)
        self.scanned = False
        self._checked = now

    def pop(self, now: int) -> "tuple[int, int] | None":
        if not 0 <= elapsed(self._checked, now) < CHECK_MS:
            self._check(now)
        ring = self.ring
        tail = ring[129]
        if ring[128] == tail:
            return None
        event = ring[tail * 2], ring[tail * 2 + 1]
        ring[129] = tail + 1 & 63
        return event

    def waiting(self) -> bool:
        return self.ring[128] != self.ring[129] or any(0 < state < 255 for state in self.phase)
