"""What keyboards with a chip of their own share: asking it on a timer, and doing without it."""

from pickpocket.drivers.keymap import DOWN, FIRST_SHIFT, Keymap
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock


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
        self._try_again(clock.now())
        self.timer = machine.Timer(config["timer"]["id"])
        self.timer.init(period=ms, mode=machine.Timer.PERIODIC, callback=self._tick)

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
            self.release(range(len(self.closed) * 8))
            self.ready = len(self.events)
        finally:
            self._talking = False

    def _try_again(self, now: int) -> None:
        self._tried = now
        self.trouble = ""
        self.talk(self.start)

    def _tick(self, _timer: object) -> None:
        try:
            self.talk(self.fetch)
        except BaseException as error:  # a timer would swallow it, even Ctrl-C
            self._raised = error

    def moved(self, switch: int, down: bool, at: int, also: "bytes | None" = None) -> None:
        """Queue an event, unless it is no news. `also` has switches that are yet to be told."""
        if self.closed[switch >> 3] >> (switch & 7) & 1 != down:
            self.closed[switch >> 3] ^= 1 << (switch & 7)
            event = switch | DOWN * down
            for index, shift in enumerate(self.shifts):
                if (self.closed[shift >> 3] | (also[shift >> 3] if also else 0)) >> (shift & 7) & 1:
                    event |= FIRST_SHIFT << index
            self.events.append((event, at))

    def shift_latest(self, shift: int) -> None:
        """A chip tells of a chord in the order of its scan, in which the shift may come last."""
        index = self.shifts.index(shift)
        for place in range(self.ready, len(self.events)):
            event, at = self.events[place]
            switch = event & DOWN - 1
            if event & DOWN and self.closed[switch >> 3] >> (switch & 7) & 1:
                self.events[place] = event | FIRST_SHIFT << index, at

    def release(self, switches: "Any") -> None:
        for switch in switches:
            self.moved(switch, False, self.now())

    def is_ghost(self, switch: int, closed: "bytes | bytearray", columns: int) -> bool:
        """Whether it is a corner of a rectangle of closed switches."""
        bit = 1 << (switch & 7)
        for row in range(len(closed)):
            shared = closed[row] & closed[switch >> 3] & columns
            if row != switch >> 3 and shared & bit and shared != bit:
                return True
        return False

    def pop(self, now: int) -> "tuple[int, int] | None":
        if self._raised:
            error, self._raised = self._raised, None
            raise error
        if self.trouble and not 0 <= elapsed(self._tried, now) < 500:
            self._try_again(now)
        if not self.ready:
            return None
        self._talking = True
        self.ready -= 1
        event = self.events.pop(0)
        self._talking = False
        return event

    def waiting(self) -> bool:
        return bool(self.events)
