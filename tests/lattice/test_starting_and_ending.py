"""How a round is dealt and thrown away, and how its result is shown and filed."""

from string import ascii_uppercase

import pytest

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.system.keys import Key
from pickpocket_dict.pack import pack
from support.harness import Rig, top
from support.lattice_play import build, choose, enter, hidden_words, open_lattice, set_size

RICH = "STREAEDLP"


def start(data, **options):
    rig = Rig(data, **options)
    open_lattice(rig)
    return rig


def test_dealing_ahead_takes_no_chance_until_the_lattice_is_played(tmp_path):
    hasty, slow = Rig(tmp_path / "a", seed=5), start(tmp_path / "b", seed=5)
    set_size(slow, 4)
    choose(slow, "rules")
    slow.press("RIGHT", "BREAK", "BREAK", "ENTER", "ENTER")
    hasty.press("ENTER", "DOWN", "ENTER", "ENTER", work=False)
    hasty.run(2000)
    for rig in (hasty, slow):
        assert "ARMPIT" in hidden_words(rig)
        rig.press("BREAK", "S", "Y")
    assert top(hasty).game.code == top(slow).game.code and "ARMPIT" not in hidden_words(slow)


@pytest.mark.parametrize("ms", [0, 1500])
@pytest.mark.parametrize("way_in", ["menu", "again", "again before the count"])
def test_a_lattice_that_was_waited_for_takes_the_first_word(tmp_path, way_in, ms):
    rig = start(tmp_path, seed=5)
    rig.app.slice_us = 200
    set_size(rig, 10)
    if way_in == "menu":
        rig.press("BREAK")
        rig.press("ENTER", "ENTER", work=False)
    elif way_in == "again":
        rig.press("ENTER", "BREAK", "S", "Y", work=False)
    else:
        choose(rig, "build")
        rig.press(*(RICH * 12)[:100], work=False)
        rig.press("ENTER", "BREAK", "S", "Y", work=False)
    assert rig.view().screen == ("Result" if "count" in way_in else "Dealing")
    rig.run(ms)
    rig.press(*"TEA")
    assert top(rig).typed == "TEA"


@pytest.mark.parametrize("row", ["play", "party", "daily"])
def test_a_dictionary_too_small_for_a_lattice_says_so(tmp_path, row):
    words = {ascii_uppercase[at : at + 7] * 2: 0 for at in range(20)}
    (tmp_path / "few.ppd").write_bytes(pack(words, language="en"))
    rig = start(tmp_path / "saves", words="few", dictionaries={"few": tmp_path / "few.ppd"})
    choose(rig, row)
    if row == "daily":
        rig.press("ENTER")  # the date
    assert "too small" in rig.view() and not rig.app.storage.names("lattice-game")
    rig.run(2500)
    rig.press("ENTER")
    assert rig.view().screen == "LatticeMenu"


def test_a_game_is_thrown_away_from_its_pause(tmp_path):
    rig = start(tmp_path)
    build(rig, RICH, 3)
    enter(rig, "LEAP")
    rig.press("BREAK", "D", "N")
    assert start(tmp_path).view().screen == "Paused"
    rig.press("D", "Y")
    assert rig.view().screen == start(tmp_path).view().screen == "LatticeMenu"
    assert not rig.app.storage.names("day-") + rig.app.storage.names("lattice-best")


def test_the_best_missed_moves_on_as_words_are_found(tmp_path):
    rig = start(tmp_path)
    build(rig, RICH, 3)
    everyday = [word for word, marks in hidden_words(rig).items() if marks & EVERYDAY]
    longest = sorted(everyday, key=lambda word: (-len(word), word))
    enter(rig, *longest[:2])
    rig.press(*longest[2], "ENTER", "HINT", "HINT", "BREAK", "S", work=False)
    rig.run(0)
    assert f"Best missed: {longest[3]} " in rig.view()


@pytest.mark.parametrize("keys", ["BREAK", "Y", "ENTER", "S", "rest"])
def test_a_result_is_filed_once_whatever_is_pressed_while_it_files(tmp_path, keys):
    rig = start(tmp_path)
    build(rig, RICH, 3)
    enter(rig, "LEAP")
    rig.press("BREAK")
    rig.app.input.take(Key("S", "S", 0))
    rig.app.screens.settle()
    assert "1 of 181" in rig.view() and not rig.app.storage.names("day-")
    if keys == "rest":
        rig.app.rest()
    else:
        rig.app.input.take(Key(keys, keys, 0))
        rig.run(0)
    assert len(rig.app.storage.load("day-tonight")) == 1 and rig.app.storage.size("lattice-best")


@pytest.mark.parametrize(
    ("language", "none", "one"),
    [
        ("en", "0 points", "1 point"),
        ("fr", "0 point", "1 point"),
        ("de", "0 Punkte", "1 Punkt"),
        ("nl", "0 punten", "1 punt"),
        ("es", "0 puntos", "1 punto"),
    ],
)
def test_one_point_is_not_several(tmp_path, pickpocket, language, none, one):
    rig = start(tmp_path)
    rig.app.settings["menus"] = language
    rig.app.follow_settings()
    for words, said in (([], none), (["LEAP"], one)):
        build(rig, RICH, 3)
        enter(rig, *words)
        rig.press("BREAK", "S", "S")
        assert any(text.text.endswith(", " + said) for text in rig.view().texts)
        rig.press("BREAK")
    for command in ("scores", "report"):
        printed = pickpocket(command, "--data", tmp_path).out
        assert " 1 point" in printed and " 1 points" not in printed


def test_a_trace_starts_afresh_after_a_stray_tap(tmp_path):
    rig = start(tmp_path)
    build(rig, RICH, 3)
    rig.press("TILE6", "TILE7", "TRACE", "TILE3", "TILE4", "TILE8", "ENTER")
    assert "LEAP +1" in rig.view()
