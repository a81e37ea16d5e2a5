"""A game is always filed: whatever its length, under its own evening, and to the right players."""

import csv
from datetime import datetime

import pytest

from device.bare import run_bare
from pickpocket.drivers.folder import Folder
from pickpocket.snaffle import SAVES
from pickpocket.snaffle.rules import MOST_LOGGED, Game
from pickpocket.snaffle.saving import SavedGame
from pickpocket.system.storage import Storage
from support.harness import SIZES, Rig, top
from support.snaffle_play import claim, draw, set_up

FRIDAY, SUNDAY = datetime(2026, 12, 25, 20), datetime(2026, 12, 27, 20)


def save_a_game(folder, miss, size):
    game = Game(["WW", "MM", "WM", "MW"], "CAT" + "E" * 102)
    vars(game.rules).update(quick=False, rearrange=True, join=True, limit=3600, hints=True)
    for player in game.players:
        player.bonus, player.head, player.safe = 3, 3, 9
    for _ in range(4):
        game.draw()
    while game.size < size:
        game.forfeit(1, miss)
    SavedGame(Storage(Folder(str(folder))), "en").save(game)


@pytest.mark.parametrize("miss", ["", "Ñ" * 40])
def test_a_full_record_ends_the_game_and_fits_its_saves(tmp_path, miss):
    save_a_game(tmp_path, miss, MOST_LOGGED - 90)
    rig = Rig(tmp_path, "240x135")
    rig.press("ENTER", "ENTER", "ENTER")
    while rig.view().screen == "Table":
        claim(rig, 0, "W" * 40)
    for _ in range(2):
        assert "The record is full" in rig.view()
        for name, most, _ in SAVES:
            assert rig.app.storage.size(name.format("en")) <= most, name
        rig = Rig(tmp_path, "240x135")
        rig.press("ENTER", "ENTER")
    rig.press("UNDO")
    claim(rig, 0, "W" * 40)
    rig.press("R")
    assert "CAT" in rig.view() or "ACT" in rig.view()
    rig.press("LEFT", "UP", "DOWN", "BREAK", "N")
    assert MOST_LOGGED < rig.app.storage.size("snaffle-last") <= SAVES[4][1]


THE_LONGEST_GAME = """
press("ENTER ENTER ENTER", "Table")
while screen() == "Table":
    press("1 ENTER")
press("UNDO 1 ENTER R", "MissedPlays")
press("LEFT UP DOWN BREAK N", "MainMenu")
print(app.storage.size("snaffle-last"))
"""


def test_the_longest_game_is_resumed_ended_and_reviewed_in_a_pico_s_heap(pico_heap, tmp_path):
    save_a_game(tmp_path, "", MOST_LOGGED - 9)
    assert int(run_bare(pico_heap, THE_LONGEST_GAME, tmp_path)) > MOST_LOGGED


def test_a_longer_game_from_before_the_limit_opens_whole(tmp_path):
    save_a_game(tmp_path, "", 2 * MOST_LOGGED)
    rig = Rig(tmp_path)
    rig.press("ENTER", "ENTER")
    assert rig.view().screen == "Winner" and top(rig).game.players[1].penalties == 2399


def win(rig):
    set_up(rig, 2, "CATQ")
    draw(rig, 3)
    claim(rig, 0, "CAT", "Y")
    rig.press("END", "Y")


@pytest.mark.parametrize("played_since", [False, True])
def test_a_game_left_at_the_winner_belongs_to_the_evening_on_which_it_ended(tmp_path, played_since):
    win(Rig(tmp_path, date=FRIDAY))
    if played_since:
        rig = Rig(tmp_path, date=SUNDAY, words="fr")
        win(rig)
        rig.press("N")
        rig.app.storage.delete("settings")
    rig = Rig(tmp_path, date=SUNDAY)
    rig.press("ENTER", "ENTER", "T")
    assert "This evening" in rig.view() and ("AB 1 1 1" in rig.view()) == played_since
    assert played_since or "AB" not in rig.view()
    rig.press("RIGHT")
    assert ("AB 2 2 2" if played_since else "AB 1 1 1") in rig.view()


