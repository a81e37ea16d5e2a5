"""The scanner in a real interrupt: races, and starting again."""

import pytest

from pickpocket.drivers.scanning import CHECK_MS
from support.chip_play import TRACK_FILES, Track, screen


@pytest.mark.parametrize(("name", "races"), [("pico-ili9341", 120), ("picocalc", 12)])
def test_a_race_won_by_the_stated_resolution_goes_to_the_winner(power_up, name, races):
    track = Track(power_up(name, files=TRACK_FILES))
    assert track.upsets(races, track.resolution_us) == 0


def test_races_are_as_fair_while_a_screen_is_drawn(power_up):
    track = Track(power_up(files=TRACK_FILES, languages=("en", "fr")))
    assert track.upsets(24, track.resolution_us, while_drawing=True) == 0


def test_closer_races_do_go_wrong(power_up):
    assert Track(power_up(files=TRACK_FILES)).upsets(20, 100) > 0


def test_dead_heats_are_shared(power_up):
    wins = Track(power_up(files=TRACK_FILES)).dead_heats(120)
    assert all(18 <= wins[seat] <= 42 for seat in range(4)), wins


def test_a_race_at_the_table(power_up):
    chip = power_up()
    chip.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "B", "ENTER", "ENTER")
    chip.keyboard.move("0", True)
    chip.run(5)
    chip.keyboard.move("1", True)
    chip.run(60)
    assert "B beat A by 5 ms" in chip.view()


def test_a_scanner_that_has_stopped_is_started_again(power_up):
    stopping = "boot.run = lambda app, run=boot.run: (app.keys.timer.deinit(), run(app))"
    main = f"from pickpocket import boot\n{stopping}\nboot.main()"
    chip = power_up(files={"/main.py": main.encode()})
    chip.run(2 * CHECK_MS)
    chip.press("ENTER")
    assert screen(chip) == "MainMenu"
