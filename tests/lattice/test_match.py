"""A match driven by timed commands alone: no keyboard, no screen and no storage."""

import pytest

from pickpocket.lattice import match as m
from pickpocket.lattice.rules import Round
from pickpocket.lexicon.solver import Solver
from pickpocket.system.chance import Random
from pickpocket.system.ticks import MASK, after
from support.harness import lexicon
from support.lattice_play import saved_round


def begin(players=1, now=0, **fields):
    game, solver = Round(saved_round("STREAEDLP", 3, players) | fields, lexicon()), Solver()
    solver.start(lexicon(), game.grid)
    return m.Match(game, solver, Random(1), now)


def news(match):
    items, match.news = match.news, []
    return [(item.kind, item.seat) for item in items]


@pytest.mark.parametrize("start", [0, MASK - 100])
def test_a_word_counts_by_when_it_was_entered(start):
    match = begin(now=start, seconds=10)
    assert match.submit(0, "STAR", after(start, 9999)) and match.view.seconds == 1
    assert not match.submit(0, "STARE", after(start, 10_000))
    assert news(match) == [(m.TOOK, 0), (m.TIME_UP, m.NOBODY), (m.ENDED, m.NOBODY)]
    assert match.view.over and match.view.game.lists[0].count == 1


def test_the_clock_stands_in_a_pause():
    match = begin(seconds=10)
    match.advance(4000)
    match.resume(60_000)
    assert match.advance(61_000) and match.view.seconds == 5


def test_the_third_strike_ends_it_and_a_short_word_is_free():
    match = begin(mode="strikes", seconds=0)
    for word in ("ST", "STRD", "PEST", "QQQQ"):
        match.submit(0, word, 0)
    match.advance(0)
    assert [kind for kind, _ in news(match)] == [m.REFUSED, *[m.MISSED] * 3, m.TIME_UP, m.ENDED]


def test_a_party_types_in_turn_and_carries_its_totals_on():
    match = begin(2, seconds=10, totals=[4, 0])
    assert not match.submit(0, "STAR", 0)
    match.advance(10_000)
    assert not match.submit(1, "STAR", 0)
    match.stop(1)
    for seat, words in enumerate((["STAR", "STARE"], ["STAR", "PLEAD", "DEAL"])):
        assert match.view.typist == seat and all(match.submit(seat, word, 0) for word in words)
        match.stop(seat)
    game = match.view.game
    assert match.view.over and game.party_after(game.scores())["totals"] == [6, 3]


def test_the_second_hint_points_at_a_tile():
    match = begin()
    for _ in range(2):
        while match.think(1 << 28):
            pass
        match.ask_for_hint(0)
    while match.think(1 << 28):
        pass
    first, second = (item for item in match.news if item.kind == m.HINTED)
    assert first.reason == "by_length" and match.view.game.helped
    assert match.view.game.grid.letters[second.first_tile] == second.details[1]
