"""ILI9341, ST7789 and the other panels that speak the same commands over SPI."""

from pickpocket.pixels import to_rgb565

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.drivers.clock import Clock


def start_up(config: "dict[str, Any]") -> "list[bytes]":
    """The commands, each with its parameters, that take a panel from reset to awake."""
    # MADCTL goes before the wake-up: too soon after it, a cold ST7789 drops the command.
    ours = ["3A 55", "36 " + config["madctl"], "21" if config["invert"] else "20", "11"]
    lines = config.get("setup", []) + ours
    return [bytes(int(octet, 16) for octet in line.split()) for line in lines]


class Driver:
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        pin = machine.Pin
        self.width: int = config["width"]
        self.height: int = config["height"]
        self._offset = config.get("offset", (0, 0))
        self._line = bytearray(self.width * 2)
        self._pairs = bytearray(1024)
        self._select = pin(config["cs"], pin.OUT, value=1)
        self._data = pin(config["dc"], pin.OUT, value=0)
        self._spi = machine.SPI(
            config["spi"],
            baudrate=int(config["mhz"] * 1000000),
            polarity=0,
            phase=0,
            sck=pin(config["sck"]),
            mosi=pin(config["mosi"]),
            miso=None,  # or the port takes a default pin
        )
        reset = pin(config["rst"], pin.OUT, value=0)
        clock.sleep(10)
        reset(1)
        clock.sleep(120)
        for octets in start_up(config):
            self._command(octets[:1], octets[1:])
        clock.sleep(120)
        # The panel's memory wakes full of noise, so it is cleared before it is shown.
        self._window(0, 0, self.width, self.height)
        for _ in range(self.height):
            self._spi.write(self._line)
        self._command(b"\x29")
        self._select(1)
        self._pause = clock.sleep
        self._asleep = False
        self._backlight = None
        if "backlight" in config:
            self._backlight = machine.PWM(pin(config["backlight"]), freq=256, duty_u16=65535)

    def light(self, level: int) -> None:
        """2 is on and 1 is dim. At 0 the panel sleeps, though it still takes pixels."""
        if self._backlight:
            self._backlight.duty_u16((0, 16000, 65535)[level])
        if self._asleep != (level == 0):
            self._asleep = level == 0
            self._command(b"\x11" if level else b"\x10")
            self._select(1)
            self._pause(120)

    def _command(self, command: bytes, data: bytes = b"") -> None:
        """Leaves the panel selected and ready for more data."""
        self._select(0)
        self._data(0)
        self._spi.write(command)
        self._data(1)
        if data:
            self._spi.write(data)

    def _window(self, x: int, y: int, width: int, height: int) -> None:
        x += self._offset[0]
        y += self._offset[1]
        self._command(b"\x2a", (x << 16 | x + width - 1).to_bytes(4, "big"))
        self._command(b"\x2b", (y << 16 | y + height - 1).to_bytes(4, "big"))
        self._command(b"\x2c")

    def set_palette(self, colours: "Sequence[int]") -> None:
        packed = [
            (rgb >> 8 & 0xF800 | rgb >> 5 & 0x07E0 | rgb >> 3 & 0x001F).to_bytes(2, "big")
            for rgb in colours
        ]
        for pair in range(256):
            self._pairs[pair * 4 : pair * 4 + 4] = packed[pair >> 4] + packed[pair & 15]

    def show(self, frame: bytearray, x: int, y: int, width: int, height: int) -> None:
        # A row at a time: it needs one row of RAM, and lets a soft timer scan between rows.
        self._window(x, y, width, height)
        line = memoryview(self._line)[: width * 2]
        for row in range(y, y + height):
            to_rgb565(self._line, frame, (row * self.width + x) >> 1, width >> 1, self._pairs)
            self._spi.write(line)
        self._select(1)