def play_as(rig, *seats):
    rig.press("ENTER", "ENTER", "ENTER", *seats, "ENTER", "SPACE", "END", "Y", "T", "RIGHT")


@pytest.mark.parametrize("old", [False, True])
def test_a_person_called_pc_is_not_the_computer(tmp_path, pickpocket, old):
    rig = Rig(tmp_path, "240x135")
    if old:
        rows = [["A", 1, 1, 0], ["PC", 1, 1, 0]]
        rig.app.storage.save("snaffle-standings", {"hour": 0, "evening": rows, "ever": rows})
    else:
        play_as(rig, "A", "ENTER", "RIGHT", "ENTER")
    for games in (1, 2):
        rig = Rig(tmp_path, "240x135")
        play_as(rig, "P", "C", "ENTER", "B", "ENTER")
        assert "PC (computer) 1 1 0" in rig.view() and f"PC {games} {games} 0" in rig.view()
    rig = Rig(tmp_path)
    play_as(rig, "A", "ENTER", "RIGHT", "ENTER")
    assert "QL (computer) 1 1 0" in rig.view()
    assert next(row for row in rig.app.storage.load("players") if row[0] == "PC")[3:5] == [2, 2]
    assert (
        "PC (computer)  1 win in 1 game, 0 points" in pickpocket("scores", "--data", tmp_path).out
    )


def test_a_person_s_old_row_stays_theirs(tmp_path):
    rig = Rig(tmp_path)
    rig.app.storage.save("players", [["PC", 0, 0, 3, 2, 35]])
    rig.app.storage.save("snaffle-standings", {"hour": 0, "evening": [], "ever": [["PC", 2, 3, 9]]})
    play_as(rig, "P", "C", "ENTER", "B", "ENTER")
    assert "PC 3 4 9" in rig.view() and "computer" not in rig.view()


def test_scores_exports_the_standings(tmp_path, pickpocket):
    rig = Rig(tmp_path, date=FRIDAY)
    win(rig)
    rig.press("N")
    out = pickpocket("scores", "--data", tmp_path).out
    assert out.startswith("Snaffle: the last evening (2026-12-25)\n  1  AB ")
    assert "Snaffle: all time\n  1  AB             1 win in 1 game, 1 point\n" in out
    rows = list(csv.DictReader(pickpocket("scores", "--data", tmp_path, "--csv").out.splitlines()))
    assert {key: value for key, value in rows[0].items() if value} == {
        "table": "evening", "category": "snaffle", "name": "AB", "points": "1",
        "date": "2026-12-25", "wins": "1", "games": "1",
    }  # fmt: skip
    assert [row["table"] for row in rows] == ["evening", "evening", "ever", "ever"]
    (tmp_path / "snaffle-standings.sav").write_text("torn")
    status, _, err = pickpocket("scores", "--data", tmp_path)
    assert status == 1 and "snaffle-standings.sav: the file is damaged" in err


@pytest.mark.parametrize("size", SIZES)
def test_the_briefing_tells_of_a_child_s_handicap(tmp_path, size):
    rig = Rig(tmp_path, size)
    rig.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "B", "LEFT", "LEFT", "ENTER")
    assert "B picks with +2 s, +2 a word" in rig.view()


@pytest.mark.parametrize("rests", [False, True])
def test_the_review_or_a_sleep_files_a_game_once(tmp_path, rests):
    rig = Rig(tmp_path)
    win(rig)
    rig.app.rest() if rests else rig.press("R")
    storage = rig.app.storage
    assert storage.size("snaffle-last") and not storage.size("snaffle-game-en")
    rig.press(*[] if rests else ["BREAK"], "UNDO", "T")
    assert "AB 1 1 1" in rig.view()
