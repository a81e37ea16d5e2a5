"""Brings the panel up to date with a scene, a patch at a time. There is no frame buffer."""

import sys
from array import array

from pickpocket.ui.colours import PALETTE, rgb565
from pickpocket.ui.font import FONTS
from pickpocket.ui.records import BIAS, LEFT_EDGE, PATCH, RIGHT_EDGE, TOP_EDGE

if sys.implementation.name == "micropython":
    from pickpocket.ui.raster import paint
else:
    from pickpocket.ui.raster_plain import paint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.hardware import Display
    from pickpocket.ui.scene import Scene

_PATCH_PIXELS = 2560  # under 2 ms of a Pico's bus
_SHORT_PATCH_PIXELS = 640
_PIXELS_A_SLICE = 10240  # about as long as a press takes to be confirmed


class Painter:
    """Patches are `short` where a long call would hold up the keyboard's scan."""

    def __init__(self, scene: "Scene", display: "Display", short: bool) -> None:
        self._scene = scene
        self._display = display
        self._most = _SHORT_PATCH_PIXELS if short else _PATCH_PIXELS
        self._pixels = bytearray(2 * self._most)
        self._view = memoryview(self._pixels)
        self._inks = array("I", b"".join(rgb565(colour) * 2 for colour in PALETTE))

    def send_slice(self) -> bool:
        """Send some of what has changed. False if the panel was up to date."""
        sent = 0
        while sent < _PIXELS_A_SLICE:
            count = self._scene.next_patch(self._most)
            if not count:
                break
            paint(self._scene, self._pixels, self._inks, FONTS)
            self._show(self._scene.records, count)
            sent += count
        return sent > 0

    def _show(self, records: "array[int]", count: int) -> None:
        self._display.show(
            self._view[: 2 * count],
            records[PATCH + LEFT_EDGE] - BIAS,
            records[PATCH + TOP_EDGE] - BIAS,
            records[PATCH + RIGHT_EDGE] - records[PATCH + LEFT_EDGE],
        )
