"""The PicoCalc's keyboard chip, which also sets the backlight and measures the battery.

This driver waits for each answer, as the twins need. A board has rp2_picocalc.py on top of it.
"""

import errno
from array import array

from pickpocket.drivers.i2c_keys import I2cKeys
from pickpocket.drivers.keymap import COLUMN, ROW_SHIFT
from pickpocket.drivers.picocalc_log import (
    END_OF_RUN,
    ENTRIES,
    HAS_MATRIX,
    HELD,
    MATRIX,
    MATRIX_BYTES,
    PRESSED,
    QUESTION,
    QUEUE,
    QUEUE_BYTES,
    READ_AT,
    RUN,
    STAMPS,
    STOPPED,
    UNTIED,
    WRITE_AT,
    note,
)
from pickpocket.system.power import BRIGHT
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

_ADDRESS = 0x1F
_BACKLIGHT, _BATTERY, _WRITE = 0x05, 0x0B, 0x80  # registers; a flag
_MOST_EVENTS = 32
_PERCENT = 0x7F  # the other bit tells of charging
_SCANNED_COLUMNS = 0x7F  # the keys of the last have a pin each, and make no ghosts
_RACING_MS = 10  # so that the matrix is read before the chip's next scan
_RESTING_MS = 30  # each question holds the processor for 5 ms, so they are rarer outside a race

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
        self._has_battery = True
        self.log = bytearray(ENTRIES * MATRIX_BYTES)
        self.state = array("I", bytes(4 * (STAMPS + ENTRIES)))
        self.state[HAS_MATRIX] = 1
        super().__init__(config, machine, clock, _RACING_MS)

    def ask(self, question: "tuple[int, ...]", size: int = 2) -> bytes:
        self.bus.writeto(_ADDRESS, bytes(question))
        return self.bus.readfrom(_ADDRESS, size)  # type: ignore[no-any-return]

    def start(self) -> None:
        state = self.state
        state[STOPPED] = 1
        for _ in range(_MOST_EVENTS):  # what was typed before now is stale
            if not self.ask((QUEUE,))[0]:
                break
        # Early versions of the chip's program have no raw matrix, and may choke on the question.
        if state[HAS_MATRIX]:
            state[HAS_MATRIX] = 0
            state[HAS_MATRIX] = self.ask((MATRIX,), MATRIX_BYTES)[0] == MATRIX
        if not self._brightest:  # the chip outlasts a soft reset, and may have been left dark
            self._note_brightness()
        self._light()
        self.down = bytearray(MATRIX_BYTES - 1)
        self._matrix: bytes | None = None
        self._unjudged: list[tuple[int, bool, int]] = []  # events that a matrix may yet follow
        state[READ_AT] = state[WRITE_AT] = state[RUN] = state[UNTIED] = 0
        state[QUESTION] = QUEUE
        state[STOPPED] = 0

    def fetch(self) -> None:
        if not self.racing and 0 <= elapsed(self._asked, self.now()) < _RESTING_MS:
            return
        self._asked = self.now()
        state = self.state
        for _ in range(_MOST_EVENTS):
            size = MATRIX_BYTES if state[QUESTION] == MATRIX else QUEUE_BYTES
            at = state[WRITE_AT] * MATRIX_BYTES
            self.log[at : at + size] = self.ask((state[QUESTION],), size)
            note(self, self.now())
            self.follow_log()
            if not state[RUN]:
                break

    def follow_log(self) -> None:
        state, log = self.state, self.log
        while state[READ_AT] != state[WRITE_AT]:
            at = state[READ_AT] * MATRIX_BYTES
            if log[at] == MATRIX:
                self._matrix = bytes(log[at + 1 : at + MATRIX_BYTES])
                self._judge()
            elif log[at] == END_OF_RUN:
                self._judge()
                self._matrix = None
                self.ready = len(self.events)
            elif log[at] != HELD:
                tick = state[STAMPS + state[READ_AT]]
                self._unjudged.append((log[at + 1], log[at] == PRESSED, tick))
            state[READ_AT] = (state[READ_AT] + 1) % ENTRIES
        if state[STOPPED]:
            raise OSError(errno.EIO)

    def _judge(self) -> None:
        matrix = self._matrix
        while self._unjudged:
            switch, down, tick = self._unjudged.pop(0)
            # Held keys repeat as presses.
            if down and not self.closed[switch >> ROW_SHIFT] >> (switch & COLUMN) & 1:
                if matrix and self.is_ghost(switch, matrix, _SCANNED_COLUMNS):
                    continue
                if switch in _HIDING:
                    self.release(_HIDDEN)
            self.moved(switch, down, tick, matrix)
            if down and switch in self.shifts:
                self.shift_latest(switch)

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
        level = self.ask((_BACKLIGHT, _POWER_UP_LEVEL))[1]
        if level >= _LEAST_LEVEL:
            self._brightest = level

    def _light(self) -> None:
        value = (0, (self._brightest + 3) // 4, self._brightest)[self._level]
        self.ask((_BACKLIGHT | _WRITE, value))

    def charge(self) -> "int | None":
        percent = self.talk(self._percent) if self._has_battery else None
        return percent if percent and percent <= 100 else None

    def _percent(self) -> int:
        self._has_battery = False  # for good, if the question silences the chip's first program
        percent = self.ask((_BATTERY,))[1] & _PERCENT
        self._has_battery = True
        return percent
