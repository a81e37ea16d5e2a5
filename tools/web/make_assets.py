"""Rebuild the page's outline fonts and its icons, from the fonts that Fontsource packages for npm.

Run it when a text gains a character that the fonts lack. It needs npm, fonttools and brotli.
"""

import io
import string
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from pickpocket.lexicon.alphabet import OWN_LETTERS
from pickpocket.ui.colours import NIGHT, PALETTE, SEATS

PAGE = Path(__file__).parents[2] / "host/pickpocket_host/web/page"
PACKAGES = {"nunito": "@fontsource/nunito@5.3.1", "besley": "@fontsource/besley@5.3.0"}
TEXT = "".join(map(chr, [*range(32, 127), *range(160, 256)])) + "Œœ‘’‚“”„–—…"
LETTERS = "?u" + string.ascii_uppercase + OWN_LETTERS
FONTS = {
    "plain": ("nunito", 600, TEXT),
    "bold": ("nunito", 800, TEXT),
    "serif": ("besley", 500, TEXT),
    "serifbold": ("besley", 800, LETTERS),
}
_DRAWN_SIDE = 2048
_TILE = 0.29  # of an icon's side, which leaves the margin that a phone may cut off


def unpacked(package: str) -> tarfile.TarFile:
    with TemporaryDirectory() as work:
        subprocess.run(["npm", "pack", "--silent", package], cwd=work, check=True)
        return tarfile.open(fileobj=io.BytesIO(next(Path(work).iterdir()).read_bytes()))


def member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(f"package/{name}")
    assert file
    return file.read()


def subset(data: bytes, characters: str) -> bytes:
    font = TTFont(io.BytesIO(data), recalcTimestamp=False)
    subsetter = Subsetter(Options(layout_features=["kern"], hinting=False))
    subsetter.populate(text=characters)
    subsetter.subset(font)
    font.save(file := io.BytesIO())
    return file.getvalue()


def icon(font: Path) -> Image.Image:
    """The first four tiles of the welcome screen."""
    colours = [f"#{colour:06x}" for colour in PALETTE]
    picture = Image.new("RGB", (_DRAWN_SIDE, _DRAWN_SIDE), colours[NIGHT])
    pen, side = ImageDraw.Draw(picture), _DRAWN_SIDE * _TILE
    face = ImageFont.truetype(font, side * 0.8)
    for index, letter in enumerate("PICK"):
        x, y = (_DRAWN_SIDE / 2 + side * (1.06 * at - 1.03) for at in (index % 2, index // 2))
        pen.rounded_rectangle((x, y, x + side, y + side), side / 6, colours[SEATS[index]])
        pen.text((x + side / 2, y + side * 0.78), letter, colours[NIGHT], face, "ms")
    return picture


def main() -> None:
    archives = {family: unpacked(package) for family, package in PACKAGES.items()}
    for name, (family, weight, characters) in FONTS.items():
        whole = member(archives[family], f"files/{family}-latin-{weight}-normal.woff2")
        (PAGE / f"{name}.woff2").write_bytes(subset(whole, characters))
    notices = [member(archive, "LICENSE").partition(b"\n") for archive in archives.values()]
    assert notices[0][2] == notices[1][2]  # but for their first lines
    holders = b"".join(notice[0] + b"\n" for notice in notices)
    (PAGE / "fonts.txt").write_bytes(holders + notices[0][2])
    large = icon(PAGE / "bold.woff2")
    for side in (192, 512):
        small = large.resize((side, side), Image.Resampling.BOX)
        small.quantize(48, Image.Quantize.FASTOCTREE).save(PAGE / f"icon-{side}.png", optimize=True)


if __name__ == "__main__":
    main()
