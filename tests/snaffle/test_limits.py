"""Snaffle's numbers, each tried on both sides of its limit."""

import pytest

from pickpocket.snaffle.race import NOBODY, Race


def won_at(tick):
    race = Race(2, 0)
    race.watch(0, True, tick)
    race.press(0, tick)
    race.decide()
    return race


@pytest.mark.parametrize(
    ("released", "typed", "settling"),
    [(500, 649, True), (500, 650, False), (50, 399, True), (50, 400, False)],
)
def test_pick_keys_type_after_150_quiet_ms_and_400_from_the_win(released, typed, settling):
    race = won_at(1000)
    race.watch(0, False, 1000 + released)
    race.watch(NOBODY, True, 1000 + typed)
    assert race.settling == settling


def test_a_held_pick_key_keeps_the_race_settling_and_no_later_key_starts_it_again():
    race = won_at(1000)
    race.watch(NOBODY, True, 5000)
    assert race.settling
    race.watch(0, False, 5000)
    race.watch(0, True, 6000)
    race.watch(0, False, 6010)
    race.watch(NOBODY, True, 6020)
    assert not race.settling


def test_the_first_race_settles_whichever_seat_wins():
    race = Race(2, 0)
    race.watch(1, True, 0)
    race.press(1, 0)
    race.decide()
    race.watch(1, False, 50)
    race.watch(NOBODY, True, 400)
    assert not race.settling


def test_a_dead_heat_names_the_other_seat_with_no_margin():
    race = Race(3, 0)
    for seat in (2, 1, 0):
        race.press(seat, 1000)
    assert (race.decide(), race.rival, race.margin) == (0, 1, 0)


@pytest.mark.parametrize(
    ("presses", "rival"),
    [([(1, 999)], 1), ([(1, 1000)], NOBODY), ([(0, 30)], NOBODY), ([(2, 30), (1, 40)], 2)],
)
def test_the_runner_up_is_the_next_other_seat_within_a_second(presses, rival):
    race = won_at(1000)
    for seat, behind in presses:
        race.press(seat, 1000 + behind)
    assert race.rival == rival
