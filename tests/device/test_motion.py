"""Motion delays no key and hides no letter, and can be turned off."""

import pytest
from PIL import Image

from pickpocket.ui.colours import NIGHT, PALETTE, rgb565
from support.harness import app_of, top
from support.snaffle_play import claim, draw, entry, set_up


def frames(device, ms):
    seen = []
    for _ in range(ms // 20):
        device.finish_drawing()
        seen.append(bytes(device.panel.pixels()))
        device.run(20)
    return seen


def play_on(device):
    set_up(device, 2, "CATSQ")
    moved = []
    for step in (
        lambda: draw(device, 3),
        lambda: claim(device, 0, "CAT"),
        lambda: device.press("Y"),
    ):
        step()
        moved.append(app_of(device).motion.running)
    device.press("END", "Y")
    return [*moved, app_of(device).motion.running]


def test_each_move_has_its_movement_and_a_setting_stops_them_all(switch_on):
    moving, still = switch_on(), switch_on(data="other")
    still.press("ENTER", "UP", "UP", "ENTER", "DOWN", "DOWN", "DOWN", "ENTER", "BREAK", "BREAK")
    assert play_on(moving) == ["turning", "flying", "counting", "cheering"]
    still = switch_on(data="other")
    assert play_on(still) == [""] * 4
    assert len(set(frames(moving, 2600))) > 40
    assert moving.panel.pixels() == still.panel.pixels()


def test_a_tile_s_letter_is_whole_in_its_first_frame(switch_on):
    device = switch_on()
    set_up(device, 2, "WQ")
    draw(device, 1)
    x, y, width, height = next(t.rect for t in device.view().texts if t.text == "W")
    ink = rgb565(PALETTE[NIGHT])[::-1]
    seen = frames(device, 200)
    spots = [2 * ((y + row) * 320 + x + n) for row in range(height) for n in range(width)]
    letters = {tuple(frame[at : at + 2] == ink for at in spots) for frame in seen}
    assert len(set(seen)) > 2 and len(letters) == 1 and any(letters.pop())


def test_a_movement_waits_until_its_first_frame_is_on_the_panel(switch_on):
    device = switch_on()
    set_up(device, 2, "WQ")
    device.settle()
    app = app_of(device)
    app.canvas.forget()
    app.renderer.redraw()
    app.motion.start("turning", 160)
    began = device.clock.us
    while app.step() and any(app.canvas.changed):
        assert app.motion.part("turning") == 0
    assert device.clock.us - began > 30_000 and app.motion.running


def test_a_key_ends_the_movement_and_acts_at_once(switch_on):
    device = switch_on()
    set_up(device, 2, "CATSQ")
    draw(device, 3)
    claim(device, 0, "CAT", "Y")
    assert app_of(device).motion.running and top(device).game.players[0].words == ["CAT"]
    device.press("0")
    assert entry(device).seat == 1 and not app_of(device).motion.running


@pytest.mark.parametrize("name", ["film.gif", "strip.png"])
def test_a_script_can_film(pickpocket, tmp_path, name):
    script = tmp_path / "film.keys"
    script.write_text(f"press ENTER\nfilm {tmp_path / name}\npress DOWN\nwait 100\npress DOWN\ncut")
    assert pickpocket("play", "--script", script).status == 0
    with Image.open(tmp_path / name) as film:
        assert film.n_frames * (film.width // 320) >= 3
    script.write_text("film x.mp4")
    assert "film writes a .gif" in pickpocket("play", "--script", script).err
