"""The matrix driver against the twin of a matrix with no diodes."""

import random

import pytest

from pickpocket.drivers.scanning import CHECK_MS, SCANNED
from pickpocket_host.boards.loading import load_board
from support.harness import app_of
from support.snaffle_play import set_up


@pytest.fixture
def device(switch_on):
    return switch_on()


def presses(device, ms=40):
    """Let time pass without the app, and take the presses that the driver reports."""
    device.clock.advance(round(ms * 1000))
    keys = app_of(device).keys
    return [key for key in iter(lambda: keys.poll(device.clock.ticks()), None) if key.down]


def codes(device, ms=40):
    return [key.code for key in presses(device, ms)]


def test_a_bouncing_press_is_one_event_stamped_at_first_contact(device):
    first = device.clock.ticks() + 1
    for closed in (True, False, True, False, True, True, True, True, False, True, False):
        device.keyboard.move("K", closed)
        device.clock.advance(1000)
    assert [(key.code, key.at) for key in presses(device)] == [("K", first)]


@pytest.mark.parametrize(("racing", "names", "ms"), [(0, "K", 4), (0, "KA", 8), (1, "K", 8)])
def test_a_press_waits_out_a_bounce_only_in_a_race_or_beside_another(device, racing, names, ms):
    if racing:
        set_up(device, 2, "CAT")
    device.run(2 * CHECK_MS)
    for name in names:
        device.keyboard.move(name, True)
    while not (keys := presses(device, 1)):
        pass
    assert [device.clock.ticks() - key.at for key in keys] == [ms] * len(names)


def test_presses_leave_in_the_order_in_which_they_began_however_they_bounce(device):
    device.run(2 * CHECK_MS)
    chance = random.Random(7)
    for _ in range(200):
        begins = {name: chance.randrange(12) for name in "1MZ"}
        seen = []
        for ms in range(30):
            for name, begin in begins.items():
                bouncing = begin < ms < begin + 5
                device.keyboard.move(name, chance.random() < 0.3 if bouncing else ms >= begin)
            seen += presses(device, 1)
        assert sorted(key.code for key in seen) == [*"1MZ"]
        assert [key.at for key in seen] == sorted(key.at for key in seen)
        for name in begins:
            device.keyboard.move(name, False)
        assert codes(device) == []


@pytest.mark.parametrize("racing", [True, False])
def test_any_bounce_is_one_press_and_any_spike_is_none(device, racing):
    if racing:
        set_up(device, 2, "CAT")
    device.run(2 * CHECK_MS)
    chance = random.Random(6)
    for _ in range(100):
        spike = chance.random() < 0.3
        bounce = [chance.random() < 0.5 for _ in range(10)]  # for 5 ms
        seen = []
        for closed in [True] if spike else bounce + [True] * 60 + bounce:
            device.keyboard.move("K", closed)
            seen += codes(device, 0.5)
        device.keyboard.move("K", False)
        assert seen + codes(device, 30.5) == ([] if spike else ["K"])


def test_a_spike_of_noise_is_no_press(device):
    device.keyboard.move("K", True)
    device.clock.advance(1000)
    device.keyboard.move("K", False)
    assert codes(device) == []


def test_a_ghost_is_held_back_and_other_keys_are_not(device):
    for name, expected in (("CAPS", []), ("Z", ["Z"]), ("1", []), ("H", ["H"])):
        device.keyboard.move(name, True)
        assert codes(device) == expected
    assert device.keyboard.would_ghost(device.keyboard.closed)
    device.keyboard.move("Z", False)
    assert codes(device) == ["END"]


def test_no_mix_of_keys_reports_one_that_is_not_down(device):
    chance = random.Random(3)
    names = " ".join(device.board["keyboard"]["keys"]).split()
    for _ in range(300):
        name = chance.choice(
            names if len(device.keyboard.closed) < 5 else sorted(device.keyboard.closed)
        )
        device.keyboard.move(name, name not in device.keyboard.closed)
        assert {key.base for key in presses(device, 14)} <= device.keyboard.closed


def test_every_change_among_held_keys_is_seen(device):
    chance, keys = random.Random(8), app_of(device).keys
    names = ["CAPS", "SPACE", "A", "Z", "SYM", "H"]
    for name in chance.choices(names, k=300):
        device.keyboard.move(name, name not in device.keyboard.closed)
        device.clock.advance(3000)
        if not device.keyboard.would_ghost(device.keyboard.closed):
            assert set(filter(keys.is_down, names)) == device.keyboard.closed


