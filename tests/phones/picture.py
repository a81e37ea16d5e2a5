"""Draws the manual's picture of a party, from a real one."""

import io
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser_phones import FLAGS, BrowserPhone
from support.hosting import Table
from support.party import words_on

PICTURE = Path(__file__).parents[2] / "docs/pictures/party.png"
PHONE, GAP, RIM = (330, 600), 28, 10


def photograph(table, phones, folder):
    ann, ben, cleo = phones
    table.do("until CLEO", f"screenshot {folder}/hall.png")
    hall = Image.open(f"{folder}/hall.png").resize((640, 480), Image.Resampling.NEAREST)
    table.do("press S ENTER")
    for tiles, phone, word in ((3, ben, "CUT"), (8, cleo, "FAR"), (3, ann, "CHUTE")):
        for _ in range(tiles):
            table.do("press SPACE", "wait 300")
        phone.aim_at("#pick")
        phone.spell(word, "CUT" * (phone is ann))
        if phone is not ann:
            phone.page.tap("#claim")
            phone.page.wait_for_selector(f'[data-word="{word}"]')
    stealing = ann.page.screenshot()
    table.do("press BREAK", "wait 2500", "press BREAK BREAK", "until Scan", "press L ENTER")
    ben.page.wait_for_selector("#lattice")
    paths = words_on(ben.letters("#lattice"))
    *found, last = sorted(paths, key=len)[::-1][:60:12]
    for word in found:
        ben.trace(paths[word])
        ben.shows(word, "#found")
    for tile in paths[last]:
        ben.page.locator("#lattice .tile").nth(tile).tap()
    return [hall, *(Image.open(io.BytesIO(png)) for png in (stealing, ben.page.screenshot()))]


def main():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with (
        sync_playwright() as playwright,
        Table("--seed", 5) as table,
        TemporaryDirectory() as folder,
    ):
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        phones = [
            BrowserPhone(browser, table.address, PHONE).join(n) for n in ("Ann", "Ben", "Cléo")
        ]
        pictures = photograph(table, phones, folder)
    height = PHONE[1] + 2 * GAP
    sheet = Image.new("RGBA", (sum(each.width + 2 * GAP for each in pictures), height))
    x = GAP
    for picture in pictures:
        y = (height - picture.height) // 2
        rim = (x - RIM, y - RIM, x + picture.width + RIM, y + picture.height + RIM)
        ImageDraw.Draw(sheet).rounded_rectangle(rim, 2 * RIM, "#48507c")
        sheet.paste(picture, (x, y))
        x += picture.width + 2 * GAP
    sheet.quantize(128).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
