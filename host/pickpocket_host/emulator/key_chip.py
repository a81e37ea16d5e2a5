"""What the twins of keyboard chips share: a scan at their own pace, and falling silent."""

from typing import Any

from pickpocket_host.emulator.circuit import Circuit
from pickpocket_host.emulator.contacts import Contacts


class KeyChip(Contacts):
    ADDRESS: int
    SCAN_US: int
    answering = True
    _reply: bytes | None = None  # to the last question

    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        super().__init__(config, circuit)
        self._scanning = False
        circuit.i2c_devices[config["sda"], config["scl"], self.ADDRESS] = self
        self.power_up()

    def power_up(self) -> None:
        raise NotImplementedError

    def scan(self) -> bool:
        """True while later scans may have news though no contact moves."""
        raise NotImplementedError

    def offer(self) -> bytes:
        return self._reply or b""

    def transfer(self, sent: bytes, count: int, hertz: int) -> bytes:
        raise NotImplementedError

    def connect(self, answering: bool) -> None:
        """Take the chip's power away, or give it back."""
        if answering and not self.answering:
            self.power_up()
        self.answering = answering
        self._keep_scanning()

    def move(self, name: str, closed: bool) -> None:
        super().move(name, closed)
        self._keep_scanning()

    def _keep_scanning(self) -> None:
        clock = self.circuit.clock
        clock.stir(self.SCAN_US + 60_000)  # longer than any driver leaves between its questions
        if not self._scanning:
            self._scanning = True
            clock.at((clock.us // self.SCAN_US + 1) * self.SCAN_US, self._scan)

    def _scan(self) -> None:
        self._scanning = False
        self.circuit.clock.stir(60_000)
        if self.answering and self.scan():
            self._keep_scanning()
