"""Both games on the chip, from the keys to the pixels."""

import subprocess
import sys
from pathlib import Path

import pytest

from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_host.boards.loading import load_board
from pickpocket_host.packing.pack import game_pack
from support.chip_play import (
    SEED,
    STILL,
    assert_stack_to_spare,
    lattice_words,
    screen,
    seat_computers,
    table,
    wait_for_verdict,
)
from support.example_game import play_example
from support.harness import DICTIONARIES, app_of
from support.snaffle_play import makeable

BOARDS = ("pico-ili9341", "pico-st7789", "picocalc", "pico2-ili9341", "picocalc-pico2")


def test_snaffle_with_computers_through_a_power_cut(power_up):
    chip = power_up()
    chip.press("ENTER", "ENTER")
    seat_computers(chip)
    while not (words := makeable(table(chip)[0])):
        chip.press("A")
    chip.press("1")
    chip.run(420)
    chip.press(*max(words), "ENTER", "Y", *"AAAAAA")
    assert table(chip)[2][0] == [max(words)]
    wait_for_verdict(chip)  # on a computer's claim
    chip.press("Y")
    before = table(chip)
    assert any(before[2][1:])

    chip.power_cycle()
    chip.press("ENTER", "ENTER")
    assert screen(chip) == "Paused"
    chip.press("ENTER")
    assert table(chip) == before
    chip.press("A")
    assert table(chip)[1] == before[1] - 1
    chip.press("UNDO", "STORED", "BREAK", "END", "Y")
    assert "Another game?" in chip.view()
    chip.press("R", "LEFT", "BREAK", "T")
    assert screen(chip) == "StandingsTable"
    assert_stack_to_spare(chip)


def test_a_power_cut_in_mid_write_leaves_the_move_before_or_after(power_up):
    chip = power_up()
    chip.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "B", "ENTER", "ENTER")
    for _ in range(3):
        left, pages = table(chip)[1], chip.counters().pages
        chip.typist.tap("A")
        while chip.counters().pages == pages:
            chip.run(0.2)
        chip.power_cycle()
        chip.press("ENTER", "ENTER", "ENTER")
        assert table(chip)[1] in (left, left - 1)
        chip.press("A")


def test_lattice_through_to_its_report(power_up):
    chip = power_up()
    chip.press("ENTER", "DOWN", "ENTER", "ENTER")
    hidden = [word for word, marks in lattice_words(chip).items() if not marks & OFFENSIVE]
    for word in hidden[:2]:
        chip.press(*word, "ENTER")
    chip.press("HINT", "PAUSE")
    chip.power_cycle()
    chip.press("ENTER", "DOWN", "ENTER", "END")
    assert f"2 of {len(hidden)} words" in chip.view()
    chip.press("S", "ENTER", "RIGHT")
    assert f"{len(hidden)}/{len(hidden)}" in chip.view()
    assert_stack_to_spare(chip)


# Keys, and the screen that they lead to, which must stand still.
_WALK = (
    ("", "Welcome"),
    ("ENTER", "MainMenu"),
    ("ENTER", "HowMany"),
    ("ENTER A B", "Initials"),
    ("ENTER C ENTER ENTER A A A A A A A 1 C R U S", "Table"),
    ("T ENTER", "Table"),
    ("Y END Y", "Winner"),
    ("R", "MissedPlays"),
    ("BREAK N DOWN ENTER", "LatticeMenu"),
    ("DOWN DOWN DOWN ENTER S T A R E", "Build"),
    ("ENTER BREAK END", "Result"),
    ("ENTER DOWN", "Report"),
)


@pytest.mark.parametrize("name", BOARDS)
def test_the_screens_are_cpython_s(power_up, switch_on, name):
    chip = power_up(name, files=STILL)
    other = switch_on(board=load_board(name), seed=SEED, dictionaries={"en": DICTIONARIES["en"]})
    for keys, expected in _WALK:
        for device in (chip, other):
            device.press(*keys.split())
        other.settle()
        assert (chip.view().screen, str(chip.view())) == (expected, str(other.view()))
        assert chip.panel.pixels() == other.panel.pixels(), expected
    assert_stack_to_spare(chip)


_MOVING = ("Briefing",)  # what it says goes by the clock
# With the games above, these open every screen.
_OTHER_SCREENS = {
    "home": "HELP RIGHT BREAK ENTER UP UP ENTER RIGHT UP UP ENTER BREAK UP ENTER ENTER BREAK",
    "snaffle": "ENTER ENTER HELP BREAK S UP ENTER BREAK UP ENTER BREAK BREAK T R Y BREAK "
    "ENTER A ENTER B ENTER ENTER A A A A A A A 1 C U T ENTER R HINT 1 S ENTER PAUSE D Y",
    "lattice": "ENTER DOWN ENTER ENTER BREAK END S Y BREAK END BREAK "
    "UP ENTER ENTER ENTER BREAK BREAK "
    "UP UP ENTER BREAK UP ENTER BREAK UP ENTER RIGHT BREAK UP ENTER DOWN ENTER BREAK BREAK "
    "UP ENTER A ENTER BREAK UP UP ENTER ENTER BREAK END BREAK "
    "DOWN N A ENTER B ENTER BREAK END BREAK BREAK P",
}


@pytest.mark.parametrize("keys", _OTHER_SCREENS.values(), ids=_OTHER_SCREENS)
def test_the_other_screens_are_cpython_s_and_leave_stack_to_spare(power_up, switch_on, keys):
    chip = power_up(files=STILL)
    other = switch_on(seed=SEED, dictionaries={"en": DICTIONARIES["en"]})
    app_of(other).settings["motion"] = False
    app_of(other).follow_settings()
    last = ""
    for key in keys.split():
        for device in (chip, other):
            device.press(key)
        view = other.view()
        if view.screen != last and view.screen not in _MOVING:
            assert (chip.view().screen, str(chip.view())) == (view.screen, str(view))
        last = view.screen
    assert_stack_to_spare(chip)


def test_the_manual_s_example_plays_as_on_cpython(tmp_path):
    assert play_example(tmp_path, "chip") == play_example(tmp_path, "cpython")


def test_compressed_code_gives_the_same_screens(power_up):
    packed = game_pack(load_board("pico-ili9341"), "armv6m", compressed=True)
    usual, small = power_up(files=STILL), power_up(files=STILL | {"/pickpocket.pack": packed})
    for keys, expected in _WALK:
        for chip in (usual, small):
            chip.press(*keys.split())
        assert small.panel.pixels() == usual.panel.pixels(), expected
    assert packed[4] == 2 and small.boot_ms > usual.boot_ms
    assert_stack_to_spare(small)


def test_the_portable_drivers_give_the_same_screens(power_up):
    fast, portable = power_up(files=STILL), power_up(portable=True, files=STILL)
    for keys, expected in _WALK:
        for chip in (fast, portable):
            chip.press(*keys.split())
        assert portable.panel.pixels() == fast.panel.pixels(), expected
    assert fast.heap().free > portable.heap().free + 30_000  # so they did take different paths


@pytest.mark.parametrize(
    "heap", [("--rounds", "2"), ("--rounds", "1", "--heap", "185")], ids=["Pico", "Pico W"]
)
def test_a_short_soak(heap):
    soak = Path(__file__).parents[2] / "benchmarks" / "soak.py"
    command = [sys.executable, soak, "--tiles", "8", "--words", "2", *heap]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "The least free" in done.stdout, done.stdout + done.stderr
