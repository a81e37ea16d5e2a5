"""Square-wave tunes on a PWM pin."""

from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.drivers.clock import Clock

_HALF_DUTY = 1 << 15


class Driver:
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        pins = [config[name] for name in ("pin", "second_pin") if name in config]
        self._pwms = [machine.PWM(machine.Pin(pin), freq=440, duty_u16=0) for pin in pins]
        self._notes: list[int] = []
        self._until: int | None = None

    def play(self, notes: "Sequence[int]") -> None:
        self._notes = list(notes)
        self._until = None

    def step(self, now: int) -> bool:
        if self._until is None:
            if not self._notes:
                return False
        elif elapsed(self._until, now) < 0:
            return True
        hertz, self._until = 0, None
        if self._notes:
            hertz = self._notes.pop(0)
            self._until = after(now, self._notes.pop(0))
        for pwm in self._pwms:
            if hertz:
                pwm.freq(hertz)
            pwm.duty_u16(_HALF_DUTY if hertz else 0)
        return True
