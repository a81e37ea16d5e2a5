"""Each kind of keyboard against its twin: keys, races, and chips that fall silent."""

import random
from collections import Counter
from functools import partial

import pytest

from boards.racing import Track
from pickpocket.system.keys import SHARED_KEYS
from pickpocket_host.boards.loading import NEEDED_KEYS, load_board
from pickpocket_host.boards.parts import key_names
from support.harness import app_of, top
from support.snaffle_play import PICK, claim, draw, entry, set_up

CHIPS = ["picocalc", "cardputer-adv"]
KINDS = ["pico-ili9341", "esp32-s3-ili9341", "cardputer", *CHIPS]


@pytest.fixture
def board(switch_on):
    return lambda name, **options: switch_on(board=load_board(name), **options)


def presses(device, ms=200):
    """Let time pass without the app, and take the presses that the driver reports."""
    device.clock.advance(max(ms * 1000, device.typist.done_us - device.clock.us + 60_000))
    poll = partial(app_of(device).keys.poll, device.clock.ticks())
    return [key.code for key in iter(poll, None) if key.down and not key.repeat]


def touch(device, name, at_ms, hold_ms=100):
    for closed, ms in ((True, at_ms), (False, at_ms + hold_ms)):
        device.clock.at(
            device.clock.us + round(ms * 1000), partial(device.keyboard.move, name, closed)
        )


@pytest.mark.parametrize("name", KINDS)
def test_every_key_and_shifted_key_is_read_as_itself(board, name):
    device = board(name)
    for code in sorted(set(device.typist.chords) - set(device.board["keyboard"]["shifts"])):
        device.typist.tap(code)
        assert presses(device, 0) == [SHARED_KEYS.get(code, code)]
    assert not any(app_of(device).keys.closed)


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("pico-ili9341", ["CAPS 1", "SYM K", "BREAK", "SYM H"]),
        ("picocalc", ["Shift Del", "Shift =", "Esc", "F5"]),
        ("cardputer", ["fn E", "Aa =", "esc", "fn H"]),
    ],
)
def test_hints_name_the_board_s_own_keys(board, name, labels):
    keys = app_of(board(name)).keys
    assert [keys.label(code) for code in ("END", "+", "BREAK", "HELP")] == labels


@pytest.mark.parametrize("name", ["cardputer", *CHIPS])
def test_overlapping_pc_keys_lose_no_letter(board, name):
    device, chance = board(name), random.Random(name)
    text = [chance.choice(NEEDED_KEYS[:39]) for _ in range(150)]
    seen = []
    for code, before in zip(text, ["A", *text], strict=False):
        if code == before:
            device.typist.up(before)
        device.typist.down(code)
        if code != before:
            device.typist.up(before)
        seen += presses(device, 0) if chance.random() < 0.2 else []
    device.typist.release_all()
    assert seen + presses(device) == text


@pytest.mark.parametrize("name", KINDS)
def test_no_seat_is_favoured(board, name):
    """benchmarks/boards.py runs 10,000 of each."""
    track = Track(board(name))
    assert track.dead_heats(40) == dict.fromkeys(range(4), 10)
    assert track.upsets(40) == 0


@pytest.mark.parametrize("name", KINDS[1:])
def test_races_at_the_table_while_the_screen_is_being_sent(board, name):
    device, chance = board(name), random.Random(name)
    set_up(device, 4)
    gap, wins = device.board["keyboard"]["resolution_ms"] + 0.01, Counter()
    for turn in range(8):
        device.press("STORED")
        device.typist.tap("BREAK")
        at, order = chance.uniform(20, 60) + gap, chance.sample(range(4), 4)
        for seat in order:
            touch(device, PICK[seat], at + gap * (turn >= 4 and seat != order[0]))
        device.run(500)
        wins[entry(device).seat] += 1
        assert wins == dict.fromkeys(wins, 1) if turn < 4 else entry(device).seat == order[0]
        device.press("ENTER")


def test_a_picocalc_s_held_key_is_one_press(board):
    device = board("picocalc")
    touch(device, "M", 0, 1500)
    touch(device, "SHIFT", 600, 300)  # from here the chip repeats it as a capital
    assert presses(device, 2000) == ["M"]


def test_a_release_that_shift_hides_leaves_no_key_stuck(board):
    device = board("picocalc")
    touch(device, "DELETE", 0, 200)
    touch(device, "SHIFT", 100, 200)
    assert presses(device, 600) == ["DELETE"] and not any(app_of(device).keys.closed)


