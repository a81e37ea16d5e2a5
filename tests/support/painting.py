"""Paints scenes into memory, to compare with a panel or with each other."""

from array import array

from pickpocket.ui.painter import Painter
from support.harness import app_of, module_of


class MemoryDisplay:
    """A display that only keeps what it is sent."""

    def __init__(self, width, height):
        self.width, self.height = width, height
        self._bytes = bytearray(2 * width * height)

    def show(self, pixels, x, y, width):
        for row in range(len(pixels) // (2 * width)):
            start = 2 * ((y + row) * self.width + x)
            self._bytes[start : start + 2 * width] = pixels[2 * width * row :][: 2 * width]

    def pixels(self):
        """As a panel's twin gives them."""
        pixels = array("H", self._bytes)
        pixels.byteswap()
        return pixels.tobytes()


class Easel:
    """A canvas, with a painter and a display of its own."""

    def __init__(self, width, height, painter=Painter):
        self._display = MemoryDisplay(width, height)
        self._painter = painter(self._display, False)
        self.canvas = self._painter.canvas

    def paint(self, describe):
        """The pixels, once `describe(canvas)` has been called and what differs has been sent."""
        describe(self.canvas)
        while self._painter.send_slice():
            pass
        return self._display.pixels()


def painted_afresh(device):
    """The screen in front, on a canvas that has seen no other."""
    app = app_of(device)
    painter = module_of(device, "pickpocket.ui.painter").Painter
    return Easel(app.canvas.width, app.canvas.full_height, painter).paint(app.renderer.draw)


def start_painting(rig):
    """Give a rig's app its own drawing back, onto the display that is returned."""
    app = rig.app
    display = MemoryDisplay(app.canvas.width, app.canvas.full_height)
    app.renderer._painter = module_of(rig, "pickpocket.ui.painter").Painter(display, False)
    app.renderer._painter.canvas = app.canvas
    del app.renderer.refresh
    app.renderer.redraw()
    rig.run(0)
    return display
