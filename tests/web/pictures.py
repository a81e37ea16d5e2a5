"""Take the manual's pictures of the page. `make pictures` runs this."""

import io
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

from browsing import BENCH, SIZES, Host, Mirror, Tab, chromium_path, launch
from PIL import Image
from playwright.sync_api import sync_playwright

from pickpocket_host.web.site import build
from support.harness import top
from support.lattice_play import hidden_words, open_lattice
from support.snaffle_play import claim, draw, makeable, set_up

PICTURES = Path(__file__).parents[2] / "docs/pictures"
GAP = 24


def picture(mirror):
    mirror.run(1000)
    return Image.open(io.BytesIO(mirror.tab.page.screenshot()))


def snaffle(mirror, players):
    game = set_up(mirror, players)
    for turn in range(7):
        while len(game.pool) < 7 or not makeable(game.pool):
            draw(mirror, 1)
        claim(mirror, turn % players, max(makeable(game.pool), key=len), "Y")
    while len(game.pool) < 7 or not makeable(game.pool):
        draw(mirror, 1)
    yield picture(mirror)
    mirror.press("1")
    mirror.run(500)
    mirror.press(*max(makeable(game.pool), key=len))
    yield picture(mirror)


def lattice(mirror):
    open_lattice(mirror)
    mirror.press("ENTER")
    mirror.run(1000)
    words = hidden_words(mirror)
    last, *others = sorted(words, key=lambda word: (-words[word], -len(word), word))[:13]
    for word in others:
        mirror.press(*word, "ENTER")
    mirror.press(*last)
    assert top(mirror).board.lit
    return picture(mirror)


def save(pictures, name):
    width, height = pictures[0].size
    sheet = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for number, each in enumerate(pictures):
        sheet.paste(each, (number * (width + GAP), 0))
    sheet.quantize(128, dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)


def main():
    with Host(build()) as host, sync_playwright() as playwright, TemporaryDirectory() as data:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = launch(playwright, chromium_path())

        def visit(size, folder):
            touch = size == "phone"
            viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
            page = browser.new_page(
                viewport=viewport, has_touch=touch, is_mobile=touch, locale="en"
            )
            page.add_init_script(BENCH)
            tab = Tab(page, touch).visit(host.url)
            if not touch:
                tab.choose("Full screen")
                page.wait_for_selector(":fullscreen", state="attached")
                page.mouse.move(0, viewport["height"] / 2)
            Path(data, folder).mkdir()
            return Mirror(tab, Path(data, folder))

        save([lattice(visit("phone", "a")), *snaffle(visit("phone", "b"), 2)], "web-phone.png")
        save([next(snaffle(visit("TV", "c"), 4))], "web-tv.png")
        host.shutdown()


if __name__ == "__main__":
    main()
