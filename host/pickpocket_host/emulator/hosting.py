"""An emulated handheld that hosts a party: on real sockets, and so in real time."""

import time
from dataclasses import astuple, dataclass
from tempfile import TemporaryDirectory
from typing import Any

from pickpocket.app import App
from pickpocket.drivers.folder import Folder
from pickpocket.errors import PickpocketError
from pickpocket_host.boards.hosting import capacity_of, radio_of
from pickpocket_host.emulator.handheld import IDLE_US, Handheld
from pickpocket_host.emulator.link import DirectLink
from pickpocket_host.packing.phone_page import phone_page

_OPENING_US = 60_000_000


@dataclass(frozen=True)
class Place:
    host: str  # as phones are told it
    listen: str  # "" for that address alone
    port: int


def cut_off(app: App) -> None:
    """Close its sockets as a power cut would. The saves stay as they are, so a game resumes."""
    if app.room:
        with TemporaryDirectory() as nowhere:
            app.storage.files = Folder(nowhere)
            app.room.close()


class Host(Handheld):
    """Switched on with its room open, also after a power cut. The options are a Handheld's."""

    nap_ms = 1  # a message takes a few steps to be read and answered

    def __init__(self, place: Place, *values: Any, **options: Any) -> None:
        self._place = place
        self._live = False
        self.interrupted = False  # set at any time, it acts as Ctrl-C between two steps
        super().__init__(*values, **options)

    def _power_on(self) -> None:
        self._live = False
        super()._power_on()
        try:
            self._open_room()
        except BaseException:
            self.close()
            raise

    def _open_room(self) -> None:
        if not radio_of(self.board):  # a computer waits for no bus and no flash
            self.circuit.instant = True
        page = [phone_page()] if isinstance(self.link, DirectLink) else []
        self.link.command("room", *astuple(self._place), *astuple(capacity_of(self.board)), *page)
        self._live = True
        end = self.clock.us + _OPENING_US
        while not any(room := self.link.command("room")) and self.clock.us < end:
            self.step()
        self.address, trouble = room
        if not self.address:
            where = f"{self._place.listen or self._place.host}:{self._place.port}"
            raise PickpocketError(f"the room did not open on {where}. {trouble}")

    def step(self, limit_us: int = IDLE_US) -> bool:
        if self.interrupted:
            raise KeyboardInterrupt
        if not self._live:
            return super().step(limit_us)
        while not self.catch_up():
            time.sleep(self.nap_ms / 1000)
        busy: bool = self.link.command("step", self._strict)
        if limit_us and not busy:
            time.sleep(self.nap_ms / 1000)
        return busy

    def close(self) -> None:
        """A MicroPython's sockets end with its process."""
        if isinstance(self.link, DirectLink) and hasattr(self.link.console, "app"):
            cut_off(self.link.console.app)
        super().close()
