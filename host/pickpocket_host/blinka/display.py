"""A display driver on Adafruit's displayio API."""

import sys
from collections.abc import Callable
from typing import Any

from pickpocket.drivers.spi_panel import start_up
from pickpocket.ui.colours import PALETTE, rgb565
from pickpocket_host.blinka import library

_COLOURS = {int.from_bytes(rgb565(rgb), sys.byteorder): n for n, rgb in enumerate(PALETTE)}


class DisplayioDisplay:
    """Shows the game on any displayio display of 320x240, 320x320 or 240x135 pixels."""

    def __init__(self, display: Any) -> None:
        displayio = library("displayio")
        self.width: int = display.width
        self.height: int = display.height
        self._display = display
        self._bitmap = displayio.Bitmap(self.width, self.height, 16)
        self._palette = displayio.Palette(16)
        for index, colour in enumerate(PALETTE):
            self._palette[index] = colour
        self._shown = bytearray(rgb565(PALETTE[0]) * self.width * self.height)
        group = displayio.Group()
        group.append(displayio.TileGrid(self._bitmap, pixel_shader=self._palette))
        display.auto_refresh = False
        display.root_group = group

    def wake(self) -> None:
        self._display.refresh()

    def show(self, pixels: memoryview, x: int, y: int, width: int) -> None:
        bitmap, shown = self._bitmap, memoryview(self._shown).cast("H")
        inks = pixels.cast("H")
        for row in range(len(inks) // width):
            start = (y + row) * self.width + x
            new, old = inks[row * width : (row + 1) * width], shown[start : start + width]
            if new != old:
                for column, (ink, was) in enumerate(zip(new, old, strict=True), x):
                    if ink != was:  # setting a pixel is what takes displayio's time
                        bitmap[column, y + row] = _COLOURS[ink]
                old[:] = new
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

    def light(self, level: int) -> None:
        if not self._lit:  # only now is the noise gone from its memory
            self._lit = True
            self._bus.send(0x29, b"")
        self._backlight((0, 16000, 65535)[level])
        if self._asleep != (level == 0):
            self._asleep = level == 0
            self._bus.send(0x11 if level else 0x10, b"")
            self._pause(120)
