"""QR codes, read back from the panel by a real decoder."""

import random

import pytest
import zxingcpp
from PIL import Image

from pickpocket.party.qr import DARK, modules
from pickpocket.party.screens.code import _dark_blocks
from pickpocket.ui.scene import MOST_RECORDS
from pickpocket_host.simulator.picture import panel_surface, pygame
from support.harness import SIZES, app_of, module_of

ADDRESS = "http://192.168.100.200:8642/#K7M2XQ9FTB"
WIFI = "WIFI:T:WPA;S:Pickpocket-3F9A;P:k7m2xq9ftb4c;;"
LONGEST = (ADDRESS * 2)[:78]


def read(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture)]


def any_text(length, chance):
    return (ADDRESS[:7] + "".join(chance.choices(ADDRESS + WIFI, k=length)))[:length]


@pytest.mark.parametrize("size", SIZES)
def test_a_code_is_read_from_the_panel(switch_on, size):
    device = switch_on(size)
    app = app_of(device)
    draw_code = module_of(device, "pickpocket.party.screens.code").draw_code

    class Invitation(module_of(device, "pickpocket.ui.screen").Screen):
        def draw(self, c):
            if c.area(rect := (0, 0, c.width, c.height), self.rows):
                draw_code(c, rect, self.rows)

    for text in (ADDRESS, WIFI, LONGEST[:60], LONGEST):
        screen = Invitation(app)
        screen.rows = modules(text)
        app.screens.push(screen)
        device.settle()
        surface = panel_surface(device)
        assert read(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))) == [
            text
        ]
        assert not app.canvas.cut_short and not device.view().faults()


def test_every_length_is_read_back_and_leaves_the_screen_90_records():
    chance = random.Random(1)
    for length in range(1, 79):
        rows = modules(text := any_text(length, chance))
        blocks = list(_dark_blocks(rows))
        assert 1 + len(blocks) <= MOST_RECORDS - 90
        picture = Image.new("L", (len(rows) + 8,) * 2, 255)
        for x, y, width, height in blocks:
            picture.paste(0, (x + 4, y + 4, x + 4 + width, y + 4 + height))
        inner = picture.crop((4, 4, 4 + len(rows), 4 + len(rows))).tobytes()
        assert inner == bytes(0 if module == DARK else 255 for module in "".join(rows))
        assert read(picture.resize((picture.width * 3,) * 2, Image.Resampling.NEAREST)) == [text]


def test_more_than_the_screen_could_hold_is_refused():
    with pytest.raises(ValueError, match="too long"):
        modules(LONGEST + "x")


def test_micropython_makes_the_same_code(any_micropython):
    code = f"""
from pickpocket.party.qr import modules
from pickpocket.party.screens.code import _dark_blocks
print(list(_dark_blocks(modules({LONGEST!r}))))
"""
    assert any_micropython.run(code).strip() == str(list(_dark_blocks(modules(LONGEST))))