def test_only_delete_and_the_arrows_repeat(device):
    for code, repeats in (("A", False), ("1", False), ("DELETE", True), ("LEFT", True)):
        device.typist.down(code)
        seen = [code for _ in range(25) for code in codes(device)]
        device.typist.up(code)
        assert set(seen) == {code} and (len(seen) > 5 if repeats else len(seen) == 1)
        assert codes(device, 500) == []


def test_a_full_ring_loses_no_release(device):
    device.clock.skip_settled = False
    for _ in range(40):
        device.typist.tap("DELETE")
    assert 15 <= len(codes(device, 1500)) < 40
    device.clock.advance(10_000)
    assert codes(device, 1000) == []


def test_overlapping_pc_keys_lose_no_letter(device):
    chance = random.Random(4)
    text = [chance.choice([*"QWASERDFKLMZ10", "+", "=", "DELETE"]) for _ in range(400)]
    held, seen = [], []
    for code in text:
        if code in held:
            held.remove(code)
            device.typist.up(code)
        device.typist.down(code)
        held.append(code)
        while len(held) > chance.randrange(4):
            device.typist.up(held.pop(0))
        seen += codes(device, chance.choice((0, 1, 5, 30)))
    device.typist.release_all()
    while device.clock.us < device.typist.done_us:
        seen += codes(device)
    assert seen == text


def test_leaving_out_settled_scans_changes_nothing(switch_on):
    stamps = []
    for skip in (True, False):
        device = switch_on()
        device.clock.skip_settled = skip
        stamps.append([])
        for code in "A+A":
            device.typist.down(code)
            stamps[-1] += [(key.code, key.at) for key in presses(device, 90)]
            device.typist.up(code)
            stamps[-1] += [(key.code, key.at) for key in presses(device, 60)]
    assert stamps[0] == stamps[1] and len(stamps[0]) == 3


@pytest.mark.parametrize(
    ("board", "closed", "name"),
    [
        ("pico-ili9341", "self.number == 9 and not levels[1]", "S"),
        ("pico-ili9341", "self.number == 26", "PICK3"),
        ("cardputer", "self.number == 15 and levels[8] and not levels[9] and levels[11]", "A"),
    ],
)
def test_the_scan_does_not_allocate(any_micropython, board, closed, name):
    code = f"""
import micropython
from pickpocket.drivers.matrix import Driver
levels, now, down = bytearray(13), [2**30 - 9], [True]
class machine:
    class Pin:
        IN = OUT = OPEN_DRAIN = PULL_UP = 0
        def __init__(self, number, mode, pull=0, value=1):
            self.number = number
        def __call__(self, value=None):
            if value is None:
                return 0 if down[0] and {closed} else 1
            levels[self.number] = value
    class Timer:
        PERIODIC = 0
        def __init__(self, number): pass
        def init(self, **options): pass
class clock:
    now = lambda: now[0]
keys = Driver({load_board(board)["keyboard"]!r}, machine, clock)
scan = keys.scan
def run():
    micropython.heap_lock()
    for ms in range(40):
        down[0] = ms < 20
        scan(None)
        now[0] = 0 if now[0] == 2**30 - 1 else now[0] + 1
    micropython.heap_unlock()
run()
for _ in range(2):
    key = keys.poll(0)
    print(key.code, key.down, key.at)
"""
    assert any_micropython.run(code) == f"{name} True {2**30 - 9}\n{name} False 11\n"


def test_a_scanner_that_has_stopped_is_started_again(device):
    device.clock.cancel_timers()
    device.run(2 * CHECK_MS)
    device.press("ENTER")
    assert device.view().screen == "MainMenu"


def scans_in_100_ms(device):
    ring, count = app_of(device).keys.ring, 0
    for _ in range(100):
        ring[SCANNED] = 0
        device.clock.stir()
        device.clock.advance(1000)
        count += ring[SCANNED]
    return count


def test_keys_are_scanned_every_millisecond_only_while_there_can_be_a_race(device):
    device.run(2 * CHECK_MS)
    assert scans_in_100_ms(device) == 50
    set_up(device, 2, "CAT")
    assert scans_in_100_ms(device) == 100
    device.press("PAUSE")
    device.run(2 * CHECK_MS)
    assert scans_in_100_ms(device) == 50


def test_a_running_scanner_is_left_alone(device):
    device.run(2 * CHECK_MS)
    app_of(device).keys.timer.init = lambda **options: pytest.fail("it was started again")
    device.run(10 * CHECK_MS)


@pytest.mark.parametrize("second", ["J", "I"])
def test_a_key_in_the_row_or_the_column_of_a_held_one_is_seen(device, second):
    for name in ("K", second):
        device.keyboard.move(name, True)
        assert codes(device) == [name]
