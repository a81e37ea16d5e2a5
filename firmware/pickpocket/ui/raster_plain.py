"""Paints the patch of a display list where there is no viper: by slices, never pixel by pixel."""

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
    from collections.abc import Iterator, Sequence

    from pickpocket.ui.font import Font
    from pickpocket.ui.scene import Scene

    Edges = tuple[int, int, int, int]
    Run = tuple[int, int, int]  # a row, and where the ink starts and ends in it

_glyph_runs: "dict[tuple[str, int, bool], list[Run]]" = {}


def _runs_of(face: "Font", code: int, slanted: bool) -> "list[Run]":
    """From the pen's place on the baseline."""
    key = face.name, code, slanted
    if key not in _glyph_runs:
        font, runs = face.data, []
        at = FONT_EXTRAS + font[FONT_EXTRAS_SIZE] + 2 * (code - font[FONT_FIRST_CODE])
        glyph = font[font[at] | font[at + 1] << 8 :]
        size = glyph[GLYPH_ROW_SIZE]
        for row in range(glyph[GLYPH_ROWS]):
            rise = glyph[GLYPH_RISE] - RISE_BIAS - row
            x = glyph[GLYPH_BEARING] - BEARING_BIAS
            if slanted:
                x += (rise - face.height // 2) // 4
            at = GLYPH_BITS + row * size
            bits = int.from_bytes(glyph[at : at + size], "little")
            while bits:
                start = x
                while bits & 1:
                    bits, x = bits >> 1, x + 1
                if x > start:
                    runs.append((-rise, start, x))
                bits, x = bits >> 1, x + 1
        _glyph_runs[key] = runs
    return _glyph_runs[key]


def _text_runs(record: "Sequence[int]", face: "Font") -> "Iterator[Run]":
    pen, baseline = record[LEFT_EDGE] + face.margin, record[BOTTOM_EDGE] - face.margin
    slanted = bool(record[STYLE] >> COLOUR_SHIFT & SLANT)
    for index in range(CODES_IN_RECORD):
        code = record[DATA + index // 2] >> 8 * (index & 1) & 255
        if advance := face.data[FONT_ADVANCES + code]:
            for y, start, end in _runs_of(face, code, slanted):
                yield baseline + y, pen + start, pen + end
            pen += advance


def _shape_runs(record: "Sequence[int]", top: int, bottom: int) -> "Iterator[Run]":
    kind, left, right = record[STYLE] & KIND_MASK, record[LEFT_EDGE], record[RIGHT_EDGE]
    for y in range(top, bottom):
        if kind == SLOPE:
            end = right - (y - record[TOP_EDGE]) // 2
            yield y, end - record[DATA], end
        elif kind == BOX and y in (record[TOP_EDGE], record[BOTTOM_EDGE] - 1):
            yield y, left + 1, right - 1
        else:
            yield y, left, right


def _within(record: "Sequence[int]", clip: "Edges") -> "Edges | None":
    top, bottom = max(record[TOP_EDGE], clip[1]), min(record[BOTTOM_EDGE], clip[3])
    if top < bottom:
        left, right = max(record[LEFT_EDGE], clip[0]), min(record[RIGHT_EDGE], clip[2])
        if left < right:
            return left, top, right, bottom
    return None


def _pixel(inks: "Sequence[int]", colour: int) -> bytes:
    return (inks[colour] & 0xFFFF).to_bytes(2, "little")


def paint(scene: "Scene", pixels: memoryview, inks: "Sequence[int]", fonts: "list[Font]") -> None:
    records = scene.records
    x, y, x_end, y_end = records[PATCH + LEFT_EDGE : PATCH + BOTTOM_EDGE + 1]
    stride = 2 * (x_end - x)
    origin = -y * stride - 2 * x
    area = FIRST
    while area < records[NEW]:
        start, area = area, area + records[area + DATA]
        clip = _within(records[start : start + RECORD], (x, y, x_end, y_end))
        for at in range(start, area, RECORD) if clip else ():
            record = records[at : at + RECORD]
            edges = clip and _within(record, clip)
            kind = record[STYLE] & KIND_MASK
            if not edges or kind == OVERLAY:
                continue
            left, top, right, bottom = edges
            ink = _pixel(inks, record[STYLE] >> COLOUR_SHIFT & (SLANT - 1))
            if kind == AREA and 2 * (right - left) == stride:
                rows = ink * ((right - left) * (bottom - top))
                pixels[(top - y) * stride : (bottom - y) * stride] = rows
                continue
            if kind == GLYPHS:
                runs = _text_runs(record, fonts[record[STYLE] >> FONT_SHIFT])
            else:
                runs = _shape_runs(record, top, bottom)
            edge = record[BOTTOM_EDGE] - record[EDGE_ROWS] if kind == BOX else bottom
            for row, first, last in runs:
                if top <= row < bottom:
                    if row >= edge:
                        ink = _pixel(inks, record[EDGE_COLOUR])
                    first, last = max(first, left), min(last, right)
                    if first < last:
                        line = origin + row * stride
                        pixels[line + 2 * first : line + 2 * last] = ink * (last - first)
