"""A match driven by timed events alone: no keyboard, no screen and no storage."""

from collections import Counter

import pytest

from pickpocket.snaffle import match as m
from pickpocket.snaffle.record import replay
from pickpocket.snaffle.rules import Game
from pickpocket.snaffle.store import SHORT_SIZE, shuffled_store
from pickpocket.system.chance import Random
from pickpocket.system.ticks import MASK, after
from support.harness import lexicon


def begin(letters="CATRSXQ", drawn=3, levels=(0, 0, 0), now=0, seed=1, **house_rules):
    game = Game("ABCD"[: len(levels)], letters)
    vars(game.rules).update(house_rules)
    for player, level in zip(game.players, levels, strict=True):
        player.level = level
    for _ in range(drawn):
        game.draw()
    return m.Match(game, lexicon(), (), Random(seed), now)


def news(match):
    """The kind and seat of each item since the last call."""
    items, match.news = match.news, []
    return [(item.kind, item.seat) for item in items]


def claim(match, seat, text, now):
    match.pick(seat, now)
    match.advance(now)
    for letter in text:
        match.type(m.ANYONE, letter)
    match.submit(m.ANYONE, now)


def think(match):
    while match.think(1 << 28):
        pass


def scores(match):
    return [player.score() for player in match.view.game.players]


@pytest.mark.parametrize("start", [0, MASK - 100])
def test_the_earlier_press_wins_whenever_it_is_told_of(start):
    match = begin(now=start)
    match.pick(2, after(start, 100))
    match.pick(0, after(start, 102))
    match.advance(after(start, 300))
    assert news(match) == [(m.PICKED, 2)]
    assert (match.view.stage, match.view.rival, match.view.margin) == (m.TYPING, 0, 2)


def test_dead_heats_are_shared_out():
    match, wins = begin(), Counter()
    for now in range(0, 6000, 1000):
        for seat in range(3):
            match.pick(seat, now)
        match.advance(now)
        wins[match.view.seat] += 1
        match.submit(m.ANYONE, now)
    assert wins == {0: 2, 1: 2, 2: 2}


def test_another_key_closes_the_race_unless_it_shares_the_leader_s_scan():
    match = begin()
    match.pick(1, 50)
    assert not match.close_race(50, 60) and match.view.stage == m.OPEN
    assert match.close_race(51, 60) and news(match) == [(m.PICKED, 1)]


@pytest.mark.parametrize(
    ("valid", "kind", "pool", "score"), [(True, m.TOOK, "", 1), (False, m.FAILED, "CAT", -1)]
)
def test_a_claim_waits_for_the_table_s_answer(valid, kind, pool, score):
    match = begin()
    claim(match, 1, "CAT", 100)
    match.pick(0, 200)
    match.advance(60_000)
    assert news(match) == [(m.PICKED, 1), (m.ASKED_IF_VALID, 1)] and scores(match) == [0, 0, 0]
    match.answer(valid, 60_000)
    assert news(match) == [(kind, 1)]
    assert (match.view.stage, match.view.game.pool, scores(match)) == (m.OPEN, pool, [0, score, 0])


def test_a_misfit_fails_at_once_with_its_reason():
    match = begin()
    claim(match, 2, "CART", 100)
    last = match.news[-1]
    assert (last.kind, last.reason, last.detail) == (m.FAILED, "missing", "R")
    assert match.view.stage == m.OPEN and scores(match) == [0, 0, -1]


def test_a_steal_with_two_victims_asks_which():
    match = begin("CATCATRX", 7)
    for seat in (0, 1):
        claim(match, seat, "CAT", 100)
        match.answer(True, 100)
    claim(match, 2, "CART", 200)
    assert news(match)[-1] == (m.ASKED_WHICH, 2)
    assert [each.taken[0][0] for each in match.view.claims] == [0, 1]
    match.choose(2, 1, 300)
    match.answer(True, 400)
    assert scores(match) == [1, 0, 2]


def test_tiles_go_round_and_stop_with_the_store():
    match = begin()
    for _ in range(9):
        match.ask_for_tile(m.ANYONE)
    for now in range(9):
        match.advance(now)
    assert news(match) == [(m.DREW, seat) for seat in (0, 1, 2, 0)]


def test_a_tile_waits_for_a_key_on_its_way_down_and_gives_way_to_a_pick():
    match = begin()
    match.ask_for_tile(m.ANYONE)
    match.advance(10, press_coming=True)
    claim(match, 0, "", 12)
    match.advance(20)
    assert news(match) == [(m.PICKED, 0), (m.FAILED, 0)] and match.view.game.drawn == 3


def test_a_claim_s_limit_runs_to_the_millisecond_and_stands_only_while_choosing():
    match = begin("CATCATRX", 7, limit=10)
    for seat in (0, 1):
        claim(match, seat, "CAT", 100)
        match.answer(True, 100)
    match.pick(2, 500)
    match.advance(500)
    for letter in "CART":
        match.type(m.ANYONE, letter)
    match.submit(m.ANYONE, 6500)
    match.resume(30_000)
    assert match.advance(33_999) and (match.view.stage, match.view.seconds_left) == (m.TYPING, 1)
    match.resume(33_999)
    match.advance(34_000)
    assert match.news[-1].reason == "too_slow" and scores(match) == [1, 1, -1]


@pytest.mark.parametrize(("word", "score"), [("CAT", 1), ("TCA", -1)])
def test_the_referee_s_ruling_stands_after_three_seconds(word, score):
    match = begin(referee=True)
    claim(match, 0, word, 100)
    match.advance(3099)
    assert match.view.stage == m.JUDGING
    match.advance(3100)
    assert scores(match) == [score, 0, 0]


@pytest.mark.parametrize(("watched", "winner"), [(True, 1), (False, 0)])
def test_a_computer_beats_a_late_press_only_at_a_table_that_is_watched(watched, winner):
    match = begin("JUMPQ", 4, levels=(0, 3))
    think(match)
    match.pick(0, 20_000, watched=watched)
    match.advance(20_000)
    assert news(match) == [(m.PICKED, winner)]


def computers_game(now):
    match = begin(shuffled_store(lexicon(), 3, SHORT_SIZE)[:24], 0, levels=(3, 2), now=now)
    while match.view.game.left():
        think(match)
        now = after(now, 100)
        match.advance(now)
    match.end(now)
    return match


def test_computers_play_a_game_out_and_the_same_one_across_the_wrap_of_the_ticks():
    match = computers_game(0)
    game, kinds = match.view.game, Counter(kind for kind, _ in news(match))
    assert kinds[m.DREW] == 24 and kinds[m.TOOK] == kinds[m.PICKED] > 2 and kinds[m.ENDED] == 1
    again = replay(game.lines(), lexicon())
    assert [p.words for p in again.players] == [p.words for p in game.players]
    assert computers_game(MASK - 30_000).view.game.record() == game.record()


def test_a_command_from_the_wrong_seat_or_at_the_wrong_stage_does_nothing():
    match = begin("CATCATRX", 7)
    match.answer(True, 0)
    match.ask_for_tile(0)
    match.advance(50)
    match.pick(2, 100)
    match.advance(100)
    for seat, letter in ((2, "C"), (0, "X"), (2, "A"), (2, "T")):
        match.type(seat, letter)
    match.submit(0, 200)
    match.choose(2, 0, 200)
    assert (match.view.stage, match.view.text, news(match)) == (m.TYPING, "CAT", [(m.PICKED, 2)])
