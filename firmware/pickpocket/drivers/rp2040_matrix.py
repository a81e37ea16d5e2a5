"""The matrix on an RP2040, read through its single-cycle port: all the columns in one load."""

from array import array

from pickpocket.drivers.scanning import ANY_CLOSED, SCANNED, UNSETTLED, Scanner, debounce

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
_ALL_COLUMNS = 2
_COLUMN_COUNT = 3
_BUSY_ROWS = 4  # those in which the last scan found anything
_PINS = 5


class Driver(Scanner):
    """MicroPython makes an open drain of a pin by holding it low and switching its output."""

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        rows = [1 << pin for pin in config["rows"]]
        inputs = [1 << pin for pin in config["columns"] + config.get("buttons", [])]
        count = len(config["columns"])
        totals = [sum(rows), sum(inputs), sum(inputs[:count]), count, 0]
        self.masks = array("I", totals + rows + inputs)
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
        timer = ptr32((int(_TIMER_PAGE) << 16) + (_MICROSECONDS << 2))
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
                sio[_DISABLE_OUTPUTS] = masks[_ALL_ROWS]
                sio[_ENABLE_OUTPUTS] = pins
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
        sio[_ENABLE_OUTPUTS] = masks[_ALL_ROWS]
        if news:
            debounce(self, self.now())
        return 0
