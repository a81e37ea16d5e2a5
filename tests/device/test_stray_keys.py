"""A key meant for one screen never acts on the next."""

import pytest

from pickpocket_host.boards.loading import load_board
from support.harness import Rig, top
from support.lattice_play import build, choose, enter, hidden_words, open_lattice
from support.snaffle_play import at_verdict, claim, draw, entry, set_rule, set_up

PACES = [120, 600, 1500]  # ms between keys: from a typist to a child


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def type_on(rig, keys, ms):
    for key in keys:
        rig.press(key)
        rig.run(ms - 30)


def against_computer(rig, letters):
    rig.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "RIGHT", "RIGHT", "RIGHT", "ENTER", "ENTER")
    game = top(rig).game
    game.letters, game.drawn, game.pool = letters + "QQQQ", len(letters) - 1, letters[:-1]
    draw(rig, 1)
    while not entry(rig):
        rig.run(50)
    return game


@pytest.mark.parametrize("late", [0, 1000, 2000])
@pytest.mark.parametrize("ms", PACES)
def test_a_word_typed_after_losing_to_a_computer_vetoes_nothing_and_draws_nothing(rig, ms, late):
    game = against_computer(rig, "JUMP")
    rig.run(late)
    type_on(rig, ["1", *"SHENANIGAN", "ENTER"], ms)
    rig.run(6000)
    assert (game.players[1].words, game.players[1].penalties) == (["JUMP"], 0)
    assert game.players[0].score() == 0 and game.drawn == 4


def test_a_computer_can_still_be_challenged_by_whoever_was_not_typing(rig):
    game = against_computer(rig, "JUMP")
    while not at_verdict(rig):
        rig.run(50)
    rig.run(750)
    rig.press("N")
    assert game.players[1].penalties == 1


@pytest.mark.parametrize("before", [0, 1, 4])
@pytest.mark.parametrize("ms", PACES)
def test_typing_across_the_buzzer_leaves_the_result(rig, ms, before):
    open_lattice(rig)
    choose(rig, "play")
    rig.run(top(rig).game.ms_left() - before * ms + 50)
    type_on(rig, [*"SYNONYMS", "ENTER"], ms)
    assert rig.view().screen == "Result" and "Saved" not in rig.view()
    rig.run(2000)
    rig.press("ENTER")
    assert rig.view().screen == "Report"


@pytest.mark.parametrize("ms", PACES)
def test_typing_past_a_claim_s_limit_draws_and_picks_nothing(rig, ms):
    set_rule(rig, "limit")
    game = set_up(rig, 4)
    rig.press("1")
    rig.run(10_000 - 2 * ms)
    type_on(rig, [*"CRAZYMEN", "ENTER"], ms)
    assert game.drawn == 0 and not entry(rig)
    assert [player.score() for player in game.players] == [-1, 0, 0, 0]


def test_typing_across_a_referee_s_ruling_and_a_party_s_buzzer_and_a_notice(rig, tmp_path):
    set_rule(rig, "referee")
    game = set_up(rig, 2, "CATSQQQQ")
    draw(rig, 3)
    claim(rig, 0, "CAT")
    type_on(rig, "ABCDEFGHIJ", 500)
    assert game.players[0].words == ["CAT"] and game.drawn == 3

    (tmp_path / "players.sav").unlink()
    rig = Rig(tmp_path)
    open_lattice(rig)
    choose(rig, "party")
    rig.run(299_000)
    type_on(rig, "ABCDEF", 400)
    assert (top(rig).game.turn, top(rig).typed) == (1, "")
    rig.run(2000)
    rig.press("A")
    rig.app.notify("Oh")
    type_on(rig, ["B", "ENTER"], 400)
    assert rig.view().screen == "Notice"


def test_the_same_key_a_third_time_is_meant(rig):
    set_rule(rig, "limit")
    game = set_up(rig, 2)
    rig.press("1")
    rig.run(9900)
    type_on(rig, "AAAA", 300)
    assert game.drawn == 2


@pytest.mark.parametrize("ms", [120, 600])
def test_a_word_typed_without_pick_draws_one_tile_and_says_why(rig, ms):
    game = set_up(rig, 4)
    type_on(rig, [*"STAMP", "ENTER"], ms)
    assert game.drawn == 1 and not entry(rig) and "Hit your PICK key first" in rig.view()
    rig.press("1", "A")
    assert entry(rig).text == "A"


def test_a_party_s_list_takes_spaces_and_its_last_word(rig):
    open_lattice(rig)
    choose(rig, "party")
    game, words = top(rig).game, list(hidden_words(rig))[:3]
    rig.press("BREAK", "S", *words[0], "SPACE", *words[1], "ENTER", *"QQQQ", "BREAK")
    assert "QQQQ: not on the board" in rig.view() and game.turn == 1
    rig.press(*words[2], "BREAK")
    assert [word for word, _ in game.lists[0].items()] == words and game.turn == 2


def test_break_pauses_lattice_and_y_and_n_mean_what_they_do_in_snaffle(rig):
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    enter(rig, "LEAP")
    rig.press("BREAK")
    assert rig.view().screen == "Paused" and "S stop" in rig.view()
    rig.press("S", "Y")
    assert rig.view().screen == "Play"
    rig.press("BREAK", "S", "N")
    assert rig.view().screen == "LatticeMenu"


def test_the_shuffling_ends_and_r_is_no_pick_key(rig):
    set_rule(rig, "pick", *"QRLX", "ENTER")
    rig.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "B", "ENTER")
    assert "Shuffling" in rig.view() and "picks with 1" in rig.view()
    rig.run(1300)
    assert "Shuffling" not in rig.view() and "Ready" in rig.view()


def test_a_picocalc_s_chords_never_type_their_letter(switch_on):
    device = switch_on(board=load_board("picocalc"), seed=7)
    open_lattice(device)
    choose(device, "play")
    for wait in range(100, 160, 3):
        device.run(wait)
        device.press("HINT")
        assert top(device).typed == "", wait


@pytest.mark.parametrize(("answer", "screen"), [("Y", "Winner"), ("N", "Table")])
def test_a_question_opened_with_a_shifted_pick_key_is_answered_at_once(switch_on, answer, screen):
    device = switch_on(seed=5)
    set_up(device)
    draw(device, 1)
    top(device).app.input.interrupt()
    device.run(2500)
    device.press("END", answer)
    assert device.view().screen == screen