def test_an_early_picocalc_with_no_raw_matrix_is_still_fair_in_dead_heats(board):
    device = board("picocalc")
    device.keyboard.has_matrix = False
    app_of(device).keys.start()
    assert Track(device).dead_heats(8) == dict.fromkeys(range(4), 2)


@pytest.mark.parametrize(
    ("name", "corner"), [("picocalc", "7UI"), ("cardputer", "35Z"), ("cardputer-adv", "234")]
)
def test_a_ghost_is_no_press(board, name, corner):
    device = board(name)
    assert device.keyboard.would_ghost(set(corner))
    for index, key in enumerate(corner):
        touch(device, key, index * 100, 300 - index * 100)
    assert presses(device, 600) == list(corner[:2])


def test_a_tca8418_whose_queue_overflows_leaves_no_key_stuck(board):
    device = board("cardputer-adv")
    for index, key in enumerate("ABCDEFG"):
        touch(device, key, index * 50, 110)
    device.circuit.flash_write(40_000)
    assert presses(device)[:5] == list("ABCDE") and not any(app_of(device).keys.closed)


@pytest.mark.parametrize("name", CHIPS)
def test_a_silent_chip_is_reported_and_play_resumes(board, name):
    device = board(name)
    game = set_up(device, 2, "CAT" * 35)
    draw(device, 3)
    touch(device, "DELETE", 0, 300)
    device.run(150)
    device.keyboard.connect(False)
    device.run(4000)
    assert "The keyboard does not answer" in device.view()
    device.keyboard.connect(True)
    device.run(700)
    assert "does not answer" not in device.view()
    claim(device, 0, "CAT", "Y")
    assert game.players[0].words == ["CAT"]


@pytest.mark.parametrize("name", CHIPS)
def test_a_chip_that_is_missing_at_power_on(board, name, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pickpocket_host.emulator.key_chip.KeyChip.answering", False)
        device = board(name)
        device.run(1000)
        assert "The keyboard does not answer" in device.view()
        device.keyboard.connect(True)
    device.run(700)
    device.press("ENTER")
    assert device.view().screen == "MainMenu"


def test_ctrl_c_in_a_chip_s_timer_reaches_the_main_loop(board):
    device = board("cardputer-adv")

    def interrupt(*_):
        raise KeyboardInterrupt

    device.keyboard.transfer = interrupt
    device.keyboard.move("A", True)
    device.clock.advance(10_000)
    with pytest.raises(KeyboardInterrupt):
        device.step()


def test_arcade_buttons_claim_for_their_seats_and_never_type(board):
    device = board("pico-ili9341")
    device.press("PICK1", "ENTER", "PICK3", "BREAK")
    set_up(device, 3)
    device.press("PICK4")  # nobody sits there
    assert entry(device) is None and top(device).game.drawn == 0
    touch(device, "CAPS", 0)
    touch(device, "PICK3", 20)
    touch(device, "1", 22)
    device.run(1000)
    device.press("A", "PICK3", "PICK1", "B")
    assert (entry(device).seat, entry(device).text) == (2, "AB")


def test_arcade_buttons_follow_changed_pick_keys(board):
    device = board("pico-ili9341")
    keys = app_of(device).keys
    keys.seats = ["Q", "", "P"]
    for seat, base in enumerate(["Q", "PICK2", "P", "PICK4"], 1):
        device.typist.tap(f"PICK{seat}")
        device.clock.advance(40_000)
        assert [key.base for key in iter(partial(keys.poll, 0), None)] == [base, base]


def test_arcade_buttons_race_fairly(board):
    track, names = Track(board("pico-ili9341")), [f"PICK{seat}" for seat in "1234"]
    assert {track.run(dict.fromkeys(range(4), 0), names) for _ in range(4)} == {0, 1, 2, 3}
    assert [track.run({seat: 0, 3 - seat: 1001}, names) for seat in range(4)] == [0, 1, 2, 3]


@pytest.mark.parametrize("name", ["cardputer", *CHIPS])
def test_mashing_crashes_nothing_and_leaves_no_key_down(board, name):
    device, chance = board(name), random.Random(name)
    names = key_names(device.board["keyboard"]) + ["ENTER"] * 20
    for _ in range(250):
        touch(device, chance.choice(names), 0, chance.choice((1, 30, 90, 400)))
        device.run(chance.choice((0, 15, 60, 120)))
    device.run(1000)
    assert not any(app_of(device).keys.closed)
