"""A PicoCalc's keyboard, asked from an interrupt. tests/boards has what the twins can show."""

from functools import partial

import pytest

from pickpocket_host.emulator.key_chip import KeyChip
from support.chip_play import TRACK_FILES, Track, screen

# In place of main.py: the game, but that presses go to the USB port. F1 holds it up for 3 s.
_ECHO = b"""
import time
from pickpocket import boot
def run(app, play=boot.run):
    def listen(key):
        if key.down and not key.repeat:
            print(key.code)
            time.sleep(3 * (key.code == "F1"))
        return True
    app.screens.front.hear = listen
    app.screens.listener = app.screens.front
    BEFORE
    play(app)
boot.run = run
boot.main()
"""


@pytest.fixture(params=["picocalc", "picocalc-pico2"])
def name(request):
    return request.param


@pytest.fixture
def echoing(power_up):
    def make(name="picocalc", before=b""):
        chip = power_up(name, files={"/main.py": _ECHO.replace(b"BEFORE", before)})
        chip.run(50)
        chip.console = b""
        return chip

    return make


def touch(chip, key, at_ms, hold_ms=60):
    for closed, ms in ((True, at_ms), (False, at_ms + hold_ms)):
        chip.clock.at(chip.clock.us + ms * 1000, partial(chip.keyboard.move, key, closed))


def heard(chip, ms):
    chip.run(ms)
    codes, chip.console = chip.console.decode().split(), b""
    return codes


def test_chords_held_keys_and_ghosts(echoing, name):
    chip = echoing(name)
    for code in ("+", "UNDO", "A"):
        chip.typist.tap(code)
    assert heard(chip, 600) == ["+", "UNDO", "A"]
    for index, key in enumerate("7UI"):  # the third closes a rectangle, and all then repeat
        touch(chip, key, index * 100, 700 - index * 100)
    assert heard(chip, 900) == ["7", "U"]
    assert not any(chip.ask("list(app.keys.closed)"))


def test_asking_leaves_the_processor_asleep(echoing, name):
    chip = echoing(name)
    chip.run(300)
    asleep = chip.counters().asleep_us
    chip.run(1000)
    assert chip.counters().asleep_us - asleep > 850_000  # on the chip's own clock


def test_what_is_typed_while_the_game_is_busy_is_kept(echoing):
    chip, text = echoing(), list("THEQUICKBROWNFOXJUMP")
    for index, key in enumerate(["F1", *text]):
        touch(chip, key, index * 130)
    assert heard(chip, 3600) == ["F1", *text]


def test_the_backlight_and_the_battery_lose_no_key(echoing):
    asking = b"app.keys.light(2), app.keys.charge() == 80 or print('wrong')"
    chip = echoing(before=b"app.nap = lambda: (time.sleep_ms(9), %s)" % asking)
    for index, key in enumerate("MANGO"):
        touch(chip, key, index * 90)
    assert heard(chip, 700) == list("MANGO")


def test_a_silent_chip_is_reported_and_play_resumes(power_up, name):
    chip = power_up(name)
    touch(chip, "Q", 0, 300)
    chip.run(100)
    chip.keyboard.connect(False)
    chip.run(700)
    assert "The keyboard does not answer" in chip.view()
    assert not any(chip.ask("list(app.keys.closed)"))
    chip.keyboard.connect(True)
    chip.run(700)
    chip.press("ENTER")
    assert screen(chip) == "MainMenu" and "does not answer" not in chip.view()


def test_a_chip_that_is_missing_at_power_on(echoing, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(KeyChip, "answering", False)
        chip = echoing()
        chip.keyboard.connect(True)
    touch(chip, "A", 700)
    assert heard(chip, 900) == ["A"]


def test_a_timer_that_has_stopped_is_started_again(echoing):
    chip = echoing(before=b"app.keys.timer.deinit()")
    touch(chip, "A", 0)
    assert heard(chip, 900) == ["A"]


def test_dead_heats_are_shared_and_one_scan_decides(power_up, name):
    track = Track(power_up(name, files=TRACK_FILES))
    assert track.dead_heats(8) == dict.fromkeys(range(4), 2)
    assert track.upsets(12, 20_100) == 0
