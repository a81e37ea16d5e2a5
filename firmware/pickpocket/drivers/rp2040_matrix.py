"""The matrix on an RP2040, read through its single-cycle port: all the columns in one load."""

from array import array

from pickpocket.drivers import matrix
from pickpocket.drivers.scanning import SCANNED, UNSETTLED, debounce

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from typing import Any as object  # viper's signatures take no other name

    from pickpocket.drivers.clock import Clock
    from pickpocket.system.hardware import Address as ptr32
    from pickpocket.system.standins import micropython, ptr8

# Addresses, as their upper halves, and registers, as words from there.
_SIO_PAGE = 0xD000
_INPUTS = 1
_ENABLE_OUTPUTS = 9
_DISABLE_OUTPUTS = 10
_TIMER_PAGE = 0x4005
_MICROSECONDS = 0x100A
# A released column rises through its pull-up: 80 kOhm at most, against some 50 pF of membrane.
_SETTLING_US = 12

# What `masks` holds. Then come the bits of the rows' pins, the columns' and the buttons'.
_ALL_ROWS = 0
_ALL_INPUTS = 1
_COLUMN_COUNT = 2
_PINS = 3


class Driver(matrix.Driver):
    """MicroPython makes an open drain of a pin by holding it low and switching its output."""

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        rows = [1 << pin for pin in config["rows"]]
        inputs = [1 << pin for pin in config["columns"] + config.get("buttons", [])]
        self.masks = array("I", [sum(rows), sum(inputs), len(config["columns"])] + rows + inputs)
        super().__init__(config, machine, clock)

    @micropython.viper
    def scan(self: object, _timer: object) -> int:
        sio = ptr32(int(_SIO_PAGE) << 16)
        ring = ptr32(self.ring)
        masks = ptr32(self.masks)
        ring[SCANNED] = 1
        if sio[_INPUTS] & masks[_ALL_INPUTS] == masks[_ALL_INPUTS] and not ring[UNSETTLED]:
            return 0
        now = self.now()
        timer = ptr32((int(_TIMER_PAGE) << 16) + (_MICROSECONDS << 2))
        closed = ptr8(self.closed)
        rows = int(self.height)
        buttons = _PINS + rows + masks[_COLUMN_COUNT]
        for row in range(int(len(self.closed))):
            first = buttons
            end = int(len(self.masks))
            if row < rows:
                first = _PINS + rows
                end = buttons
                sio[_DISABLE_OUTPUTS] = masks[_ALL_ROWS]
                sio[_ENABLE_OUTPUTS] = masks[_PINS + row]
                began = timer[0]
                while timer[0] - began <= _SETTLING_US:
                    pass
            levels = sio[_INPUTS]
            low = 0
            while end > first:
                end -= 1
                low = low << 1 | (0 if levels & masks[end] else 1)
            closed[row] = low
        sio[_ENABLE_OUTPUTS] = masks[_ALL_ROWS]
        debounce(self, now)
        return 0
