"""The PicoCalc's keyboard chip, which also sets the backlight and measures the battery.

The chip queues characters in the order in which it scans, so its queue alone would always favour
the same seat. At a press, its raw matrix is read too: every key that is down there ties.
"""

from pickpocket.drivers.i2c_keys import I2cKeys
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

# What the chip sends for each switch; then, from byte 68, what it sends with Shift.
_CODES = (
    b"\x85\x08p\n.lo\xa1\x84\xd4=8ik,\xa5\x83\xc1-7ujm\xa2\x82\t\\6yhn\xa3\x81\xb1/5tgb0"
    b"`4rfvcd93esx;' ]2w1qaz\0[\xb7\xb5\xb6\xb4"
    b"\x90\0P\0>LO\0\x89\xd5+*IK<\0\x88\0_&UJM\0\x87\xd2|^YHN\0\x86\xd0?%TGB)"
    b'~$RFVCD(#ESX:"\0}@W!QAZ\0{\0\xd6\xd7\0'
)
# Alt and the Shifts hide the release of these: Backspace, Enter, Space, B, I, left and right.
_HIDDEN = b"\x01\x03\x36\x26\x0c\x40\x43"
_POWER_UP_LEVEL = 32  # of the backlight's 255
_LEAST_LEVEL = 16  # that the player can choose; a lower one is our own dimming


class Driver(I2cKeys):
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        self._asked = clock.now()
        self._level = 2
        self._brightest = 0
        self._has_matrix = self._has_battery = True
        # Every 14 ms, so that the matrix is read before the chip's next scan.
        super().__init__(config, machine, clock, 14)

    def _read(self, register: int, count: int = 2) -> bytes:
        self.bus.writeto(0x1F, bytes((register,)))
        return self.bus.readfrom(0x1F, count)  # type: ignore[no-any-return]

    def start(self) -> None:
        for _ in range(32):  # what was typed before now is stale
            if not self._read(0x09)[0]:
                break
        # Early versions of the chip's program have no raw matrix, and may choke on the question.
        if self._has_matrix:
            self._has_matrix = False
            self._has_matrix = self._read(0x0C, 10)[0] == 0x0C
        if not self._brightest:  # the chip outlasts a soft reset, and may have been left dark
            self._note_brightness()
        self._light()

    def fetch(self) -> None:
        # Each question holds the processor for 5 ms, so they are rarer outside a race.
        if not self.racing and 0 <= elapsed(self._asked, self.now()) < 30:
            return
        at = self._asked = self.now()
        matrix = None
        for _ in range(32):
            state, code = self._read(0x09)
            switch = _CODES.find(bytes((code,)))
            if not state:
                break
            if switch < 0 or state == 2:
                continue
            switch %= 68
            row, bit = switch >> 3, 1 << (switch & 7)
            if state == 1 and not self.closed[row] & bit:  # held keys repeat as new presses
                if self._has_matrix and not (matrix and matrix[row] & bit):
                    at = self.now()
                    matrix = bytes(~byte & 255 for byte in self._read(0x0C, 10)[1:])
                if matrix and self.is_ghost(switch, matrix, 0x7F):
                    continue
                if switch in (7, 23, 31):
                    self.release(_HIDDEN)
            self.moved(switch, state == 1, at, matrix)
            if state == 1 and switch in self.shifts:
                self.shift_latest(switch)
        self.ready = len(self.events)

    def light(self, level: int) -> None:
        if self._level == 2:
            self.talk(self._note_brightness)
        self._level = level
        self.talk(self._light)

    def _note_brightness(self) -> None:
        """The player's own choice, made with Alt and , or .

        The chip's first program takes this read for a write, of whatever follows the register in
        its buffer. So a level is sent along, which later programs ignore.
        """
        self._brightest = _POWER_UP_LEVEL
        self.bus.writeto(0x1F, bytes((0x05, _POWER_UP_LEVEL)))
        level = self.bus.readfrom(0x1F, 2)[1]
        if level >= _LEAST_LEVEL:
            self._brightest = level

    def _light(self) -> None:
        value = (0, self._brightest + 3 >> 2, self._brightest)[self._level]
        self.bus.writeto(0x1F, bytes((0x85, value)))
        self.bus.readfrom(0x1F, 2)

    def charge(self) -> "int | None":
        percent = self.talk(self._percent) if self._has_battery else None
        return percent if percent and percent <= 100 else None

    def _percent(self) -> int:
        self._has_battery = False  # for good, if the question silences the chip's first program
        percent = self._read(0x0B)[1] & 0x7F
        self._has_battery = True
        return percent
