"""Fairness, from contacts closing on the virtual clock to the claim that opens."""

import random
from collections import Counter
from itertools import permutations

import pytest

from boards.racing import tell
from pickpocket.snaffle.race import Race
from support.harness import app_of, top
from support.snaffle_play import PICK, draw, entry, set_up


@pytest.fixture
def device(switch_on):
    device = switch_on()
    set_up(device, 4, "MAPLEZEBRACATRKAMMA" + "E" * 86)
    draw(device, 19)
    return device


def touch(device, key, at_ms, hold_ms=60, bounces=()):
    """Close a contact `at_ms` from now. It toggles at each of `bounces`, and again on release."""
    start = device.clock.us + round(at_ms * 1000)
    for edge, closed in ((start, True), (start + hold_ms * 1000, False)):
        for index, offset in enumerate((0, *bounces)):
            state = closed ^ (index % 2 == 1)
            device.clock.at(
                edge + round(offset * 1000), lambda s=state: device.keyboard.move(key, s)
            )


def type_at_speed(device, word, start_ms, gap_ms=70):
    for index, letter in enumerate(word):
        touch(device, letter, start_ms + index * gap_ms, 45)


def outcome(device, ms=120):
    """The winner's seat. The claim is then given up."""
    device.run(ms)
    seat = entry(device).seat
    device.press("ENTER")
    return seat


def test_two_ms_is_always_enough(device):
    chance = random.Random(1)
    for first, second in list(permutations(range(4), 2)) * 3:
        at = chance.uniform(0, 10)
        touch(device, PICK[first], at)
        touch(device, PICK[second], at + 2)
        device.run(100)
        assert " by 2 ms" in device.view()
        assert outcome(device, 0) == first


def test_two_ms_is_enough_while_the_whole_screen_is_being_sent(device):
    chance = random.Random(2)
    for first, second in permutations(range(4), 2):
        device.press("HELP")
        sent = device.circuit.spi_bytes
        touch(device, "CAPS", 0, 12)
        touch(device, "SPACE", 0, 12)
        at = chance.uniform(15, 40)
        touch(device, PICK[first], at)
        touch(device, PICK[second], at + 2)
        device.run(at + 2)
        during = device.circuit.spi_bytes
        device.run(2)
        assert sent < during < device.circuit.spi_bytes
        assert outcome(device) == first


def test_the_earlier_press_wins_however_long_it_bounces(device):
    for first, second in permutations(range(4), 2):
        touch(device, PICK[first], 1, bounces=(1.1, 3.3, 3.8, 5.6))
        touch(device, PICK[second], 3)
        assert outcome(device) == first
        assert entry(device) is None


@pytest.mark.slow
def test_10000_dead_heats(device):
    """The real scanner and race, without the screens."""
    keys, race, wins = app_of(device).keys, Race(len(PICK), 0), Counter()
    for _ in range(10_000):
        for closed, us in ((True, 9_000), (False, 12_000)):
            for name in PICK:
                device.keyboard.move(name, closed)
            device.clock.advance(us)
        while key := keys.poll(0):
            tell(race, PICK, key)
        assert len(race.leaders) == 4
        wins[race.decide()] += 1
        race.reset()
    assert all(2400 <= wins[seat] <= 2600 for seat in range(4))


@pytest.mark.parametrize("seats", [(0, 1, 2, 3), (0, 1), (1, 2, 3)])
def test_dead_heats_go_round_whoever_is_in_them(device, seats):
    wins = Counter()
    for _ in range(2 * len(seats)):
        for seat in seats:
            touch(device, PICK[seat], 1)
        device.run(100)
        assert "Dead heat" in device.view()
        wins[outcome(device, 0)] += 1
    assert wins == dict.fromkeys(seats, 2)


def test_late_held_and_hammered_presses_never_type(device):
    touch(device, "1", 0, bounces=(0.4, 2, 3, 4))
    touch(device, "Z", 30, hold_ms=1200)
    for at in (90, 250, 380, 520, 700):
        touch(device, "M", at, bounces=(1, 2))
    type_at_speed(device, "CAT", 300, 200)
    device.run(1500)
    assert (entry(device).seat, entry(device).text) == (0, "CAT")
    device.press("ENTER", "Y")
    assert top(device).game.players[0].words == ["CAT"]


@pytest.mark.parametrize("start_ms", [90, 250, 450])
@pytest.mark.parametrize(("seat", "word"), [(2, "MAPLE"), (3, "ZEBRA"), (0, "MAZE"), (1, "AMAZE")])
def test_words_with_pick_letters_can_be_typed_at_speed(device, seat, word, start_ms):
    touch(device, PICK[seat], 0)
    type_at_speed(device, word, start_ms)
    device.run(start_ms + 400)
    device.press("ENTER")
    assert f"claims {word} ✓" in device.view()


def test_where_an_early_m_leaves_two_words_the_player_chooses(device):
    touch(device, "1", 0)
    type_at_speed(device, "MARK", 150)
    device.run(600)
    device.press("ENTER")
    assert "ARK pool MARK pool" in device.view()


def test_a_save_gives_way_to_a_pick_press(device):
    """The letter key comes first, and PICK at each millisecond after it."""
    for gap in range(0, 16):
        device.run(1 - device.clock.us % 1000 / 1000)
        pressed, drawn = device.clock.ticks() + 2 + gap, top(device).game.drawn
        touch(device, "Q", 1.5)
        touch(device, "1", 1.5 + gap)
        for _ in range(30):
            device.run(1)
        writes, late = device.circuit.flash_writes, top(device).match._race.at - pressed
        # Only a press that begins inside the write itself is timed from the write's end.
        assert late == 0 or (top(device).game.drawn > drawn and late <= 2)
        assert gap > 7 or top(device).game.drawn == drawn
        device.press("A", "B")
        device.run(600)
        assert device.circuit.flash_writes == writes
        device.press("ENTER")


def test_a_ghost_never_claims(device):
    for at, key in enumerate(("2", "9", "0")):  # three corners, of which 1 is the fourth
        touch(device, key, at * 20, 100 - at * 30)
    device.run(200)
    assert entry(device) is None


def test_a_shift_that_lands_with_its_key_never_claims(device):
    for lead in (-3, 0, 3):
        touch(device, "CAPS", 5 + lead, bounces=(0.5, 2.5))
        touch(device, "0", 5)
        device.run(120)
        assert entry(device) is None


def test_a_race_across_the_wrap_of_the_tick_counter(switch_on):
    device = switch_on(first_tick=2**30 - 5000)
    set_up(device, 2)
    device.run(4998 - device.clock.us / 1000)
    touch(device, "0", -0.5)
    touch(device, "1", 2.5)
    device.run(100)
    assert "CD beat AB by" in device.view() and top(device).match._race.at > 2**30 - 3
