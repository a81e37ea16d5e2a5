"""What we add to the rules: choosing, quick steals, the referee, and text that always fits."""

import pytest

from pickpocket.snaffle.entry import LONGEST_WORD
from support.harness import SIZES, Rig, top
from support.snaffle_play import claim, draw, entry, set_rule, set_up


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def test_spaces_are_ignored_and_delete_edits(rig):
    game = set_up(rig, 2, "CATS")
    draw(rig, 3)
    rig.press("1", "C", "SPACE", "A", "X", "DELETE", "T", "7", "ENTER", "Y")
    assert game.players[0].words == ["CAT"]


def test_several_corners_are_offered_clockwise_with_ones_own_last(rig):
    game = set_up(rig, 4, "CAT" * 3 + "RX")
    draw(rig, 10)
    for seat in (0, 1, 3):
        claim(rig, seat, "CAT", "Y")
    claim(rig, 1, "CAT+R=CART")
    assert "CAT G CAT AB CAT CD" in rig.view()
    rig.press("DOWN", "ENTER", "Y")
    assert [player.words for player in game.players] == [[], ["CAT", "CART"], [], ["CAT"]]


def test_a_quick_steal_tries_the_pool_first(rig):
    game = set_up(rig, 2, "CATCARTRX")
    draw(rig, 8)
    claim(rig, 0, "CAT", "Y")
    claim(rig, 1, "CART", "Y")
    assert game.players[0].words == ["CAT"]
    claim(rig, 1, "CART", "Y")
    assert [player.words for player in game.players] == [[], ["CART", "CART"]]


def test_quick_steals_can_be_turned_off_for_good(rig, tmp_path):
    set_rule(rig, "quick")
    rig = Rig(tmp_path)
    set_up(rig, 2, "CATRX")
    draw(rig, 4)
    claim(rig, 0, "CAT", "Y")
    claim(rig, 1, "CART")
    assert "missing C A T" in rig.view()


def test_the_referee_decides_alone_and_can_be_overruled(rig):
    set_rule(rig, "referee")
    game = set_up(rig, 2, "CATSXQVJ")
    draw(rig, 7)
    for seat, text, scores in ((0, "CAT", [1, 0]), (1, "CATS", [1, -1]), (1, "XQV", [1, -2])):
        claim(rig, seat, text)
        rig.run(5000)
        assert [player.score() for player in game.players] == scores
    claim(rig, 1, "XQV", "Y")
    assert game.players[1].words == ["XQV"]


def test_pick_keys_can_be_changed(rig):
    set_rule(rig, "pick", *"QPLX", "ENTER")
    set_up(rig, 2)
    rig.press("1", "0")
    assert entry(rig) is None
    rig.press("P")
    assert entry(rig).seat == 1


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [("QQPL", "Four different"), ("QYPL", "Y answers"), ("QWAM", "can't tell those apart")],
)
def test_unworkable_pick_keys_are_refused(rig, keys, complaint):
    rig.press("ENTER", "ENTER", "S")
    rig.press(*["DOWN"] * top(rig).names.index("pick"), "ENTER", *keys, "ENTER")
    assert complaint in rig.view()


def test_pick_does_nothing_during_a_claim_or_a_verdict(rig):
    game = set_up(rig, 2, "CATS")
    draw(rig, 3)
    rig.press("1", "C", "0", "A", "T", "ENTER", "0", "Y")
    assert game.players[0].words == ["CAT"] and entry(rig) is None


def test_a_doubled_y_draws_no_letter_and_starts_no_game(rig):
    game = set_up(rig, 2, "CATDOG")
    draw(rig, 3)
    claim(rig, 0, "CAT", "Y")
    rig.run(700)
    rig.press("Y")
    assert game.drawn == 3
    rig.run(2000)
    rig.press("Y", "Y", "Y")
    assert game.drawn == 6
    claim(rig, 0, "DOG", "Y")
    rig.press("Y")
    assert rig.view().screen == "Winner"


@pytest.mark.parametrize("size", SIZES)
def test_the_pool_shows_all_105_letters(tmp_path, size):
    rig = Rig(tmp_path, size)
    game = set_up(rig, 4)
    draw(rig, 105)
    assert game.letters in rig.view()


@pytest.mark.parametrize("size", SIZES)
def test_the_widest_words_are_never_clipped(tmp_path, size):
    rig = Rig(tmp_path, size)
    game = set_up(rig, 4, "W" * 105)
    game.drawn, game.pool = 104, "W" * 104
    old = "W" * (LONGEST_WORD - 1)
    claim(rig, 2, old, "Y")
    claim(rig, 0, f"{old}+W={old}WWWW", "Y")
    assert game.players[0].words == ["W" * LONGEST_WORD]
    claim(rig, 2, f"{old}+W={old}W")
    for length in (9, 14, 20):
        claim(rig, 2, "W" * length, "Y")
    claim(rig, 2, "Q" * LONGEST_WORD)
    rig.press("STORED", "RIGHT")
