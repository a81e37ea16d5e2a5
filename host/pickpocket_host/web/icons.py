"""The app's icon: the first four tiles of the welcome screen, drawn by the firmware."""

import io

from PIL import Image

from pickpocket.ui.colours import PALETTE, SEATS, rgb565
from pickpocket.ui.painter import Painter

_SIDE = 64
_TILE = 22  # which leaves the margin that a phone may cut off
_NUMBERS = {rgb565(colour): number for number, colour in enumerate(PALETTE)}


class _Sheet:
    """A display that keeps each pixel's number in the palette."""

    width = height = _SIDE

    def __init__(self) -> None:
        self.rows = [bytearray(_SIDE) for _ in range(_SIDE)]

    def wake(self) -> None: ...
    def light(self, level: int) -> None: ...

    def show(self, pixels: memoryview, x: int, y: int, width: int) -> None:
        for at in range(len(pixels) // 2):
            self.rows[y + at // width][x + at % width] = _NUMBERS[bytes(pixels[2 * at :][:2])]


def icon(side: int) -> bytes:
    """A PNG. `side` is a multiple of 64."""
    sheet = _Sheet()
    painter = Painter(sheet, False)
    canvas = painter.canvas
    canvas.begin()
    corner = _SIDE // 2 - _TILE + 1
    for index, letter in enumerate("PICK"):
        x, y = corner + index % 2 * _TILE, corner + index // 2 * _TILE
        canvas.tile(letter, x, y, _TILE, SEATS[index])
    canvas.finish()
    while painter.send_slice():
        pass
    picture = Image.frombytes("P", (_SIDE, _SIDE), b"".join(map(bytes, sheet.rows)))
    picture.putpalette(b"".join(colour.to_bytes(3, "big") for colour in PALETTE))
    file = io.BytesIO()
    picture.resize((side, side), Image.Resampling.NEAREST).save(file, "PNG", optimize=True)
    return file.getvalue()
