"""The PicoCalc's keyboard chip, which also sets the backlight and measures the battery.

The chip queues characters in the order in which it scans, so its queue alone would always favour
the same seat. At a press, its raw matrix is read too: every key that is down there ties.
"""

from pickpocket.drivers.i2c_keys import I2cKeys
from pickpocket.drivers.keymap import COLUMN, ROW_SHIFT
from pickpocket.system.power import BRIGHT
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

_ADDRESS = 0x1F
_BACKLIGHT, _QUEUE, _BATTERY, _MATRIX, _WRITE = 0x05, 0x09, 0x0B, 0x0C, 0x80  # registers; a flag
_MATRIX_BYTES, _MOST_EVENTS = 10, 32
_PRESSED, _HELD = 1, 2  # an event's state
_PERCENT = 0x7F  # the other bit tells of charging
_SCANNED_COLUMNS = 0x7F  # the keys of the last have a pin each, and make no ghosts
_RACING_MS = 14  # so that the matrix is read before the chip's next scan
_RESTING_MS = 30  # each question holds the processor for 5 ms, so they are rarer outside a race

# What the chip sends for each switch; then what it sends for each with Shift.
_SWITCHES = 68
_CODES = (
    b"\x85\x08p\n.lo\xa1\x84\xd4=8ik,\xa5\x83\xc1-7ujm\xa2\x82\t\\6yhn\xa3\x81\xb1/5tgb0"
    b"`4rfvcd93esx;' ]2w1qaz\0[\xb7\xb5\xb6\xb4"
    b"\x90\0P\0>LO\0\x89\xd5+*IK<\0\x88\0_&UJM\0\x87\xd2|^YHN\0\x86\xd0?%TGB)"
    b'~$RFVCD(#ESX:"\0}@W!QAZ\0{\0\xd6\xd7\0'
)
# Alt and the Shifts hide the release of these: Backspace, Enter, Space, B, I, left and right.
_HIDING = 7, 23, 31
_HIDDEN = b"\x01\x03\x36\x26\x0c\x40\x43"
_POWER_UP_LEVEL = 32  # of the backlight's 255
_LEAST_LEVEL = 16  # that the player can choose; a lower one is our own dimming


class Driver(I2cKeys):
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        self._asked = clock.now()
        self._level = BRIGHT
        self._brightest = 0
        self._has_matrix = self._has_battery = True
        super().__init__(config, machine, clock, _RACING_MS)

    def _read(self, register: int, count: int = 2) -> bytes:
        self.bus.writeto(_ADDRESS, bytes((register,)))
        return self.bus.readfrom(_ADDRESS, count)  # type: ignore[no-any-return]

    def start(self) -> None:
        for _ in range(_MOST_EVENTS):  # what was typed before now is stale
            if not self._read(_QUEUE)[0]:
                break
        # Early versions of the chip's program have no raw matrix, and may choke on the question.
        if self._has_matrix:
            self._has_matrix = False
            self._has_matrix = self._read(_MATRIX, _MATRIX_BYTES)[0] == _MATRIX
        if not self._brightest:  # the chip outlasts a soft reset, and may have been left dark
            self._note_brightness()
        self._light()

    def fetch(self) -> None:
        if not self.racing and 0 <= elapsed(self._asked, self.now()) < _RESTING_MS:
            return
        at = self._asked = self.now()
        matrix = None
        for _ in range(_MOST_EVENTS):
            state, code = self._read(_QUEUE)
            switch = _CODES.find(bytes((code,)))
            if not state:
                break
            if switch < 0 or state == _HELD:
                continue
            switch %= _SWITCHES
            row, bit = switch >> ROW_SHIFT, 1 << (switch & COLUMN)
            if state == _PRESSED and not self.closed[row] & bit:  # held keys repeat as presses
                if self._has_matrix and not (matrix and matrix[row] & bit):
                    at = self.now()
                    matrix = bytes(~byte & 255 for byte in self._read(_MATRIX, _MATRIX_BYTES)[1:])
                if matrix and self.is_ghost(switch, matrix, _SCANNED_COLUMNS):
                    continue
                if switch in _HIDING:
                    self.release(_HIDDEN)
            self.moved(switch, state == _PRESSED, at, matrix)
            if state == _PRESSED and switch in self.shifts:
                self.shift_latest(switch)
        self.ready = len(self.events)

    def light(self, level: int) -> None:
        if self._level == BRIGHT:
            self.talk(self._note_brightness)
        self._level = level
        self.talk(self._light)

    def _note_brightness(self) -> None:
        """The player's own choice, made with Alt and , or .

        The chip's first program takes this read for a write, of whatever follows the register in
        its buffer. So a level is sent along, which later programs ignore.
        """
        self._brightest = _POWER_UP_LEVEL
        self.bus.writeto(_ADDRESS, bytes((_BACKLIGHT, _POWER_UP_LEVEL)))
        level = self.bus.readfrom(_ADDRESS, 2)[1]
        if level >= _LEAST_LEVEL:
            self._brightest = level

    def _light(self) -> None:
        value = (0, (self._brightest + 3) // 4, self._brightest)[self._level]
        self.bus.writeto(_ADDRESS, bytes((_BACKLIGHT | _WRITE, value)))
        self.bus.readfrom(_ADDRESS, 2)

    def charge(self) -> "int | None":
        percent = self.talk(self._percent) if self._has_battery else None
        return percent if percent and percent <= 100 else None

    def _percent(self) -> int:
        self._has_battery = False  # for good, if the question silences the chip's first program
        percent = self._read(_BATTERY)[1] & _PERCENT
        self._has_battery = True
        return percent
