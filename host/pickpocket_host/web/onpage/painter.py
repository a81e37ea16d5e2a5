"""The page's painter: the display list goes into a frame buffer by `framebuf`.

The picture is that of ui/raster.py, with a byte of the palette for each pixel.
"""

from framebuf import GS8, MONO_HMSB, FrameBuffer  # type: ignore[import-not-found]

from pickpocket.ui.canvas import Canvas
from pickpocket.ui.font import FONTS
from pickpocket.ui.records import (
    BAND_SHIFT,
    BEARING_BIAS,
    BIAS,
    BOTTOM_EDGE,
    BOX,
    CELL_SHIFT,
    COLOUR_SHIFT,
    DATA,
    FIRST,
    FONT_ADVANCES,
    FONT_EXTRAS,
    FONT_EXTRAS_SIZE,
    FONT_FIRST_CODE,
    FONT_SHIFT,
    GLYPH_BITS,
    GLYPHS,
    KIND_MASK,
    NEW,
    OVERLAY,
    RECORD,
    RISE_BIAS,
    SLANT,
    SLOPE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator

    from pickpocket.ui.font import Font

    Edges = tuple[int, int, int, int]
    Piece = tuple[FrameBuffer, int, int]  # ink, and its place from the pen on the baseline
    Glyph = tuple[int, list[Piece]]  # with its advance

_CLEAR = 255
_INKS = [FrameBuffer(bytearray((_CLEAR, colour)), 2, 1, GS8) for colour in range(SLANT)]


def _glyph(face: "Font", code: int, slanted: int) -> "Glyph":
    """A slanted one comes a row at a time."""
    font = face.data
    advance = font[FONT_ADVANCES + code]
    if not advance:
        return 0, []
    at = FONT_EXTRAS + font[FONT_EXTRAS_SIZE] + 2 * (code - font[FONT_FIRST_CODE])
    at = font[at] | font[at + 1] << 8
    x, rise, rows, size = font[at : at + GLYPH_BITS]
    x, rise, at = x - BEARING_BIAS, rise - RISE_BIAS, at + GLYPH_BITS
    step = 1 if slanted else rows
    pieces = []
    for row in range(0, rows, step) if rows and size else ():
        bits = bytearray(font[at + row * size : at + (row + step) * size])
        lean = rise - row - face.height // 2 >> 2 if slanted else 0
        pieces.append((FrameBuffer(bits, 8 * size, step, MONO_HMSB), x + lean, row - rise))
    return advance, pieces


class FramePainter:
    """In the place of a board's painter, whose small patches suit a bus and not a browser."""

    def __init__(self, width: int, height: int) -> None:
        self.canvas = Canvas(width, height)
        # A row more, since a FrameBuffer that starts within a row may ask for whole rows.
        self.pixels = memoryview(bytearray(width * (height + 1)))
        self._glyphs: dict[tuple[str, int], dict[int, Glyph]] = {}  # by font and slant, and code
        self.painted: list[Edges] = []  # for the page to take

    def send_slice(self) -> bool:
        """Paint all that has changed. False if nothing had."""
        patches = list(self._patches())
        for patch in patches:
            self._paint(patch)
        self.painted += patches
        return bool(patches)

    def _patches(self) -> "Iterator[Edges]":
        """A rectangle around each run of bands with changed cells."""
        changed, width, height = self.canvas.changed, self.canvas.width, self.canvas.full_height
        band = 0
        while band < len(changed):
            top, cells = band, 0
            while band < len(changed) and changed[band]:
                cells |= changed[band]
                changed[band] = 0
                band += 1
            if cells:
                columns = [n for n in range(width >> CELL_SHIFT) if cells >> n & 1]
                left, right = columns[0] << CELL_SHIFT, columns[-1] + 1 << CELL_SHIFT
                yield left, top << BAND_SHIFT, right, min(band << BAND_SHIFT, height)
            band += 1

    def _paint(self, patch: "Edges") -> None:
        records, stride = self.canvas.records, self.canvas.width
        area = FIRST
        while area < records[NEW]:
            start, area = area, area + records[area + DATA]
            _, left, top, right, bottom = records[start : start + BOTTOM_EDGE + 1]
            top, bottom = max(top - BIAS, patch[1]), min(bottom - BIAS, patch[3])
            left, right = max(left - BIAS, patch[0]), min(right - BIAS, patch[2])
            if left < right and top < bottom:
                pixels = self.pixels[top * stride + left :]
                clip = FrameBuffer(pixels, right - left, bottom - top, GS8, stride)
                edges = left + BIAS, top + BIAS, right + BIAS, bottom + BIAS
                self._paint_area(clip, edges, records[start:area])

    def _paint_area(self, clip: FrameBuffer, edges: "Edges", records: "array[int]") -> None:
        clip_left, clip_top, clip_right, clip_bottom = edges
        fill = clip.fill_rect
        for at in range(0, len(records), RECORD):
            style, left, top, right, bottom, first, second, third = records[at : at + RECORD]
            if top >= clip_bottom or bottom <= clip_top or left >= clip_right or right <= clip_left:
                continue
            x, y, width, height = left - clip_left, top - clip_top, right - left, bottom - top
            kind, colour = style & KIND_MASK, style >> COLOUR_SHIFT & SLANT - 1
            if kind == GLYPHS:
                self._write(clip, style, x, y + height, (first, second, third))
            elif kind == BOX:
                fill(x + 1, y, width - 2, height - first, colour)
                fill(x, y + 1, width, height - 1 - (first or 1), colour)
                if first:
                    fill(x + 1, y + height - first, width - 2, first, second)
                    fill(x, y + height - first, width, first - 1, second)
            elif kind == SLOPE:
                for row in range(0, height, 2):
                    fill(x + width - row // 2 - first, y + row, first, min(2, height - row), colour)
            elif kind != OVERLAY:
                fill(x, y, width, height, colour)

    def _write(
        self, clip: FrameBuffer, style: int, left: int, bottom: int, pairs: "tuple[int, ...]"
    ) -> None:
        face, colour = FONTS[style >> FONT_SHIFT], style >> COLOUR_SHIFT
        slanted, ink = colour & SLANT, _INKS[colour & SLANT - 1]
        glyphs = self._glyphs.setdefault((face.name, slanted), {})
        pen, baseline = left + face.margin, bottom - face.margin
        for pair in pairs:
            while pair:
                code = pair & 255
                pair >>= 8
                if code not in glyphs:
                    glyphs[code] = _glyph(face, code, slanted)
                advance, pieces = glyphs[code]
                for bits, x, y in pieces:
                    clip.blit(bits, pen + x, baseline + y, _CLEAR, ink)
                pen += advance
