"""A display driver on Adafruit's displayio API."""

from collections.abc import Callable, Sequence
from typing import Any

from pickpocket.drivers.spi_panel import start_up
from pickpocket_host.blinka import library


class DisplayioDisplay:
    """Shows the game on any displayio display of 320x240, 320x320 or 240x135 pixels."""

    def __init__(self, display: Any) -> None:
        displayio = library("displayio")
        self.width: int = display.width
        self.height: int = display.height
        self._display = display
        self._bitmap = displayio.Bitmap(self.width, self.height, 16)
        self._palette = displayio.Palette(16)
        self._shown = bytearray(self.width * self.height // 2)
        group = displayio.Group()
        group.append(displayio.TileGrid(self._bitmap, pixel_shader=self._palette))
        display.auto_refresh = False
        display.root_group = group

    def set_palette(self, colours: Sequence[int]) -> None:
        for index, colour in enumerate(colours):
            self._palette[index] = colour
        self._display.refresh()

    def show(self, frame: bytearray, x: int, y: int, width: int, height: int) -> None:
        bitmap, shown = self._bitmap, self._shown
        for row in range(y, y + height):
            start = row * self.width // 2
            for at in range(start + x // 2, start + (x + width) // 2):
                if shown[at] != frame[at]:  # setting a pixel is what takes displayio's time
                    shown[at] = pair = frame[at]
                    bitmap[2 * (at - start), row] = pair >> 4
                    bitmap[2 * (at - start) + 1, row] = pair & 15
        self._display.refresh()

    def light(self, level: int) -> None:
        self._display.brightness = (0, 0.25, 1)[level]


class Panel(DisplayioDisplay):
    """A board file's panel on a FourWire bus. `backlight` takes a duty of up to 65535."""

    def __init__(
        self,
        config: dict[str, Any],
        bus: Any,
        pause: Callable[[int], object],
        backlight: Callable[[int], object],
    ) -> None:
        self._bus, self._pause, self._backlight = bus, pause, backlight
        self._asleep = self._lit = False
        backlight(0)
        pause(120)  # FourWire has just reset it
        for command in start_up(config):
            bus.send(command[0], command[1:])
        pause(120)
        left, top = config.get("offset", (0, 0))
        size = {"width": config["width"], "height": config["height"]}
        make = library("busdisplay").BusDisplay
        super().__init__(make(bus, b"", colstart=left, rowstart=top, auto_refresh=False, **size))

    def set_palette(self, colours: Sequence[int]) -> None:
        super().set_palette(colours)
        if not self._lit:  # only now is the noise gone from its memory
            self._lit = True
            self._bus.send(0x29, b"")
            self.light(2)

    def light(self, level: int) -> None:
        self._backlight((0, 16000, 65535)[level])
        if self._asleep != (level == 0):
            self._asleep = level == 0
            self._bus.send(0x11 if level else 0x10, b"")
            self._pause(120)
