"""The page's own drawing: sharp at any density, and within what the firmware measured."""

import re

import pytest
from browsing import SIZES
from fontTools.ttLib import TTFont

from pickpocket.ui.font import font
from pickpocket_host.packing.firmware import FIRMWARE
from pickpocket_host.web.firmware import font_sizes
from pickpocket_host.web.site import PAGE

# Each line is drawn alone. Returns the worst: how far its ink passes either end, in the firmware's
# pixels, and the most that it was narrowed.
WORST = """async ([font, lines]) => {
    const { loadFonts, write } = await bench.module("lettering.js");
    await loadFonts([font]);
    const { height } = JSON.parse(document.querySelector("#site").textContent).fonts.faces[font];
    const [scale, margin] = [4, 8];
    const pen = new OffscreenCanvas(2000, 160).getContext("2d", { willReadFrequently: true });
    let [over, narrowed] = [[0, ""], [1, ""]];
    for (const [text, width] of lines) {
        pen.reset();
        pen.scale(scale, scale);
        write(pen, { text, font, edges: [margin, margin, margin + width, margin + height] });
        const { a, d } = pen.getTransform();
        if (a / d < narrowed[0]) narrowed = [a / d, text];
        for (const [x, side] of [[0, -1], [(margin + width) * scale, 1]]) {
            const { data } = pen.getImageData(x, 0, margin * scale, 160);
            for (let at = 0; at < data.length / 4; at++) {
                const column = at % (margin * scale);
                const out = (side > 0 ? column + 1 : margin * scale - column) / scale;
                if (data[4 * at + 3] > 127 && out > over[0]) over = [out, text];
            }
        }
    }
    return [over, narrowed];
}"""


@pytest.mark.parametrize("name", ["plain6", "plain8", "bold9", "title14", "serif8"])
def test_text_keeps_to_its_measured_width_and_to_its_proportions(open_tab, name):
    texts = "\n".join(path.read_text("utf-8") for path in sorted(FIRMWARE.glob("**/texts/*.txt")))
    values = [line.split(None, 1)[-1] for line in texts.splitlines() if "{" not in line and line]
    lines = [line for value in values[::7] for line in font(name).wrap(value, 228) if len(line) > 9]
    assert len(lines) > 100
    measured = [(line, font(name).width(line)) for line in lines]
    (over, text), (narrowed, other) = open_tab().evaluate(WORST, [name, measured])
    assert over <= 1, text  # the hook of a j, as in the bitmaps
    assert narrowed > 0.94, other


@pytest.mark.parametrize(("size", "density"), [("phone", 3), ("TV", 2)])
def test_the_canvas_has_the_devices_own_pixels(open_tab, size, density):
    tab = open_tab(size, size == "phone", device_scale_factor=density)
    pixels, points = tab.evaluate("""() => {
        const canvas = document.querySelector("canvas");
        const { width, height } = canvas.getBoundingClientRect();
        return [[canvas.width, canvas.height], [width, height]];
    }""")
    assert pixels == [round(each * density) for each in points]
    assert points[1] > 0.9 * SIZES[size][1]


# The height of the dark ink in the middle of the last tile, as a share of the tile's.
INK = """() => {
    const canvas = document.querySelector("canvas");
    const tile = document.querySelector('#targets [data-codes^="4"]');
    const [from, { x, y, width, height }] = [canvas, tile].map((e) => e.getBoundingClientRect());
    const [left, top, side] = [x - from.x + 0.15 * width, y - from.y + 0.12 * height, 0.76 * width];
    const patch = canvas.getContext("2d").getImageData(left, top, side, side);
    const rows = new Set();
    for (let at = 0; at < patch.data.length / 4; at++) {
        if (patch.data[4 * at] < 60) rows.add(Math.floor(at / patch.width));
    }
    return rows.size / height;
}"""


def test_a_large_tile_has_a_large_letter(open_tab):
    tab = open_tab("phone", touch=True).wait_until_kept()
    tab.press("ENTER", "ENTER")
    assert tab.screen() == "HowMany" and 0.4 < tab.evaluate(INK) < 0.6


@pytest.mark.parametrize("name", ["plain", "bold", "serif"])
def test_every_character_has_an_outline(name):
    signs = re.findall(r'^  "(.)": "M', (PAGE / "lettering.js").read_text("utf-8"), re.MULTILINE)
    outlined = {*map(chr, TTFont(PAGE / f"{name}.woff2").getBestCmap()), *signs, "\n"}
    assert set(font_sizes()["extras"] + (PAGE / "texts.json").read_text("utf-8")) <= outlined
