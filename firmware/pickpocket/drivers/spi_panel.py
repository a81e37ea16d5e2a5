"""ILI9341, ST7789 and the other panels that speak the same commands over SPI."""

from pickpocket.pixels import to_rgb565

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.drivers.clock import Clock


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
        # MADCTL goes before the wake-up: too soon after it, a cold ST7789 drops the command.
        ours = ["3A 55", "36 " + config["madctl"], "21" if config["invert"] else "20", "11"]
        for line in config.get("setup", []) + ours:
            octets = bytes(int(octet, 16) for octet in line.split())
            self._command(octets[:1], octets[1:])
        clock.sleep(120)
        # The panel's memory wakes full of noise, so it is cleared before it is shown.
        self._window(0, 0, self.width, self.height)
        for _ in range(self.height):
            self._spi.write(self._line)
        self._command(b"\x29")
        self._select(1)
        if "backlight" in config:
            pin(config["backlight"], pin.OUT, value=1)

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
