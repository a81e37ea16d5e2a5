"""ILI9341, ST7789 and the other panels that speak the same commands over SPI."""

from struct import pack_into

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

_SLEEP, _WAKE, _SHOW = b"\x10", b"\x11", b"\x29"
_COLUMNS, _ROWS, _PIXELS = b"\x2a", b"\x2b", b"\x2c"
_FORMAT, _RGB565, _MADCTL, _PLAIN, _INVERTED = 0x3A, 0x55, 0x36, 0x20, 0x21
_RESET_MS = 2
_SETTLING_MS = 120  # after a reset, after waking and after going to sleep
_DEAF_MS = 5  # the first part of that, in which it takes no command at all
_DUTIES = (0, 16000, 65535)  # of the backlight, by level


def start_up(config: "dict[str, Any]") -> "list[bytes]":
    """The commands, each with its parameters, that take a panel from reset to awake."""
    inversion = _INVERTED if config["invert"] else _PLAIN
    # MADCTL goes before the wake-up: too soon after it, a cold ST7789 drops the command.
    ours = [(_FORMAT, _RGB565), (_MADCTL, int(config["madctl"], 16)), (inversion,), _WAKE]
    return [bytes.fromhex(line) for line in config.get("setup", [])] + list(map(bytes, ours))


class Driver:
    """It starts in reset. After `wake` it takes pixels, and after `light` it shows them."""

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        pin = machine.Pin
        reset = pin(config["rst"], pin.OUT, value=0)
        clock.sleep(_RESET_MS)
        reset(1)
        self._since = clock.now()
        self._clock = clock
        self.width: int = config["width"]
        self.height: int = config["height"]
        self._left, self._top = config.get("offset", (0, 0))
        self._start_up = start_up(config)
        self._span = bytearray(4)
        self._select = pin(config["cs"], pin.OUT, value=1)
        self._data = pin(config["dc"], pin.OUT, value=0)
        self._write = machine.SPI(
            config["spi"],
            baudrate=int(config["mhz"] * 1000000),
            polarity=0,
            phase=0,
            sck=pin(config["sck"]),
            mosi=pin(config["mosi"]),
            miso=None,  # or the port takes a default pin
        ).write
        self._shown = self._asleep = False
        self._backlight = None
        if "backlight" in config:
            self._backlight = machine.PWM(pin(config["backlight"]), freq=256, duty_u16=0)

    def wake(self) -> None:
        self._clock.wait(self._since, _SETTLING_MS)
        for octets in self._start_up:
            self._command(octets[:1], octets[1:])
        self._start_up = []
        self._settle()

    def _settle(self) -> None:
        self._since = self._clock.now()
        self._clock.wait(self._since, _DEAF_MS)

    def light(self, level: int) -> None:
        """When it is dark the panel sleeps, though it still takes pixels."""
        if not self._shown:
            self._shown = True
            self._clock.wait(self._since, _SETTLING_MS)
            self._command(_SHOW, b"")
        if self._backlight:
            self._backlight.duty_u16(_DUTIES[level])
        if self._asleep == bool(level):
            self._asleep = not level
            self._clock.wait(self._since, _SETTLING_MS)
            self._command(_WAKE if level else _SLEEP, b"")
            self._settle()

    def _command(self, command: bytes, data: "bytes | bytearray | memoryview") -> None:
        self._select(0)
        self._data(0)
        self._write(command)
        if data:
            self._data(1)
            self._write(data)
        self._select(1)

    def _range(self, command: bytes, start: int, count: int) -> None:
        pack_into(">HH", self._span, 0, start, start + count - 1)
        self._command(command, self._span)

    def show(self, pixels: memoryview, x: int, y: int, width: int) -> None:
        self._range(_COLUMNS, self._left + x, width)
        self._range(_ROWS, self._top + y, len(pixels) // (2 * width))
        self._command(_PIXELS, pixels)
