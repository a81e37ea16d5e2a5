"""The loops that touch every pixel."""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import micropython, ptr8, ptr16, ptr32


@micropython.viper
def glyphs(
    font: object, codes: object, frame: object, stride: int, x: int, y: int, ink: int
) -> int:
    """Draw from `x` with the baseline at `y`, and return where the text ends.

    With a stride of 0 it only measures. Bit 4 of `ink` slants. No pixel leaves the frame.
    """
    data = ptr8(font)
    text = ptr8(codes)
    pixels = ptr8(frame)
    size = int(len(frame))  # type: ignore[arg-type]
    slant = ink >> 4
    ink &= 15
    for index in range(int(len(codes))):  # type: ignore[arg-type]
        code = text[index] - data[3]
        if code < 0 or code >= data[4]:
            continue
        at = 6 + data[5] + code * 2
        glyph = data[at] | data[at + 1] << 8
        if glyph == 0:
            continue
        if stride:
            rise = data[glyph + 2] - 32
            at = glyph + 5
            for _ in range(data[glyph + 3]):
                line = (y - rise) * stride
                left = x + data[glyph + 1] - 8 + slant * ((rise - (data[1] >> 1)) >> 2)
                for _ in range(data[glyph + 4]):
                    bits = data[at] if line >= 0 and line < size else 0
                    column = left
                    while bits:
                        if bits & 1 and column >= 0 and column >> 1 < stride:
                            spot = line + (column >> 1)
                            if column & 1:
                                pixels[spot] = pixels[spot] & 0xF0 | ink
                            else:
                                pixels[spot] = pixels[spot] & 0x0F | ink << 4
                        bits >>= 1
                        column += 1
                    left += 8
                    at += 1
                rise -= 1
        x += data[glyph]
    return x


@micropython.viper
def changed_cells(
    pixels: object, sums: object, across: int, band: int, rows: int, cells: int
) -> int:
    """Of the 16x8 cells in a band that `cells` has a bit for, those whose hash has changed."""
    words = ptr16(pixels)
    known = ptr32(sums)
    changed = 0
    for cell in range(across):
        if cells >> cell & 1:
            digest = 1
            start = (band * 8 * across + cell) * 4
            for _ in range(rows):
                for word in range(start, start + 4):
                    digest = (digest ^ words[word]) * 0x2F0B4C47 & 0x3FFFFFFF
                    digest ^= digest >> 15
                start += across * 4
            if known[band * across + cell] != digest:
                known[band * across + cell] = digest
                changed |= 1 << cell
    return changed


@micropython.viper
def to_rgb565(line: object, frame: object, start: int, count: int, pairs: object) -> int:
    """Turn `count` bytes of the frame, two pixels each, into RGB565."""
    target = ptr32(line)
    source = ptr8(frame)
    colours = ptr32(pairs)
    for index in range(count):
        target[index] = colours[source[start + index]]
    return 0
