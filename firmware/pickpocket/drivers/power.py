"""Living on a battery: dims and sleeps the screen when nobody plays, and reads the charge."""

from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.system.keys import Key


class Power:
    """Comes between the keys and the app. `lights` each take 2 for on, 1 for dim and 0 for off."""

    def __init__(self, app: "App", idle: "dict[str, int]", lights: "Any", battery: "Any") -> None:
        self._app = app
        self._keys: Any = app.keys
        self._poll: Any = app.keys.poll
        self._keys.poll = self.poll  # type: ignore[method-assign]
        self._limits = idle.get("dim_s", 120) * 1000, idle.get("sleep_s", 600) * 1000
        self._lights = lights
        self._level = 2
        self._used = app.clock.now()
        self._waking: int | None = None
        self._battery = battery
        self._read: int | None = None
        if battery:
            app.battery = self.charge

    def charge(self) -> "int | None":
        now = self._app.clock.now()
        if self._read is None or not 0 <= elapsed(self._read, now) < 10000:
            self._read = now
            self._charge: int | None = self._battery.charge()
        return self._charge

    def poll(self, now: int) -> "Key | None":
        app = self._app
        self._keys.racing = bool(app.listener and self._level)
        while True:
            key: Key | None = self._poll(now)
            if not (key and key.down):
                break
            self._used = now
            if not self._level:
                self._waking = key.at
                self._light(2)
            # The key that wakes does nothing else; nor do its repeats, nor other hands.
            waking = self._waking
            if waking is None or not (key.repeat or 0 <= elapsed(waking, key.at) < 400):
                self._waking = None
                break
        if self._level:
            if app.screens[-1].keeps_awake:
                self._used = now
            dim, sleep = self._limits
            idle = elapsed(self._used, now)
            self._light(0 if 0 < sleep <= idle else 1 if 0 < dim <= idle else 2)
        return key

    def _light(self, level: int) -> None:
        if level != self._level:
            self._level = level
            if not level:
                self._app.rest()
            for part in self._lights:
                part.light(level)
