"""Paints the patch of a display list in RGB565. raster_plain.py does the same without viper."""

from pickpocket.ui.records import (
    AREA,
    BEARING_BIAS,
    BOTTOM_EDGE,
    BOX,
    CODES_IN_RECORD,
    COLOUR_SHIFT,
    DATA,
    EDGE_COLOUR,
    EDGE_ROWS,
    FIRST,
    FONT_ADVANCES,
    FONT_EXTRAS,
    FONT_EXTRAS_SIZE,
    FONT_FIRST_CODE,
    FONT_HEIGHT,
    FONT_SHIFT,
    GLYPH_BEARING,
    GLYPH_BITS,
    GLYPH_RISE,
    GLYPH_ROW_SIZE,
    GLYPH_ROWS,
    GLYPHS,
    KIND_MASK,
    LEFT_EDGE,
    NEW,
    OVERLAY,
    PATCH,
    RECORD,
    RIGHT_EDGE,
    RISE_BIAS,
    SLANT,
    SLOPE,
    STYLE,
    TOP_EDGE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from builtins import int as uint
    from typing import Any as object  # viper's signatures take no other name

    from pickpocket.system.hardware import Address as ptr8
    from pickpocket.system.hardware import Address as ptr16
    from pickpocket.system.hardware import Address as ptr32
    from pickpocket.system.standins import micropython

_COLOUR_MASK = SLANT - 1
_WIDEST_GLYPH = 32  # pixels, so that a row of one fits a word


def paint(scene: object, pixels: object, inks: object, fonts: object) -> None:
    """`inks` has each colour's pixel twice over in a word. The first area must cover the screen."""
    # Viper keeps its first three variables in registers. These are the ones of the inner loops.
    _paint(pixels, 0, 0, scene.records, inks, fonts)


@micropython.viper
def _paint(
    cursor: ptr32, value: int, left_over: int, records: object, inks: object, fonts: object
) -> int:
    r = ptr16(records)
    codes = ptr8(records)
    colours = ptr32(inks)
    stride = (r[PATCH + RIGHT_EDGE] - r[PATCH + LEFT_EDGE]) << 1
    # The address that the pixel at 0, 0 would have.
    origin = int(cursor) - r[PATCH + TOP_EDGE] * stride - (r[PATCH + LEFT_EDGE] << 1)

    # Whatever lies under an area that covers the patch need not be painted.
    at = area = FIRST
    while area < r[NEW]:
        if (
            r[area + TOP_EDGE] <= r[PATCH + TOP_EDGE]
            and r[area + BOTTOM_EDGE] >= r[PATCH + BOTTOM_EDGE]
            and r[area + LEFT_EDGE] <= r[PATCH + LEFT_EDGE]
            and r[area + RIGHT_EDGE] >= r[PATCH + RIGHT_EDGE]
            and r[area + STYLE] != OVERLAY
        ):
            at = area
        area += r[area + DATA]

    area = at
    clip_left = clip_top = clip_right = clip_bottom = 0
    while at < r[NEW]:
        if at == area:
            area += r[at + DATA]
            clip_left = r[PATCH + LEFT_EDGE]
            clip_top = r[PATCH + TOP_EDGE]
            clip_right = r[PATCH + RIGHT_EDGE]
            clip_bottom = r[PATCH + BOTTOM_EDGE]
        cursor = ptr32(int(r) + (at << 1))
        record = ptr16(cursor)
        at += RECORD
        top = record[TOP_EDGE]
        if top < clip_top:
            top = clip_top
        bottom = record[BOTTOM_EDGE]
        if bottom > clip_bottom:
            bottom = clip_bottom
        kind = record[STYLE] & KIND_MASK
        left = right = 0
        if top < bottom:
            left = record[LEFT_EDGE] if record[LEFT_EDGE] > clip_left else clip_left
            right = record[RIGHT_EDGE] if record[RIGHT_EDGE] < clip_right else clip_right
        if left >= right:
            if kind >= AREA:
                at = area
            continue
        if kind >= AREA:
            clip_left = left
            clip_top = top
            clip_right = right
            clip_bottom = bottom
            if kind == OVERLAY:
                continue
        value = colours[record[STYLE] >> COLOUR_SHIFT & _COLOUR_MASK]

        if kind != GLYPHS:
            for y in range(top, bottom):
                start = left
                end = right
                if kind == SLOPE:
                    end = record[RIGHT_EDGE] - ((y - record[TOP_EDGE]) >> 1)
                    start = end - record[DATA]
                elif kind == BOX:
                    if y + record[EDGE_ROWS] >= record[BOTTOM_EDGE]:
                        value = colours[record[EDGE_COLOUR]]
                    if y == record[TOP_EDGE] or y + 1 == record[BOTTOM_EDGE]:
                        start = record[LEFT_EDGE] + 1
                        end = record[RIGHT_EDGE] - 1
                if start < left:
                    start = left
                left_over = (end if end < right else right) - start
                if left_over <= 0:
                    continue
                cursor = ptr32(origin + y * stride + (start << 1))
                if start & 1:
                    ptr16(cursor)[0] = value
                    cursor = ptr32(int(cursor) + 2)
                    left_over -= 1
                while left_over >= 16:  # two pixels to a word
                    cursor[0] = value
                    cursor[1] = value
                    cursor[2] = value
                    cursor[3] = value
                    cursor[4] = value
                    cursor[5] = value
                    cursor[6] = value
                    cursor[7] = value
                    cursor = ptr32(int(cursor) + 32)
                    left_over -= 16
                while left_over >= 2:
                    cursor[0] = value
                    cursor = ptr32(int(cursor) + 4)
                    left_over -= 2
                if left_over:
                    ptr16(cursor)[0] = value
            continue

        face = fonts[record[STYLE] >> FONT_SHIFT]
        font = ptr8(face.data)
        margin = (record[BOTTOM_EDGE] - record[TOP_EDGE] - font[FONT_HEIGHT]) >> 1
        baseline = record[BOTTOM_EDGE] - margin
        pen = record[LEFT_EDGE] + margin
        for index in range(CODES_IN_RECORD):
            code = codes[((at - RECORD + DATA) << 1) + index]
            x = pen
            pen += font[FONT_ADVANCES + code]
            if pen == x:  # it has no glyph
                continue
            code = FONT_EXTRAS + font[FONT_EXTRAS_SIZE] + ((code - font[FONT_FIRST_CODE]) << 1)
            code = font[code] | font[code + 1] << 8
            glyph = ptr8(int(font) + code)
            x += glyph[GLYPH_BEARING] - BEARING_BIAS
            size = glyph[GLYPH_ROW_SIZE]
            first = baseline + RISE_BIAS - glyph[GLYPH_RISE]
            end = first + glyph[GLYPH_ROWS]
            for y in range(first if first > top else top, end if end < bottom else bottom):
                code = GLYPH_BITS + (y - first) * size
                left_over = 0  # the row's bits
                start = size
                while start:
                    start -= 1
                    left_over = left_over << 8 | glyph[code + start]
                start = x
                if record[STYLE] & SLANT << COLOUR_SHIFT:
                    start += (baseline - y - (font[FONT_HEIGHT] >> 1)) >> 2
                if start < left:
                    start = left - start
                    left_over = int(uint(left_over) >> start) if start < _WIDEST_GLYPH else 0
                    start = left
                if right - start < _WIDEST_GLYPH:
                    left_over &= (1 << (right - start)) - 1 if right > start else 0
                cursor = ptr32(origin + y * stride + (start << 1))
                while left_over:
                    if left_over & 1:
                        ptr16(cursor)[0] = value
                    left_over = int(uint(left_over) >> 1)
                    cursor = ptr32(int(cursor) + 2)
    return 0
