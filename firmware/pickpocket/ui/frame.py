"""The 4-bit frame buffer, which sends the panel only the cells that have changed."""

import sys
from array import array

from pickpocket.pixels import changed_cells

if sys.implementation.name == "micropython":
    import framebuf  # type: ignore[import-not-found]
else:
    from pickpocket.system.standins import framebuf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.hardware import Display


class Frame:
    """`pixels` is allocated by the caller, before anything can fragment the heap."""

    def __init__(self, display: "Display", pixels: bytearray) -> None:
        self._display = display
        self.pixels = pixels
        self.width, self.height = display.width, display.height
        self._plot = framebuf.FrameBuffer(pixels, self.width, self.height, framebuf.GS4_HMSB)
        bands = (self.height + 7) // 8
        self._sums = array("I", (0 for _ in range(bands * self.width // 16)))
        self._touched = [0] * bands

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self._plot.fill_rect(x, y, width, height, colour)

    def touch(self, x: int, y: int, width: int, height: int) -> None:
        """Mark an area as perhaps changed."""
        cells = (1 << (x + width + 15 >> 4)) - (1 << (x >> 4))
        for band in range(y >> 3, y + height + 7 >> 3):
            self._touched[band] |= cells

    def send_slice(self) -> bool:
        """Send one band of eight rows. False if the panel was up to date."""
        for band, cells in enumerate(self._touched):
            if cells:
                self._touched[band] = 0
                rows = min(8, self.height - band * 8)
                changed = changed_cells(self.pixels, self._sums, self.width >> 4, band, rows, cells)
                cell = 0
                while changed >> cell:
                    start = cell
                    while changed >> cell & 1:
                        cell += 1
                    if cell > start:
                        width = (cell - start) * 16
                        self._display.show(self.pixels, start * 16, band * 8, width, rows)
                    cell += 1
                return True
        return False
