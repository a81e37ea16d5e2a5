"""Brings the panel up to date with its canvas, a patch at a time. There is no frame buffer."""

import sys
from array import array

from pickpocket.ui.canvas import Canvas
from pickpocket.ui.colours import PALETTE, YELLOW, rgb565
from pickpocket.ui.font import FONTS
from pickpocket.ui.records import (
    BAND_SHIFT,
    BIAS,
    CELL_SHIFT,
    LEFT_EDGE,
    PATCH,
    RIGHT_EDGE,
    TOP_EDGE,
)

if sys.implementation.name == "micropython":
    from pickpocket.ui.raster import paint
else:
    from pickpocket.ui.raster_plain import paint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.hardware import Display

_PATCH_PIXELS = 2560  # under 2 ms of a Pico's bus
_SHORT_PATCH_PIXELS = 896
_SHORTEST_PATCH_PIXELS = 640
_WAIT_RUN = 24  # pixels: a full heap may have no hole for the whole line
_PIXELS_A_SLICE = 10240  # about as long as a press takes to be confirmed


class Painter:
    """Patches are `short` where a long call would hold up the keyboard's scan.

    A display that has `finish` sends in the background, so it gets two buffers in turn: small
    ones, unless the heap is `roomy`.
    """

    def __init__(self, display: "Display", short: bool, roomy: bool = False) -> None:
        self.canvas = Canvas(display.width, display.height)
        self._display = display
        self._finish = getattr(display, "finish", None)
        most = _SHORT_PATCH_PIXELS if self._finish and not roomy else _PATCH_PIXELS
        self._most = _SHORTEST_PATCH_PIXELS if short else most
        self._pixels = self._sending = memoryview(bytearray(2 * self._most))
        if self._finish:
            self._sending = memoryview(bytearray(2 * self._most))
        self._inks = array("I", b"".join(rgb565(colour) * 2 for colour in PALETTE))

    def show_wait(self, x: int = 0, y: int = 0, width: int = 96, height: int = 3) -> None:
        """A yellow line, at once. The next picture paints over it."""
        pixels = self._pixels[: 2 * width * height]
        self._pixels, self._sending = self._sending, self._pixels
        run = rgb565(PALETTE[YELLOW]) * _WAIT_RUN
        for at in range(0, len(pixels), len(run)):
            pixels[at : at + len(run)] = run[: len(pixels) - at]
        self._display.show(pixels, x, y, width)
        cells = (2 << (x + width - 1 >> CELL_SHIFT)) - (1 << (x >> CELL_SHIFT))
        for band in range(y >> BAND_SHIFT, (y + height - 1 >> BAND_SHIFT) + 1):
            self.canvas.changed[band] |= cells

    def send_slice(self) -> bool:
        count = self.canvas.next_patch(self._most)
        if count:
            self._send_from(count)
        return count > 0

    def _send_from(self, count: int) -> None:
        show = self._display.show
        scene, records, left = self.canvas, self.canvas.records, _PIXELS_A_SLICE
        while count:
            pixels = self._pixels
            self._pixels, self._sending = self._sending, pixels
            paint(scene, pixels, self._inks, FONTS)
            x, y = records[PATCH + LEFT_EDGE], records[PATCH + TOP_EDGE]
            show(pixels[: 2 * count], x - BIAS, y - BIAS, records[PATCH + RIGHT_EDGE] - x)
            left -= count
            if left <= 0 and any(scene.changed):
                return
            count = scene.next_patch(self._most)
        if self._finish:
            self._finish()
