"""A key matrix on the board's own pins, and arcade buttons, scanned by a timer.

Its rows have a pin each, or come from a decoder such as the 74HC138. It is scanned active low
(open-drain rows, pulled-up columns), because an RP2350's undriven input can stick high even
against a pull-down.
"""

import sys

from pickpocket.drivers.scanning import ANY_CLOSED, SCANNED, UNSETTLED, Scanner, debounce

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8, ptr32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as object  # viper's signatures take no other name

_ALL = 255  # of the pins of a row


@micropython.viper
def _low(pins: object, wanted: int) -> int:
    """A bit for each pin that is low. Only those whose bits are `wanted` are read."""
    low = 0
    bit = 1
    for pin in pins:
        if wanted & bit and not pin():
            low |= bit
        bit <<= 1
    return low


@micropython.viper
def _is_unchanged(keys: object, columns: int) -> int:
    """Whether the rows that closed just those columns each still do, and no other row does."""
    closed = ptr8(keys.closed)
    rows = int(keys.height)
    held = others = 0
    for row in range(rows):
        if closed[row]:
            keys.drive[row](1)
            held += 1
            others |= closed[row]
    others = others ^ columns | int(_low(keys.sense, columns))
    for row in range(rows if held > 1 else 0):  # as with a shift and its key
        if closed[row]:
            keys.drive[row](0)
            others |= closed[row] ^ int(_low(keys.sense, columns))
            keys.drive[row](1)
    for row in range(rows):
        if closed[row]:
            keys.drive[row](0)
    return 0 if others else held


class Driver(Scanner):
    @micropython.viper
    def scan(self: object, _timer: object) -> int:
        """In viper, since bytecode in a callback can swallow Ctrl-C."""
        ring = ptr32(self.ring)
        ring[SCANNED] = 1
        rows = int(self.height)
        decoded = int(len(self.drive)) < rows
        # Rows that have a pin each all rest low, so one reading tells whether anything is pressed.
        busy = 1 if decoded else int(_low(self.sense, _ALL))
        buttons = int(_low(self.buttons, _ALL)) if self.buttons else 0
        if not (busy | buttons | ring[ANY_CLOSED] | ring[UNSETTLED]):
            return 0
        ring[ANY_CLOSED] = busy | buttons  # so that the scan that finds all open is followed too
        closed = ptr8(self.closed)
        # While keys are held, a few more readings usually spare the reading of every row.
        known = 0 if decoded else int(_is_unchanged(self, busy))
        if known and not ring[UNSETTLED] and buttons == (closed[rows] if self.buttons else 0):
            return 0
        now = self.now()
        levels = 0
        for row in range(0 if known else rows + 1):
            if busy:
                wanted = 0 if row == rows else row if decoded else -1 - (1 << row)
                bit = 1
                for line in self.drive:
                    if (wanted ^ levels) & bit:
                        line(1 if wanted & bit else 0)
                    bit <<= 1
                levels = wanted
            if row < rows:
                closed[row] = int(_low(self.sense, _ALL)) if busy else 0
        if self.buttons:
            closed[rows] = buttons
        debounce(self, now)
        return 0
