"""Dimming, sleep and the battery."""

import pytest

from pickpocket.snaffle.match import OPEN
from pickpocket_host.boards.loading import load_board
from pickpocket_host.emulator import picocalc
from pickpocket_host.simulator.face import Face
from support import lattice_play as lattice
from support.harness import app_of, top
from support.snaffle_play import claim, draw, set_up


@pytest.fixture
def drowsy(switch_on):
    def make(name="pico-ili9341", dim_s=2, sleep_s=4, **options):
        idle = {"dim_s": dim_s, "sleep_s": sleep_s}
        return switch_on(board=load_board(name) | {"idle": idle}, **options)

    return make


@pytest.mark.parametrize("name", ["pico-ili9341", "picocalc", "cardputer", "cardputer-adv"])
def test_it_dims_then_sleeps_and_the_waking_key_does_nothing_else(drowsy, name):
    device = drowsy(name, first_tick=2**30 - 8000)
    game = set_up(device, 2, "CAT" * 35)
    table = top(device)
    draw(device, 2)
    device.run(2500)
    assert 0 < device.panel.brightness() < 0.3
    draw(device, 1)  # a dim table can be read, so its keys still count
    assert game.pool == "CAT" and device.panel.brightness() == 1
    for key in ("A", "1"):
        device.run(4500)
        assert not any(device.panel.pixels())
        device.press(key)
        device.run(500)
        assert device.panel.brightness() == 1
        assert game.pool == "CAT" and table.view.stage == OPEN
    if device.view().screen != "Table":  # it paused
        device.press("ENTER")
    claim(device, 0, "CAT", "Y")
    assert game.players[0].words == ["CAT"]


def test_a_held_waking_key_does_not_repeat_and_two_hands_count_as_one(drowsy):
    device = drowsy()
    device.press("ENTER")
    device.run(4500)
    device.typist.down("6")
    device.run(1500)
    device.typist.up("6")
    device.run(4500)
    device.press("A", "ENTER")
    assert device.view().screen == "MainMenu" and top(device).index == 0


def test_a_running_clock_keeps_it_awake(drowsy):
    device = drowsy()
    lattice.open_lattice(device)
    lattice.build(device, "STARE", 4)
    device.run(6000)
    assert device.panel.brightness() == 1 and device.view().screen == "Play"


def test_a_game_left_to_sleep_outlives_the_battery(drowsy):
    device = drowsy()
    lattice.open_lattice(device)
    top(device)._lobby.settings["seconds"] = 0
    lattice.build(device, "STARELINDOPEMCHS", 4)
    lattice.enter(device, "STAR")
    device.run(4500)
    again = drowsy()
    lattice.open_lattice(again)
    again.press("ENTER")
    assert top(again).game.lists[0].count == 1


def test_zero_means_never(drowsy):
    device = drowsy(dim_s=0, sleep_s=0)
    device.clock.advance(3600_000_000)
    device.run(50)
    assert device.panel.brightness() == 1


def test_the_picocalc_returns_to_the_brightness_that_was_chosen(drowsy):
    device = drowsy("picocalc")
    device.keyboard.set_backlight(96)
    device.run(4500)
    assert device.keyboard.backlight == 0
    device.press("A")
    assert device.keyboard.backlight == 96


def test_a_picocalc_as_launched_dims_and_lights_up_again(drowsy):
    device = drowsy("picocalc")
    device.keyboard.as_launched = True
    device.run(2500)
    assert device.keyboard.backlight == 8
    device.press("A")
    assert device.keyboard.backlight == 32


def test_a_picocalc_that_is_restarted_in_its_sleep_lights_up(drowsy, monkeypatch):
    """A soft reset, as after flashing, leaves the keyboard's chip as it was."""
    power_up = picocalc.Twin.power_up
    monkeypatch.setattr(
        picocalc.Twin, "power_up", lambda chip: (power_up(chip), chip.set_backlight(0))
    )
    assert drowsy("picocalc").keyboard.backlight == 32


def test_the_simulator_shows_the_dimming(drowsy):
    device = drowsy("cardputer")
    face, glows = Face(device), []
    for _ in range(3):
        photo = face.photo()
        glows.append(sum(sum(photo.get_at((x, 150))[:3]) for x in range(130, 590)))
        device.run(2200)
    assert glows[0] > glows[1] > glows[2]


def shown_charge(device):
    device.clock.advance(11_000_000)
    device.run(50)
    return next(
        (line.split("Battery")[1] for line in device.view().lines() if "Battery" in line), ""
    )


def test_the_charge_from_a_voltage(switch_on):
    device = switch_on(board=load_board("cardputer"))
    device.press("ENTER")
    for millivolts, shown in ((4250, " 100%"), (3704, " 50%"), (3100, " 0%"), (0, "")):
        device.chips["battery"].set_millivolts(millivolts)
        assert shown_charge(device) == shown


def test_the_charge_from_a_picocalc(switch_on):
    device = switch_on(board=load_board("picocalc"))
    device.press("ENTER")
    for percent, charging, shown in ((7, False, " 7%"), (55, True, " 55%"), (None, False, "")):
        device.keyboard.battery, device.keyboard.charging = percent, charging
        assert shown_charge(device) == shown


def test_a_picocalc_as_launched_is_asked_for_its_charge_only_once(switch_on):
    device = switch_on(board=load_board("picocalc"))
    device.keyboard.as_launched = True
    device.press("ENTER")
    assert not device.keyboard.answering
    device.run(2000)
    assert shown_charge(device) == "" and device.keyboard.answering
    assert "does not answer" not in device.view()


def test_a_picocalc_that_was_silent_for_another_reason_still_tells_its_charge(switch_on):
    device = switch_on(board=load_board("picocalc"))
    device.press("ENTER")
    device.keyboard.connect(False)
    assert shown_charge(device) == ""
    device.keyboard.connect(True)
    device.run(700)
    assert shown_charge(device) == " 80%"


def test_no_charge_where_the_board_cannot_tell(switch_on):
    assert app_of(switch_on()).power.charge(0) is None
