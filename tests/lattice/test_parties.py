"""Parties: their turns, their running total, and whose results they are."""

import csv
from datetime import datetime

import pytest

from pickpocket.system.roster import Roster
from support.harness import SIZES, Rig, top
from support.lattice_play import choose, end_lists, enter, hidden_words, open_lattice


def start(data, hour=20, **options):
    rig = Rig(data, date=datetime(2026, 12, 25, hour), **options)
    open_lattice(rig)
    return rig


def seat(rig, *names):
    choose(rig, "party", "N", *[key for name in names for key in (*name, "ENTER")][:-1])


def second_player_finds_one(rig):
    """A word that is worth 2 points."""
    word = next(word for word in hidden_words(rig) if len(word) == 5)
    rig.press("PAUSE", "S")
    end_lists(rig, 1)
    rig.press(*word, "BREAK")
    assert rig.view().screen == "Result"


def test_a_double_done_ends_one_list(tmp_path):
    rig = start(tmp_path)
    choose(rig, "party")
    rig.run(300_000)
    for shown in ("Player 1: type", "Player 2: type", "0 of"):  # the first comes too late to pause
        rig.press("BREAK", "BREAK")
        assert shown in rig.view()
        rig.run(1600)


def test_the_running_total_outlasts_the_power_and_the_menu_but_not_the_evening(tmp_path):
    rig = start(tmp_path)
    seat(rig, "MUM", "ZOE")
    second_player_finds_one(rig)
    rig.press("Y")
    rig = start(tmp_path)
    rig.press("ENTER")
    second_player_finds_one(rig)
    assert "4 in all" in rig.view()

    rig = start(tmp_path)
    rig.press("DOWN")
    assert "So far, MUM: 0, ZOE: 4" in rig.view()
    rig.press("ENTER", "2", "1")  # they change seats
    assert top(rig).game.totals == [4, 0]
    rig.press("PAUSE", "D", "Y")
    seat(rig, "MUM", "DAD")
    assert top(rig).game.totals == [0, 0]
    rig.press("PAUSE", "D", "Y")

    rig = start(tmp_path, hour=9)
    rig.press("DOWN")
    assert "So far" not in rig.view()
    records = {(p.name, p.wins, p.games) for p in Roster(rig.app.storage).profiles}
    assert records == {("MUM", 0, 2), ("ZOE", 2, 2), ("DAD", 0, 0)}


def test_numbered_players_keep_their_total_until_it_is_reset(tmp_path):
    rig = start(tmp_path)
    choose(rig, "party")
    second_player_finds_one(rig)
    rig.run(1600)
    rig.press("BREAK", "DOWN", "ENTER")
    assert top(rig).game.totals == [0, 2]
    rig.press("PAUSE", "D", "Y", "DOWN", "R", "Y", "ENTER")
    assert top(rig).game.totals == [0, 0]


def test_results_and_the_report_go_under_the_players_names(tmp_path, pickpocket):
    rig = start(tmp_path)
    seat(rig, "MUM", "ZOE")
    second_player_finds_one(rig)
    rig.press("S", "BREAK")
    choose(rig, "best")
    assert "Party standings" in rig.view() and "1  ZOE ★ 1 2 won 1/1" in rig.view()
    rig.press("BREAK", "DOWN", "ENTER")
    assert "5x300-PARTY" in rig.view() and "1  ZOE" in rig.view() and "2  MUM" in rig.view()
    rig.press("BREAK", "DOWN", "ENTER")
    assert "1  MUM, ZOE  5x300" in rig.view() and "PLAYER" not in rig.view()

    assert "1  ZOE      won 1 of 1 round, 2 points" in pickpocket("scores", "--data", tmp_path).out
    rows = csv.DictReader(pickpocket("scores", "--csv", "--data", tmp_path).out.splitlines())
    assert [(row["category"], row["name"], row["points"]) for row in rows] == [
        ("5x300-PARTY", "ZOE", "2"),
        ("5x300-PARTY", "MUM", "0"),
    ]
    assert pickpocket("report", "--data", tmp_path).out.startswith("Lattice 5x300, MUM & ZOE,")


def test_a_child_has_a_handicap_which_is_remembered(tmp_path, pickpocket):
    rig = start(tmp_path)
    seat(rig, "MUM", [*"ZOE", "RIGHT", "RIGHT"])
    second_player_finds_one(rig)
    assert "4 ★" in rig.view() and "+2 a word" in rig.view()
    rig.press("S", "BREAK", "DOWN", "ENTER", "1", "1")
    assert top(rig).game.bonus == [0, 2]
    assert "ZOE: 4 points, with +2 a word" in pickpocket("report", "--data", tmp_path).out


@pytest.mark.parametrize("size", SIZES)
def test_names_that_begin_alike_are_told_apart(tmp_path, size):
    rig = start(tmp_path, size=size)
    seat(rig, "ALEX", "ALEXANDR")
    rig.press("PAUSE", "S")
    for name in ("ALEX", "ALEXANDR"):
        assert name in [text.text for text in rig.view().texts]
        end_lists(rig, 1)


def test_a_list_that_is_being_typed_is_saved_in_a_lull_and_only_once(tmp_path):
    rig = Rig(tmp_path)
    open_lattice(rig)
    choose(rig, "party")
    words = list(hidden_words(rig))[:3]
    rig.press("BREAK", "S")
    enter(rig, *words)
    rig.run(16_000)
    save = tmp_path / "lattice-game-en.sav"
    kept = save.read_bytes()
    save.unlink()
    rig.run(40_000)
    assert not save.exists()
    save.write_bytes(kept)
    rig = Rig(tmp_path)
    open_lattice(rig)
    rig.press("ENTER")
    assert [word for word, _ in top(rig).game.lists[0].items()] == words


@pytest.mark.parametrize("size", SIZES)
def test_a_menu_s_descenders_and_a_name_s_tilde_have_room(tmp_path, size):
    rig = start(tmp_path, size=size, words="de")
    last = [text for text in rig.view().texts if "Uhr" in text.text][-1]
    assert last.rect.y + last.rect.height + 2 <= last.area.y + last.area.height
    rig.press("DOWN", "N", *"IÑIGO", "ENTER", "A", "ENTER", "BREAK", "END")
    end_lists(rig, 2)
    name = next(text for text in rig.view().texts if text.text == "IÑIGO")
    assert rig.view().screen == "Result" and name.rect.y - 3 >= name.area.y
