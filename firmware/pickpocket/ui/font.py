"""Proportional one-bit fonts, in the format that tools/make_fonts.py describes and writes."""

from pickpocket.pixels import glyphs
from pickpocket.ui.assets import SHELF, load

SIZES = (25, 19, 14, 11, 8, 6)  # heights of capitals, which every face has
_loaded: "dict[str, Font]" = {}


class Font:
    def __init__(self, name: str) -> None:
        self._path = "fonts/" + name + ".bin"
        data = load(self._path)[2]
        self.height = data[1]
        self.line = data[2]

    def width(self, text: str) -> int:
        return self.draw(text, SHELF, 0, 0, 0, 0)

    def draw(self, text: str, frame: bytearray, stride: int, x: int, y: int, ink: int) -> int:
        data = load(self._path)[2]
        codes = text.encode()
        if len(codes) != len(text):
            extras = bytes(data[6 : 6 + data[5]]).decode()
            codes = bytes(ord(c) if c <= "~" else extras.find(c) + 127 for c in text)
        return glyphs(data, codes, frame, stride, x, y + self.height, ink)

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
