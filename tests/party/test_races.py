"""Races go by when the finger fell, and a tile turns over everywhere at once."""

import pytest

from pickpocket.party.racing import HOLD_MS
from pickpocket.party.timing import MOST_TRIPS, Timing
from pickpocket.system.ticks import MASK, elapsed
from support.harness import top
from support.party import STEP_MS, Party


def table(tmp_path, **options):
    """Ann's link is good. Ben's is slow, and his clock is about to wrap."""
    party = Party(tmp_path, **options)
    (ann,) = party.join("Ann")
    (ben,) = party.join("Ben", up=60, down=60, ahead=MASK - 3500 - party.ms)
    party.play_snaffle("CATSDOGMAPLEX", 3)
    party.pass_time(1500)
    return party, ann, ben


def race(party, first, second, gap):
    first.pick()
    party.pass_time(gap)
    second.pick()
    party.pass_time(400)
    return top(party).view.seat


@pytest.mark.parametrize("first_tick", [0, MASK - 3000])
def test_the_earlier_touch_wins_from_either_link(tmp_path, first_tick):
    party, ann, ben = table(tmp_path, first_tick=first_tick)
    assert race(party, ben, ann, 10) == 1
    rival, margin, doubt = ann.view["margin"]
    assert rival == 0 and abs(margin - 10) <= STEP_MS and doubt >= 65
    assert f"BE beat AN by {margin} ms (+/-{doubt})" in party.text()
    party.press("BREAK")
    party.pass_time(200)
    assert race(party, ann, ben, 10) == 0


def test_a_race_waits_only_until_the_others_have_answered(tmp_path):
    party = Party(tmp_path)
    ann, _ = party.join("Ann", "Ben")
    party.play_snaffle("CATS", 3)
    ann.pick()
    party.pass_time(50)
    assert "AN picked" in party.text()


def test_a_dead_phone_holds_a_race_up_for_the_longest_wait_and_no_more(tmp_path):
    party, ann, ben = table(tmp_path)
    ben.dead = True
    ann.pick()
    party.pass_time(HOLD_MS - STEP_MS)
    assert "picked" not in party.text()
    party.pass_time(3 * STEP_MS)
    assert "AN picked" in party.text()


@pytest.mark.parametrize(
    ("stalls", "late", "winner"), [(True, 250, 1), (True, 450, 0), (False, 250, 0)]
)
def test_a_stalled_press_takes_the_race_only_at_once_and_on_a_link_that_stalls(
    tmp_path, stalls, late, winner
):
    party, ann, ben = table(tmp_path)
    ben.up += late * stalls
    party.pass_time(1500)
    ben.up = 60
    party.pass_time(1500)
    ben.up += late
    race(party, ben, ann, 20)
    party.pass_time(300)
    assert ann.view["claim"][0] == winner == top(party).game.claiming


def test_a_stamp_older_than_the_link_allows_is_not_believed(tmp_path):
    party, ann, ben = table(tmp_path)
    ben.pick()
    party.pass_time(70)
    ann.pick(earlier=5000)
    party.pass_time(400)
    assert top(party).view.seat == 1


def test_a_press_for_an_earlier_race_opens_no_claim(tmp_path):
    party, ann, ben = table(tmp_path)
    old = ben.view["race"]
    ann.pick()
    party.pass_time(300)
    ann.do("claim", "ZZZ", "")
    ben.do("pick", old, ben.clock())
    party.pass_time(300)
    assert ben.view["stage"] == "open" and [player[2] for player in ben.view["players"]] == [-1, 0]


@pytest.mark.parametrize(("key_is_first", "winner"), [(True, 1), (False, 0)])
def test_the_keys_race_against_a_phone(tmp_path, key_is_first, winner):
    party = Party(tmp_path)
    (ann,) = party.join("Ann", up=60, down=60)
    party.press("S", "DOWN", "DOWN", "LEFT", "UP", "UP", "ENTER")
    assert "Who picks with 0?" in party.text()
    party.press("K", "ENTER")
    party.pass_time(2500)
    for press in (lambda: party.press("0"), ann.pick)[:: 1 if key_is_first else -1]:
        press()
        party.pass_time(20)
    party.pass_time(300)
    party.press("C", "A", "T")
    assert (top(party).view.seat, top(party).view.text) == (winner, "CAT" * key_is_first)


def test_a_tile_is_announced_ahead_and_no_sooner(tmp_path):
    party, ann, ben = table(tmp_path)
    game = top(party).game
    ben.send("draw", ben.view["left"])
    ben.send("draw", ben.view["left"])  # a double tap
    ann.send("draw", ann.view["left"])  # out of turn
    shown = {}
    while game.drawn == 3:
        party.pass_time(STEP_MS)
        for phone in (ann, ben):
            if "coming" in phone.view and phone not in shown:
                letter, tick = phone.view["coming"]
                wait = elapsed(phone.clock(), (tick + phone.view["skew"]) & MASK)
                assert letter == "S" and 0 < wait <= HOLD_MS
                shown[phone] = party.ms + wait
    assert len(shown) == 2 and all(abs(at - party.ms) <= 2 * STEP_MS for at in shown.values())
    party.pass_time(1000)
    assert ann.view["pool"] == "CATS" and "DOG" not in "".join(ann.heard + ben.heard)


def test_a_touch_just_before_an_announced_tile_still_counts(tmp_path):
    party, ann, _ = table(tmp_path)
    party.press("SPACE")
    ann.pick()
    party.pass_time(400)
    assert (ann.view["pool"], ann.view["claim"][0]) == ("CATS", 0)


def test_a_clock_is_matched_by_the_quickest_of_the_last_trips():
    timing = Timing()
    timing.add(0, 1005, 10)
    for number in range(1, MOST_TRIPS):
        timing.add(100 * number, 100 * number + 1070, 100 * number + 80)
    assert (timing.skew, timing.doubt) == (1000, 5)
    timing.add(9000, 10_070, 9080)
    assert (timing.skew, timing.doubt) == (1030, 40)
    timing.add(70_000, 11_045, 70_090)  # its clock stood for a minute
    assert (timing.skew, timing.doubt) == (-59_000, 45)
