"""Stand-ins for `machine` and `time`, which pass everything to the emulated board over a link.

The same classes serve CPython, where the link is a call, and MicroPython, where it is a pipe.
"""

from pickpocket.drivers.folder import Folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, Protocol

    class Link(Protocol):
        timers: dict[int, Callable[[], object]]

        def ticks(self) -> int: ...
        def tell(self, operation: str, *values: Any) -> None: ...
        def ask(self, operation: str, *values: Any, data: Any = None) -> Any: ...


class Time:
    def __init__(self, link: "Link") -> None:
        self._link = link
        self.ticks_ms = link.ticks

    def sleep_ms(self, ms: int) -> None:
        self._link.ask("sleep", ms)


class TimedFolder(Folder):
    """A real folder, whose writes cost the emulated board what its flash would."""

    def __init__(self, path: str, link: "Link") -> None:
        super().__init__(path)
        self._link = link

    def write(self, name: str, parts: "Iterable[bytes]") -> None:
        super().write(name, parts)
        with self.open(name) as file:
            size = file.seek(0, 2)
        self._link.ask("flash_write", size)


def make_machine(link: "Link") -> "Any":
    class machine:
        class Pin:
            IN, OUT, OPEN_DRAIN = "in", "out", "open_drain"
            PULL_UP = "up"

            def __init__(
                self, number: int, mode: str = "", pull: str = "", value: "int | None" = None
            ) -> None:
                self.number = number
                if mode:
                    link.tell("pin_init", number, mode, pull, value)

            def __call__(self, value: "int | None" = None) -> "Any":
                if value is None:
                    return link.ask("pin_read", self.number)
                return link.tell("pin_write", self.number, value)

        class SPI:
            def __init__(
                self,
                bus: int,
                *,
                baudrate: int,
                polarity: int,
                phase: int,
                sck: "Any",
                mosi: "Any",
                miso: None,
            ) -> None:
                self._bus = bus
                link.tell("spi_init", bus, baudrate, polarity * 2 + phase, sck.number, mosi.number)

            def write(self, data: bytes) -> None:
                link.ask("spi_write", self._bus, data=data)

        class Timer:
            PERIODIC = 1

            def __init__(self, number: int) -> None:
                self._number = number

            def init(self, *, period: int, mode: int, callback: "Any", hard: bool = False) -> None:
                link.timers[self._number] = lambda: callback(self)
                link.tell("timer_init", self._number, period, hard)

        class PWM:
            def __init__(self, pin: "Any", *, freq: int, duty_u16: int) -> None:
                self._pin = pin.number
                self._hertz = freq
                self.duty_u16(duty_u16)

            def freq(self, hertz: int) -> None:
                self._hertz = hertz

            def duty_u16(self, duty: int) -> None:
                link.tell("pwm", self._pin, self._hertz, duty)

        class RTC:
            def datetime(self, fields: "Sequence[int] | None" = None) -> "Any":
                return link.ask("rtc", fields)

        def __getattr__(self, name: str) -> "Any":
            """The rarer buses take no heap on boards that have none.

            They come over the link, since a virtual device can see only its own flash.
            """
            if name not in ("I2C", "I2S", "ADC"):
                raise AttributeError(name)
            names: dict[str, Any] = {}
            exec(link.ask("stand_in", name.lower()), names)
            setattr(self, name, names["make"](link))
            return getattr(self, name)

    return machine()
