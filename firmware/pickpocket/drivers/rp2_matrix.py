"""The matrix on an RP2, read through its single-cycle port: all the columns in one load."""

from array import array

from pickpocket.drivers.rp2_registers import (
    DISABLE_OUTPUTS,
    ENABLE_OUTPUTS,
    MICROSECONDS,
)
from pickpocket.drivers.scanning import ANY_CLOSED, SCANNED, UNSETTLED, Scanner, debounce

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from typing import Any as object  # viper's signatures take no other name

    from pickpocket.drivers.clock import Clock
    from pickpocket.system.hardware import Address as ptr32
    from pickpocket.system.standins import micropython, ptr8

_SIO_PAGE = 0xD000  # the upper half of its address
_INPUTS = 1  # in words from there
# A released column rises through its pull-up: 80 kOhm at most, against some 50 pF of membrane.
_SETTLING_US = 12

# What `masks` holds. Then come the bits of the rows' pins, the columns' and the buttons'.
_ALL_ROWS = 0
_ALL_INPUTS = 1
_ALL_COLUMNS = 2
_COLUMN_COUNT = 3
_BUSY_ROWS = 4  # those in which the last scan found anything
_ENABLE = 5  # this and the next two are from rp2_registers
_DISABLE = 6
_TIMER_AT = 7
_PINS = 8


class Driver(Scanner):
    """MicroPython makes an open drain of a pin by holding it low and switching its output."""

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        from pickpocket.drivers.rp2_registers import registers

        rows = [1 << pin for pin in config["rows"]]
        inputs = [1 << pin for pin in config["columns"] + config.get("buttons", [])]
        count = len(config["columns"])
        totals = [sum(rows), sum(inputs), sum(inputs[:count]), count, 0]
        chip = registers()
        places = [chip[ENABLE_OUTPUTS], chip[DISABLE_OUTPUTS], chip[MICROSECONDS]]
        self.masks = array("I", totals + places + rows + inputs)
        super().__init__(config, machine, clock)

    @micropython.viper
    def scan(self: object, _timer: object) -> int:
        sio = ptr32(int(_SIO_PAGE) << 16)
        ring = ptr32(self.ring)
        masks = ptr32(self.masks)
        ring[SCANNED] = 1
        busy = sio[_INPUTS] & masks[_ALL_INPUTS] ^ masks[_ALL_INPUTS]
        news = ring[UNSETTLED]
        if not (busy | news | ring[ANY_CLOSED]):
            return 0
        ring[ANY_CLOSED] = 0
        timer = ptr32(masks[_TIMER_AT])
        closed = ptr8(self.closed)
        rows = int(self.height)
        buttons = _PINS + rows + masks[_COLUMN_COUNT]
        # While a key is held, one reading usually shows that all the other rows are open.
        wanted = masks[_BUSY_ROWS]
        masks[_BUSY_ROWS] = 0
        for row in range(-1, rows):
            pins = masks[_PINS + row] if row >= 0 else masks[_ALL_ROWS] ^ wanted
            low = 0
            if row < 0 or pins & wanted:
                sio[masks[_DISABLE]] = masks[_ALL_ROWS]
                sio[masks[_ENABLE]] = pins
                began = timer[0]
                while timer[0] - began <= _SETTLING_US:
                    pass
                levels = sio[_INPUTS]
                if levels & masks[_ALL_COLUMNS] != masks[_ALL_COLUMNS]:
                    if row < 0:
                        wanted = masks[_ALL_ROWS]
                        continue
                    masks[_BUSY_ROWS] = ring[ANY_CLOSED] = masks[_BUSY_ROWS] | pins
                    for column in range(masks[_COLUMN_COUNT]):
                        low |= 0 if levels & masks[_PINS + rows + column] else 1 << column
            if row >= 0:
                news |= closed[row] ^ low
                closed[row] = low
        if masks[_ALL_INPUTS] != masks[_ALL_COLUMNS]:
            low = 0
            for button in range(int(len(self.masks)) - buttons):
                low |= 0 if sio[_INPUTS] & masks[buttons + button] else 1 << button
            ring[ANY_CLOSED] = ring[ANY_CLOSED] | low
            news |= closed[rows] ^ low
            closed[rows] = low
        sio[masks[_ENABLE]] = masks[_ALL_ROWS]
        if news:
            debounce(self, self.now())
        return 0
