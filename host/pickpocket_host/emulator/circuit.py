"""The microcontroller's pins and buses, to which the twins of its chips attach."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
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


class I2cDevice(Protocol):
    answering: bool

    def offer(self) -> bytes:
        """What a read would give now. On a real bus its length is not known until it ends."""

    def transfer(self, sent: bytes, count: int, hertz: int) -> bytes:
        """Take `sent`, which may be empty, and then give `count` bytes."""


class I2sDevice(Protocol):
    def start(self, options: dict[str, Any]) -> None: ...
    def receive(self, data: bytes) -> None: ...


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
        self.i2c_devices: dict[tuple[int, int, int], I2cDevice] = {}  # by SDA, SCL and address
        self.i2s_devices: dict[tuple[int, ...], I2sDevice] = {}  # by BCK, WS and data
        self.millivolts: dict[int, float] = {}
        self.duties: dict[int, int] = {}
        self.spi_clock: Callable[[int], int] = lambda hertz: hertz  # what a request really gives
        self.backlight = 1.0  # as far as a chip other than the processor sets it
        self.instant = False  # whether the panel's bus and the flash take no time
        self.spi_bytes = 0
        self.flash_writes = 0
        self.tone = 0  # the hertz that is sounding
        self.sound_pin: int | None = None
        self.notes: list[tuple[str, Any, Any]] = []
        self._buses: dict[int, _Bus] = {}
        self._i2c_buses: dict[int, _Bus] = {}
        self._i2s: I2sDevice | None = None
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

    def pin_levels(self) -> str:
        """Every pin's level at once, with ? for those that `pin_read` would refuse."""
        levels = ["?"] * 64
        for number, pull in self.pulls.items():
            if pull == "up":
                levels[number] = str(self.pin_read(number))
        return "".join(levels)

    def adc_read(self, number: int) -> int:
        if number not in self.millivolts:
            raise ChipError(f"pin {number} was measured while floating")
        return min(65535, round(self.millivolts[number] * 65536 / 3300))

    def i2c_init(self, bus: int, hertz: int, sda: int, scl: int) -> None:
        self._i2c_buses[bus] = _Bus(hertz, 0, (sda, scl))

    def i2c(self, bus: int, address: int, count: int, sent: bytes) -> list[int] | None:
        """Write, then read `count` bytes. None if no chip acknowledges its address."""
        wired = self._i2c_buses[bus]

        def spend(octets: int) -> None:  # nine clocks each, and one each to start and to stop
            self.clock.advance((octets * 9 + 2) * 1_000_000 // wired.hertz, Busy.BUS)

        device = self.i2c_devices.get((*wired.wires, address))
        if not (device and device.answering):
            spend(1)
            return None
        if sent:
            spend(1 + len(sent))
        reply = device.transfer(bytes(sent), count, wired.hertz)
        if count:
            spend(1 + count)
        return list(reply)

    def i2s_init(self, wires: Sequence[int], options: dict[str, Any]) -> None:
        self._i2s = self.i2s_devices.get(tuple(wires))
        if self._i2s:
            self._i2s.start(options)

    def i2s_write(self, data: bytes) -> None:
        if self._i2s:
            self._i2s.receive(data)

    def spi_init(self, bus: int, hertz: int, mode: int, sck: int, mosi: int) -> None:
        self._buses[bus] = _Bus(self.spi_clock(hertz), mode, (sck, mosi))

    def spi_write(self, bus: int, data: bytes) -> None:
        wired = self._buses[bus]
        if device := self.spi_devices.get(wired.wires):
            device.receive(data, wired.mode)
        self.spi_bytes += len(data)
        if not self.instant:
            self.clock.advance(-(-len(data) * 8_000_000 // wired.hertz), Busy.BUS)

    def timer_init(self, number: int, ms: int, hard: bool) -> None:
        self.clock.set_timer(number, ms * 1000, hard, lambda: self.fire_timer(number))
        self.clock.stir()

    def pwm(self, pin: int, hertz: int, duty: int) -> None:
        self.duties[pin] = duty
        if pin == self.sound_pin:
            self.tone = hertz if duty else 0

    def sleep(self, ms: int) -> None:
        self.clock.advance(ms * 1000)

    def flash_write(self, size: int) -> None:
        self.flash_writes += 1
        blocks = -(-size // 4096) if size > _INLINE_BYTES else 0
        if not self.instant:
            self.clock.advance(_LOG_WRITE_US + blocks * _BLOCK_WRITE_US, Busy.FLASH)

    def rtc(self, fields: Sequence[int] | None) -> tuple[int, ...]:
        running = timedelta(microseconds=self.clock.us)
        if fields:
            year, month, day, _, hour, minute, second, _ = fields
            self._date_at_zero = datetime(year, month, day, hour, minute, second) - running
        now = self._date_at_zero + running
        return now.year, now.month, now.day, now.weekday(), now.hour, now.minute, now.second, 0

    def stand_in(self, name: str) -> str:
        """The source of one of the rarer parts of `machine`."""
        return (Path(__file__).parent / "onboard" / f"{name}.py").read_text("utf-8")

    def note(self, kind: str, rect: Any, value: Any) -> None:
        self.notes.append((kind, rect, value))
