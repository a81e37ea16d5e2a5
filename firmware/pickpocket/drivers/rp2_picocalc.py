"""A PicoCalc's keyboard, asked from an interrupt through the queues of an RP2's I2C block.

A question takes 5 ms on the bus. The whole of it is queued at once, and a later tick takes the
answer, so the chip is asked all the time and the processor never waits.
"""

from array import array

from pickpocket.drivers import picocalc
from pickpocket.drivers.picocalc_log import (
    ENTRIES,
    MATRIX,
    MATRIX_BYTES,
    QUESTION,
    QUEUE_BYTES,
    READ_AT,
    RUN,
    STOPPED,
    WRITE_AT,
    note,
)
from pickpocket.drivers.rp2_registers import BUS_SPAN, I2C0
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from typing import Any as object  # viper's signatures take no other name

    from pickpocket.drivers.clock import Clock
    from pickpocket.system.hardware import Address as ptr32
    from pickpocket.system.standins import micropython, ptr8

# The block's registers, in words, and their bits.
_I2C_DATA = 4
_I2C_READ = 1 << 8
_I2C_STOP = 1 << 9
_I2C_EVENTS = 13
_I2C_ABORTED = 1 << 6
_I2C_CLEAR_ABORT = 21
_I2C_RECEIVED = 30

# What `port` holds.
_BLOCK_AT = 0
_AWAITED = 1  # the bytes of the answer to the question that is on the bus
_WAITED = 2  # ticks
_LENT = 3  # whether MicroPython's own driver wants the bus
_TICKED = 4

_PATIENCE_MS = 500  # the ticks that an erase of the flash has held up all come at once
_CHECK_MS = 250


class Driver(picocalc.Driver):
    """MicroPython sets the block up, and leaves it aimed at the chip after each question."""

    hard_timer = True  # whatever the board file says, which is for the driver that waits

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        from pickpocket.drivers.rp2_registers import registers

        chip = registers()
        self.port = array("I", (chip[I2C0] + chip[BUS_SPAN] * config["i2c"], 0, 0, 0, 0))
        super().__init__(config, machine, clock)

    def keep_asking(self) -> None:
        """Also called now and then, since MicroPython cancels a timer that has raised."""
        if not self.port[_TICKED]:
            self.timer.init(period=1, mode=self.timer.PERIODIC, callback=self.tick, hard=True)
        self.port[_TICKED] = 0
        self._checked = self.now()

    @micropython.viper
    def tick(self: object, _timer: object) -> int:
        port = ptr32(self.port)
        port[_TICKED] = 1
        i2c = ptr32(port[_BLOCK_AT])
        if i2c[_I2C_RECEIVED] < port[_AWAITED]:
            port[_WAITED] = port[_WAITED] + 1
            if i2c[_I2C_EVENTS] & _I2C_ABORTED or port[_WAITED] > _PATIENCE_MS:
                ptr32(self.state)[STOPPED] = i2c[_I2C_CLEAR_ABORT] | 1  # reading it clears it
                port[_AWAITED] = 0
            return 0
        state = ptr32(self.state)
        if port[_AWAITED]:
            log = ptr8(self.log)
            for index in range(port[_AWAITED]):
                log[state[WRITE_AT] * MATRIX_BYTES + index] = i2c[_I2C_DATA]
            note(self, self.now())
            port[_AWAITED] = 0
        # While the log is full, the chip's own queue keeps what is typed.
        if port[_LENT] | state[STOPPED] or (state[WRITE_AT] + 1) & (ENTRIES - 1) == state[READ_AT]:
            return 0
        size = MATRIX_BYTES if state[QUESTION] == MATRIX else QUEUE_BYTES
        i2c[_I2C_DATA] = state[QUESTION] | _I2C_STOP
        for _ in range(size - 1):
            i2c[_I2C_DATA] = _I2C_READ
        i2c[_I2C_DATA] = _I2C_READ | _I2C_STOP
        port[_AWAITED] = size
        port[_WAITED] = 0
        return 0

    def ask(self, question: "tuple[int, ...]", size: int = 2) -> bytes:
        self.port[_LENT] = 1
        try:
            began = self.now()
            while self.port[_AWAITED] and elapsed(began, self.now()) <= _PATIENCE_MS:
                pass
            return super().ask(question, size)
        finally:
            self.port[_LENT] = 0

    def pop(self, now: int) -> "tuple[int, int] | None":
        state = self.state
        if state[READ_AT] != state[WRITE_AT] or state[STOPPED]:
            self.talk(self.follow_log)
        elif not 0 <= elapsed(self._checked, now) < _CHECK_MS:
            self.keep_asking()
        return super().pop(now)

    def waiting(self) -> bool:
        state = self.state
        coming = state[RUN] != 0 or state[READ_AT] != state[WRITE_AT]
        return bool(self.events) or (coming and not self.trouble)
