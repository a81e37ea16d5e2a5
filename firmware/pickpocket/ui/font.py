"""Proportional one-bit fonts, in the format that tools/make_fonts.py describes and writes."""

import sys

if sys.implementation.name != "micropython":
    from pickpocket.standins import micropython, ptr8

HOME = __file__.replace("\\", "/").rsplit("/", 2)[0]  # the package's folder
SIZES = (25, 19, 14, 11, 8, 6)  # heights of capitals, which every face has
_loaded: "dict[str, Font]" = {}


@micropython.viper
def _run(font: object, codes: object, frame: object, stride: int, x: int, y: int, ink: int) -> int:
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


class Font:
    def __init__(self, name: str) -> None:
        with open(HOME + "/fonts/" + name + ".bin", "rb") as file:
            self._data = data = file.read()
        self.height = data[1]
        self.line = data[2]
        self._extras = data[6 : 6 + data[5]].decode()

    def _codes(self, text: str) -> bytes:
        codes = text.encode()
        if len(codes) == len(text):
            return codes
        return bytes(ord(c) if c <= "~" else self._extras.find(c) + 127 for c in text)

    def width(self, text: str) -> int:
        return _run(self._data, self._codes(text), self._data, 0, 0, 0, 0)

    def draw(self, text: str, frame: bytearray, stride: int, x: int, y: int, ink: int) -> int:
        return _run(self._data, self._codes(text), frame, stride, x, y + self.height, ink)

    def wrap(self, text: str, width: int) -> "list[str]":
        """Break at line ends and spaces, and inside a word only if it is wider than a line."""
        lines = []
        for paragraph in text.split("\n"):
            if self.width(paragraph) <= width:
                lines.append(paragraph)
                continue
            line = ""
            for word in paragraph.split(" "):
                if line and self.width(line + " " + word) > width:
                    lines.append(line)
                    line = ""
                line = line + " " + word if line else word
                while self.width(line) > width:
                    cut = len(line) - 1
                    while cut > 1 and self.width(line[:cut] + "-") > width:
                        cut -= 1
                    lines.append(line[:cut] + "-")
                    line = line[cut:]
            lines.append(line)
        return lines


def font(name: str) -> Font:
    if name not in _loaded:
        _loaded[name] = Font(name)
    return _loaded[name]


def forget_fonts() -> None:
    _loaded.clear()
