"""The microcontroller's pins and buses, to which the twins of its chips attach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Protocol

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.clock import Busy, VirtualClock

POWER_ON_DATE = datetime(2021, 1, 1)
# littlefs keeps a small file in its directory's log; a larger one costs an erase for each block.
_INLINE_BYTES = 512
_LOG_WRITE_US = 2_000
_BLOCK_WRITE_US = 55_000


class ChipError(PickpocketError):
    """The firmware did something that the real chip would not accept."""


class SpiDevice(Protocol):
    def receive(self, data: bytes, mode: int) -> None: ...


@dataclass
class _Bus:
    hertz: int
    mode: int
    wires: tuple[int, int]


class Circuit:
    """Serves the operations that onboard/machine.py sends, each as the method of that name."""

    def __init__(self, clock: VirtualClock, date: datetime | None) -> None:
        self.clock = clock
        self.fire_timer: Callable[[int], object] = lambda number: None
        self.modes: dict[int, str] = {}
        self.pulls: dict[int, str] = {}
        self.levels: dict[int, int] = {}
        self.on_write: dict[int, Callable[[], None]] = {}
        self.inputs: dict[int, Callable[[int], int]] = {}
        self.spi_devices: dict[tuple[int, int], SpiDevice] = {}  # by their SCK and MOSI pins
        self.spi_bytes = 0
        self.flash_writes = 0
        self.tone = 0  # the hertz that is sounding
        self.sound_pin: int | None = None
        self.notes: list[tuple[str, Any, Any]] = []
        self._buses: dict[int, _Bus] = {}
        self._date_at_zero = date or POWER_ON_DATE

    def pin_init(self, number: int, mode: str, pull: str, value: int | None) -> None:
        self.modes[number], self.pulls[number] = mode, pull
        if value is not None:
            self.pin_write(number, value)

    def pin_write(self, number: int, value: int) -> None:
        if self.modes.get(number, "in") == "in":
            raise ChipError(f"pin {number} was written, but is not an output")
        self.levels[number] = value
        if listener := self.on_write.get(number):
            listener()

    def pin_read(self, number: int) -> int:
        if self.pulls.get(number) != "up":
            raise ChipError(f"pin {number} was read while floating")
        source = self.inputs.get(number)
        return source(number) if source else 1

    def spi_init(self, bus: int, hertz: int, mode: int, sck: int, mosi: int) -> None:
        self._buses[bus] = _Bus(hertz, mode, (sck, mosi))

    def spi_write(self, bus: int, data: bytes) -> None:
        wired = self._buses[bus]
        if device := self.spi_devices.get(wired.wires):
            device.receive(data, wired.mode)
        self.spi_bytes += len(data)
        self.clock.advance(-(-len(data) * 8_000_000 // wired.hertz), Busy.BUS)

    def timer_init(self, number: int, hertz: int, hard: bool) -> None:
        self.clock.add_timer(hertz, hard, lambda: self.fire_timer(number))
        self.clock.stir()

    def pwm(self, pin: int, hertz: int, duty: int) -> None:
        if pin == self.sound_pin:
            self.tone = hertz if duty else 0

    def sleep(self, ms: int) -> None:
        self.clock.advance(ms * 1000)

    def flash_write(self, size: int) -> None:
        self.flash_writes += 1
        blocks = -(-size // 4096) if size > _INLINE_BYTES else 0
        self.clock.advance(_LOG_WRITE_US + blocks * _BLOCK_WRITE_US, Busy.FLASH)

    def rtc(self, fields: Sequence[int] | None) -> tuple[int, ...]:
        running = timedelta(microseconds=self.clock.us)
        if fields:
            year, month, day, _, hour, minute, second, _ = fields
            self._date_at_zero = datetime(year, month, day, hour, minute, second) - running
        now = self._date_at_zero + running
        return now.year, now.month, now.day, now.weekday(), now.hour, now.minute, now.second, 0

    def note(self, kind: str, rect: Any, value: Any) -> None:
        self.notes.append((kind, rect, value))
