"""Rebuild firmware/pickpocket/fonts from the X.Org bitmap fonts that Debian packages.

Run it when a text gains a character that the fonts lack. It needs apt-get, dpkg and freetype-py.

A font file is: version, height of capitals, line height, first code, number of codes, length of
the extras; the advance of each of 176 codes (0 if it has no glyph); the extras (UTF-8, given codes
from 127 on, and led in every font by the tiles' letters beyond Z); a 16-bit offset for each code
from the first; then the glyphs. A glyph is: 8 + left bearing, 32 + rows above the baseline, rows,
bytes a row; then its rows, leftmost pixel in the lowest bit. A font of under 4,000 bytes is read
straight from a Pico's flash, and takes no heap.
"""

import math
import string
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import freetype

from pickpocket.lexicon.alphabet import OWN_LETTERS

FIRMWARE = Path(__file__).parent.parent / "firmware" / "pickpocket"
TEXT = "".join(map(chr, range(32, 127)))
CAPITALS = " %+-./:=?" + string.digits + string.ascii_uppercase
LETTERS = "?u" + string.ascii_uppercase
CODES = 176
NO_BREAK = "\u00a0"
IN_DEFINITIONS = "åæøñ"  # besides those of the texts
NOT_IN_TITLES = IN_DEFINITIONS + "\\^`~{|}$"  # which keeps that font under 4,000 bytes
SIGNS = "←↑→↓✓✗★"

# Our name (the face, then the height of its capitals), the source, and what it holds.
FONTS = {
    "plain6": ("75dpi/helvR08", TEXT),
    "plain8": ("75dpi/helvR10", TEXT),
    "bold9": ("75dpi/helvB12", TEXT),
    "title14": ("75dpi/helvB18", TEXT),
    "serif8": ("75dpi/ncenR10", TEXT),
    "bold6": ("75dpi/helvB08", LETTERS),
    "serif6": ("75dpi/ncenR08", LETTERS),
    "serifbold6": ("75dpi/ncenB08", LETTERS),
    "bold8": ("75dpi/helvB10", CAPITALS + "u"),
    "serifbold8": ("75dpi/ncenB10", LETTERS),
}
for _height, _size in {11: "75dpi/14", 14: "75dpi/18", 19: "75dpi/24", 25: "100dpi/24"}.items():
    for _face, _family in (
        ("plain", "helvR"), ("bold", "helvB"), ("serif", "ncenR"), ("serifbold", "ncenB")
    ):  # fmt: skip
        _holds = CAPITALS + "u" if _face == "bold" else LETTERS
        FONTS.setdefault(f"{_face}{_height}", (_size.replace("/", "/" + _family), _holds))


@dataclass
class Glyph:
    advance: int
    left: int
    top: int
    rows: list[int]

    def packed(self) -> bytes:
        size = (max(self.rows, default=0).bit_length() + 7) // 8
        head = bytes([8 + self.left, 32 + self.top, len(self.rows), size])
        return head + b"".join(row.to_bytes(size, "little") for row in self.rows)


def _read_glyph(face: freetype.Face, character: str) -> Glyph:
    if not face.get_char_index(character):
        raise SystemExit(f"the source fonts have no {character!r}")
    face.load_char(character, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_MONO)
    slot, bitmap = face.glyph, face.glyph.bitmap
    data = bitmap.buffer
    rows = [
        sum((data[y * bitmap.pitch + x // 8] >> 7 - x % 8 & 1) << x for x in range(bitmap.width))
        for y in range(bitmap.rows)
    ]
    return Glyph(slot.advance.x >> 6, slot.bitmap_left, slot.bitmap_top, rows)


def _draw_sign(sign: str, height: int) -> Glyph:
    """The source fonts have no arrows or marks, so these are drawn from their geometry."""
    size = max(7, height - 1 | 1)
    mid, pen = size // 2, max(1, height // 5)

    def inked(x: int, y: int) -> bool:
        dx, dy = x - mid, y - mid
        if sign == "✓":
            knee = size // 3
            return 0 <= size - 1 - abs(x - knee) * 5 // 4 - y <= pen
        if sign == "✗":
            return abs(abs(dx) - abs(dy)) <= pen // 2 + (height > 6 and dy * dx == 0)
        if sign == "★":
            spike = abs((math.atan2(dx, -dy) / math.tau * 5 + 0.5) % 1 - 0.5) * 2
            return math.hypot(dx, dy) <= (mid + 1) / (1 + 1.3 * spike)
        along, across = {"→": (dx, dy), "←": (-dx, dy), "↓": (dy, dx), "↑": (-dy, dx)}[sign]
        return abs(across) <= mid - along if along >= 0 else abs(across) <= pen // 2

    rows = [sum(inked(x, y) << x for x in range(size)) for y in range(size)]
    return Glyph(size + 1, 0, (height + size) // 2 + (size > height), rows)


def _join_tilde(glyph: Glyph) -> None:
    """In small fonts it is four dots, which are taken for a speck. This makes it one wave."""
    first = min((row & -row).bit_length() for row in glyph.rows[:2]) - 1
    glyph.rows[:2] = [0b10110 << max(0, first - 1), 0b01101 << max(0, first - 1)]


def build(source: Path, characters: str, extras: str, without: str = "") -> bytes:
    face = freetype.Face(str(source))
    face.select_size(0)
    height = _read_glyph(face, "E").top
    glyphs = {ord(character): _read_glyph(face, character) for character in characters}
    for code, extra in enumerate(extras, 127):
        glyphs[code] = _draw_sign(extra, height) if extra in SIGNS else _read_glyph(face, extra)
    if height <= 8:
        _join_tilde(glyphs[127 + extras.index("Ñ")])
    for character in without:
        del glyphs[127 + extras.index(character) if character in extras else ord(character)]
    for glyph in glyphs.values():
        if not any(glyph.rows):
            glyph.advance = max(glyph.advance, 4 if height < 8 else 3)  # or words run together
    codes = range(min(glyphs), max(glyphs) + 1)
    named = extras.encode()
    if codes.stop > CODES:
        raise SystemExit(f"the texts have {len(extras)} characters beyond ASCII, which is too many")
    advances = bytes(glyphs[code].advance if code in glyphs else 0 for code in range(CODES))
    head = bytes([2, height, height * 3 // 2, codes.start, len(codes), len(named)])
    head += advances + named
    offsets, body = [], b""
    for code in codes:
        offsets.append(len(head) + 2 * len(codes) + len(body) if code in glyphs else 0)
        body += glyphs[code].packed() if code in glyphs else b""
    return head + struct.pack(f"<{len(codes)}H", *offsets) + body


def main() -> None:
    texts = "".join(path.read_text("utf-8") for path in FIRMWARE.glob("**/texts/*.txt"))
    others = {c for c in texts + SIGNS + NO_BREAK + IN_DEFINITIONS if c > "~"} - set(OWN_LETTERS)
    extras = OWN_LETTERS + "".join(sorted(others))
    with TemporaryDirectory() as work:
        subprocess.run(
            ["apt-get", "download", "xfonts-75dpi", "xfonts-100dpi"], cwd=work, check=True
        )
        for package in Path(work).glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, work], check=True)
        for name, (source, characters) in FONTS.items():
            path = Path(work, "usr/share/fonts/X11", source + ".pcf.gz")
            unused = "".join(c for c in NOT_IN_TITLES if c not in texts) * (name == "title14")
            font = build(path, characters, extras if characters == TEXT else OWN_LETTERS, unused)
            (FIRMWARE / "fonts" / f"{name}.bin").write_bytes(font)


if __name__ == "__main__":
    main()
