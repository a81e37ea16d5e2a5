"""The radio of a Pico 2 W or an ESP32-S3: on the home network, or else on one of its own."""

import json
import sys

from network import WLAN

from pickpocket.system.assets import open_asset
from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from pickpocket.drivers.clock import Clock

_HOME_FILE = "/pickpocket.wifi"  # `pickpocket device wifi` writes it
_LIBRARIES = "/p/lib"  # in the pack
_JOINING_MS = 20_000
_TRIES = 3
_CYW43_WPA2 = 0x00400004  # with AES alone, for which a Pico has no name


def _home() -> "tuple[str, ...]":
    """Its name and password; nothing, if the board has been told none that it can read."""
    try:
        with open(_HOME_FILE, "rb") as file:
            told = json.loads(file.read())
        home = told["name"], told["password"]
        return home if told["pickpocket-wifi"] == 1 and isinstance(home[0] + home[1], str) else ()
    except (OSError, KeyError, TypeError, ValueError):
        return ()


class Driver:
    listen = ""
    port = 80
    own: "tuple[str, str] | None" = None
    _wlan: "Any" = None

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        self.most_phones: int = config["phones"]
        self.most_connections: int = config["connections"]
        self._machine, self._now = machine, clock.now
        self._is_esp32 = hasattr(WLAN, "SEC_WPA2")
        sys.path.append(_LIBRARIES)

    def start(self, password: str) -> None:
        self.stop()
        self._password, self._began, self._tries = password, self._now(), 0
        self._joining = bool(_home())
        if self._joining:
            self._join()
        else:
            self._make_own()

    def _join(self) -> None:
        self._tries += 1
        try:
            self._wlan = WLAN(WLAN.IF_STA)
            self._switch_on()
            self._wlan.connect(*_home())
        except OSError:
            self._make_own()

    def _switch_on(self) -> None:
        self._wlan.active(True)
        self._wlan.config(pm=WLAN.PM_NONE)  # afterwards, since a Pico's radio wakes saving power

    def _make_own(self) -> None:
        self.stop()
        self._joining = False
        name = "Pickpocket-" + self._machine.unique_id()[-2:].hex().upper()
        self._wlan = wlan = WLAN(WLAN.IF_AP)
        if self._is_esp32:
            wlan.active(True)  # it takes no settings in another mode, and restarts for them
            most = self.most_phones
            wlan.config(ssid=name, key=self._password, security=WLAN.SEC_WPA2, max_clients=most)
        else:
            wlan.config(ssid=name, key=self._password, security=_CYW43_WPA2)
        self._switch_on()
        self.own = name, self._password

    def address(self) -> str:
        """Once it has been on the home network it stays there, and the radio rejoins by itself."""
        if self._wlan and self._joining:
            if self._wlan.isconnected():
                self._joining = False
            elif elapsed(self._began, self._now()) > _JOINING_MS:
                self._make_own()
            elif self._wlan.status() < 0:  # a Pico has given up, as it may on a weak signal
                if self._tries < _TRIES:
                    self._join()
                else:
                    self._make_own()
        wlan = self._wlan
        is_up = wlan and (wlan.active() if self.own else wlan.isconnected())
        return wlan.ifconfig()[0] if is_up else ""

    def page(self) -> "IO[bytes]":
        return open_asset("party/page.gz")

    def stop(self) -> None:
        wlan, self._wlan, self.own = self._wlan, None, None
        if wlan:
            wlan.active(False)
            if not self._is_esp32:
                wlan.deinit()  # only this takes the power from a Pico's radio
