"""What keyboards with a chip of their own share: asking it on a timer, and doing without it."""

from pickpocket.drivers.keymap import COLUMN, DOWN, FIRST_SHIFT, ROW, ROW_SHIFT, SWITCH, Keymap
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

_RETRY_MS = 500


class I2cKeys(Keymap):
    """A driver supplies `start`, and `fetch`, which passes the chip's news to `moved`."""

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock", ms: int) -> None:
        super().__init__(config)
        sda, scl = machine.Pin(config["sda"]), machine.Pin(config["scl"])
        self.bus = machine.I2C(config["i2c"], sda=sda, scl=scl, freq=config["khz"] * 1000)
        self.now = clock.now
        self.events: list[tuple[int, int]] = []
        self.ready = 0  # how many of the events may be given out
        self._talking = False
        self._raised: BaseException | None = None
        self._tried = clock.now()
        self.talk(self.start)
        self.timer = machine.Timer(config["timer"]["id"])
        self._period_ms = ms
        self.keep_asking()

    def keep_asking(self) -> None:
        self.timer.init(period=self._period_ms, mode=self.timer.PERIODIC, callback=self._tick)

    def start(self) -> None:
        raise NotImplementedError

    def fetch(self) -> None:
        raise NotImplementedError

    def talk(self, action: "Any", *values: int) -> "Any":
        """Run `action`, with the timer kept off the bus. None if the chip does not answer."""
        if self._talking or self.trouble:
            return None
        self._talking = True
        try:
            return action(*values)
        except OSError:
            self.trouble = "no_keyboard"
            self.release(range(len(self.closed) * ROW))
            self.ready = len(self.events)
        finally:
            self._talking = False

    def _tick(self, _timer: object) -> None:
        try:
            self.talk(self.fetch)
        except BaseException as error:  # a timer would swallow it, even Ctrl-C
            self._raised = error

    def moved(self, switch: int, down: bool, at: int, also: "bytes | None" = None) -> None:
        """Queue an event, unless it is no news. `also` has switches that are yet to be told."""
        row, bit = switch >> ROW_SHIFT, 1 << (switch & COLUMN)
        if bool(self.closed[row] & bit) != down:
            self.closed[row] ^= bit
            event = switch | DOWN if down else switch
            for index, shift in enumerate(self.shifts):
                row, bit = shift >> ROW_SHIFT, 1 << (shift & COLUMN)
                if self.closed[row] & bit or (also and also[row] & bit):
                    event |= FIRST_SHIFT << index
            self.events.append((event, at))

    def shift_latest(self, shift: int) -> None:
        """A chip tells of a chord in the order of its scan, in which the shift may come last."""
        index = self.shifts.index(shift)
        for place in range(self.ready, len(self.events)):
            event, at = self.events[place]
            switch = event & SWITCH
            if event & DOWN and self.closed[switch >> ROW_SHIFT] >> (switch & COLUMN) & 1:
                self.events[place] = event | FIRST_SHIFT << index, at

    def release(self, switches: "Any") -> None:
        for switch in switches:
            self.moved(switch, False, self.now())

    def is_ghost(self, switch: int, closed: "bytes | bytearray", columns: int) -> bool:
        """Whether it is a corner of a rectangle of closed switches."""
        bit = 1 << (switch & COLUMN)
        for row in range(len(closed)):
            shared = closed[row] & closed[switch >> ROW_SHIFT] & columns
            if row != switch >> ROW_SHIFT and shared & bit and shared != bit:
                return True
        return False

    def pop(self, now: int) -> "tuple[int, int] | None":
        if self._raised:
            error, self._raised = self._raised, None
            raise error
        if self.trouble and not 0 <= elapsed(self._tried, now) < _RETRY_MS:
            self._tried = now
            self.trouble = ""
            self.talk(self.start)
        if not self.ready:
            return None
        self._talking = True
        self.ready -= 1
        event = self.events.pop(0)
        self._talking = False
        return event

    def waiting(self) -> bool:
        return bool(self.events)
