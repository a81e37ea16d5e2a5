"""No point is taken from the wrong player, and none is dodged."""

import pytest

from support.harness import Rig, top
from support.snaffle_play import at_verdict, claim, draw, entry, set_up


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def scores(game):
    return [player.score() for player in game.players]


def table_of(rig, letters, players=4):
    game = set_up(rig, players, letters + "QQQQ")
    draw(rig, len(letters))
    rig.run(1100)
    return game


def computer_picks(rig):
    rig.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "RIGHT", "RIGHT", "RIGHT", "ENTER", "ENTER")
    game = top(rig).game
    game.letters, game.drawn, game.pool = "ZOOQQQQ", 2, "ZO"
    draw(rig, 1)
    while not entry(rig):
        rig.run(10)
    return game


@pytest.mark.parametrize("before", [None, "1", "SPACE"])
@pytest.mark.parametrize("ms", [300, 1400, 2900])
def test_n_counts_as_soon_as_a_computer_s_word_can_be_read(rig, ms, before):
    game = computer_picks(rig)
    rig.press(*filter(None, [before]))
    while not at_verdict(rig):
        assert entry(rig).text != "ZOO"
        rig.run(10)
    rig.run(ms)
    rig.press("N")
    assert scores(game) == [0, -1] and game.pool.startswith("ZOO")


@pytest.mark.parametrize(("pool", "then", "score"), [("MIND", ["Y"], 2), ("XYZ", [], 0)])
def test_a_word_typed_without_pick_goes_to_whoever_typed_it(rig, pool, then, score):
    game = table_of(rig, pool)
    rig.press(*"MIND", "ENTER")
    assert "Whose word was it? WM: MIND G: MIND AB: MIND CD: MIND WM: IND" in rig.view()
    assert scores(game) == [0] * 4
    rig.press("UP", "UP", "ENTER", *then)
    assert scores(game) == [0, score, 0, 0] and "loses" not in rig.view()
    assert not entry(rig) and game.claiming < 0


def test_a_doubled_enter_chooses_nobody_and_the_default_is_the_race_s_winner(rig):
    game = table_of(rig, "XYZ")
    rig.press(*"MARK", "ENTER", "ENTER")
    assert "Whose word was it?" in rig.view()
    rig.run(600)
    rig.press("ENTER")
    assert scores(game) == [0, 0, -1, 0]


@pytest.mark.parametrize(("pool", "then", "score"), [("MARK", "Y", 1), ("XYZ", "ENTER", -1)])
def test_a_pick_letter_and_then_a_pause_was_a_pick(rig, pool, then, score):
    game = table_of(rig, pool)
    rig.press("M")
    rig.run(2000)
    rig.press(*"ARK", "ENTER", then)
    assert scores(game) == [0, 0, score, 0]


@pytest.mark.parametrize("word", ["MAZE", "ZOOM", "AMPLE", "MAT+E=TEAM"])
def test_so_does_one_with_more_pick_letters_a_letter_before_them_or_a_steal(rig, word):
    game = table_of(rig, "MATMAZEZOOMPL")
    claim(rig, 1, "MAT", "Y")
    rig.run(2000)
    rig.press(*word, "ENTER")
    rig.press(*["DOWN"] * [each.seat for each in top(rig)._claims].index(0), "ENTER", "Y")
    assert game.players[0].words == [word.rpartition("=")[2]]
    assert not any(player.penalties for player in game.players)


def test_the_key_s_owner_may_stand_by_what_they_typed(rig):
    game = table_of(rig, "MARK")
    claim(rig, 2, "ARK")
    assert "WM: ARK WM: MARK G: MARK" in rig.view()
    rig.run(600)
    rig.press("ENTER", "Y")
    assert scores(game) == [0, 0, 1, 0]


def test_nobody_is_asked_about_a_good_word_that_has_no_rival(rig):
    table_of(rig, "ARK")
    claim(rig, 2, "ARK")
    assert at_verdict(rig)


def switch_on_again(folder):
    rig = Rig(folder)
    rig.press("ENTER", "ENTER")
    assert rig.view().screen == "Paused"
    return rig


@pytest.mark.parametrize("keys", [[], ["Q", "Q"], ["T", "C", "A", "ENTER"], ["STORED"]])
def test_a_claim_that_the_power_cut_short_is_still_to_be_made(rig, tmp_path, keys):
    table_of(rig, "CAT")
    rig.press("0", *keys)
    rig.run(0 if "ENTER" in keys else 1100)
    switch_on_again(tmp_path).press("BREAK")
    rig = switch_on_again(tmp_path)
    rig.press("ENTER", "1")
    assert entry(rig).seat == 1
    rig.press("ENTER")
    assert scores(top(rig).game) == [0, -1, 0, 0]
    rig = switch_on_again(tmp_path)
    rig.press("ENTER")
    assert not entry(rig) and scores(top(rig).game) == [0, -1, 0, 0]


@pytest.mark.parametrize(
    ("keys", "score"), [(["ENTER", *"CAT", "ENTER", "Y"], 1), (["END", "Y"], -1)]
)
def test_it_can_still_be_won_and_ending_the_game_is_a_miss(rig, tmp_path, keys, score):
    table_of(rig, "CAT", 2)
    rig.press("0")
    rig.run(1100)
    rig = switch_on_again(tmp_path)
    rig.press(*keys)
    assert scores(top(rig).game) == [0, score]


def test_nothing_is_written_while_a_runner_up_may_come_in(rig, tmp_path):
    table_of(rig, "CAT")
    before = (tmp_path / "snaffle-latest-en.sav").read_bytes()
    rig.press("0")
    rig.run(960)
    assert (tmp_path / "snaffle-latest-en.sav").read_bytes() == before
