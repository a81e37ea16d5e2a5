"""Proportional one-bit fonts, in the format that tools/make_fonts.py describes and writes."""

from pickpocket.system.assets import load_asset
from pickpocket.ui.records import FONT_HEIGHT, FONT_LINE
from pickpocket.ui.typeset import encode, line_end, line_start, measure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

SIZES = (25, 19, 14, 11, 8, 6)  # heights of capitals, which every family has
# Fonts to try in turn. TEXT's hold every character; CAPITALS' only capitals, digits and signs.
TEXT = ("title14", "bold9", "plain8", "plain6")
CAPITALS = ("bold25", "bold19", "bold14", "bold11", "bold9", "bold8", "plain6")

FONTS: "list[Font]" = []  # by their numbers, which a display list holds
_by_name: "dict[str, Font]" = {}


class Font:
    def __init__(self, name: str, number: int) -> None:
        self.name = name
        self.number = number
        self.data = data = load_asset("fonts/" + name + ".bin")
        self.height = data[FONT_HEIGHT]
        self.line = data[FONT_LINE]
        self.margin = self.height // 3 + 2  # no ink lies further from a glyph's capital-high box

    def width(self, text: str) -> int:
        return measure(self, 0, spell(text))

    def lines(self, count: int, width: int) -> int:
        """How many lines the text that was spelled last takes: negative if a word is broken."""
        lines = start = 0
        sign = 1
        while start <= count:
            start = line_end(self, start, count, width)
            if start < 0:
                sign = -1
            start = line_start(abs(start), count)
            lines += 1
        return lines * sign

    def wrap(self, text: str, width: int) -> "list[str]":
        """Break at line ends and spaces, and inside a word only if it is wider than a line."""
        count = spell(text)
        lines = []
        start = 0
        while start <= count:
            end = line_end(self, start, count, width)
            lines.append(text[start:end] if end >= 0 else text[start:-end] + "-")
            start = line_start(abs(end), count)
        return lines

    def clip(self, text: str, width: int, lines: int) -> str:
        """As many whole words of it as fit into so many lines, with dots for the rest."""
        while " " in text and not 0 < self.lines(spell(text), width) <= lines:
            text = text.rpartition(" ")[0].rstrip(",;:.") + "..."
        return text

    def flow(self, words: "Iterable[str]", width: int) -> "Iterator[str]":
        """Lines of any number of words, two spaces apart, with only one in memory at a time."""
        line = ""
        for word in words:
            longer = line + "  " + word if line else word
            if line and self.width(longer) > width:
                yield line
                longer = word
            line = longer
        if line:
            yield line


def font(name: str) -> Font:
    face = _by_name.get(name)
    if not face:
        face = _by_name[name] = Font(name, len(FONTS))
        FONTS.append(face)
    return face


def spell(text: str) -> int:
    """Make `text` the one that is measured and drawn next. Returns its length."""
    return encode(text.encode(), FONTS[0].data)


def forget_rare_fonts() -> None:
    """Free those that only a game's own look needed. No screen may still hold one."""
    while len(FONTS) > _USUAL_FONTS:
        del _by_name[FONTS.pop().name]


for _name in TEXT + CAPITALS + ("bold6",):
    font(_name)
_USUAL_FONTS = len(FONTS)
