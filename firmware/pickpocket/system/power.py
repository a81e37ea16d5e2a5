"""Living on a battery: dims and sleeps the screen when nobody plays, and reads the charge."""

from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.system.hardware import Battery, Light
    from pickpocket.system.keys import Key

DARK, DIM, BRIGHT = range(3)
_DIM_S = 120
_SLEEP_S = 600
_WAKING_MS = 400
_CHARGE_KEPT_MS = 10_000


class Power:
    """`idle` is that part of the board file."""

    def __init__(
        self, idle: "dict[str, int]", lights: "Sequence[Light]", battery: "Battery | None", now: int
    ) -> None:
        self._dim_ms = idle.get("dim_s", _DIM_S) * 1000
        self._sleep_ms = idle.get("sleep_s", _SLEEP_S) * 1000
        self._lights = lights
        self._battery = battery
        self.level = BRIGHT
        self.used = now  # when somebody last played
        self._woken: int | None = None
        self._measured: int | None = None
        self._charge: int | None = None

    def charge(self, now: int) -> "int | None":
        """In percent, if the board can tell."""
        if self._battery and (
            self._measured is None or not 0 <= elapsed(self._measured, now) < _CHARGE_KEPT_MS
        ):
            self._measured = now
            self._charge = self._battery.charge()
        return self._charge

    def swallows(self, key: "Key", now: int) -> bool:
        """A press that wakes does nothing else; nor do its repeats, nor other hands."""
        self.used = now
        if self.level == DARK:
            self._woken = key.at
            self.set_level(BRIGHT)
        if self._woken is not None:
            if key.repeat or 0 <= elapsed(self._woken, key.at) < _WAKING_MS:
                return True
            self._woken = None
        return False

    def level_due(self, now: int) -> int:
        if self.level == DARK:
            return DARK
        idle = elapsed(self.used, now)
        return DARK if 0 < self._sleep_ms <= idle else DIM if 0 < self._dim_ms <= idle else BRIGHT

    def set_level(self, level: int) -> None:
        self.level = level
        for part in self._lights:
            part.light(level)
