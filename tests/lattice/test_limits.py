"""Lattice's numbers, each tried on both sides of its limit."""

import random
from dataclasses import replace
from string import ascii_uppercase

import pytest

from device.bare import capped_bare, run_bare
from pickpocket.drivers.folder import Folder
from pickpocket.lattice import MOST_BEST, MOST_CATEGORIES, MOST_IN_A_DAY
from pickpocket.lattice.rules import MOST_LETTERS, SURE_LETTERS, Round, Words, percent
from pickpocket.lattice.saving import MOST_REPORTS
from pickpocket.lexicon.library import EDITION
from pickpocket.system.storage import Storage
from support.harness import lexicon
from support.lattice_play import saved_round, words_in


@pytest.mark.parametrize(
    ("found", "total", "shown"),
    [
        (2, 3, "66.6%"),
        (9999, 10_000, "99.9%"),
        (1, 1001, "0%"),
        (1, 2, "50%"),
        (7, 7, "100%"),
        (0, 0, "0%"),
    ],
)
def test_a_percentage_is_rounded_down(found, total, shown):
    assert percent(found, total) == shown


def round_of(letters, lists, qu=False):
    fields = {"letters": letters, "size": 3, "qu": qu, "code": "", "built": True, "words": "en"}
    fields |= {"name": "A", "seconds": 0, "shortest": 4, "ms": 0, "helped": False, "turn": 0}
    return Round(fields | {"lists": lists}, lexicon())


def test_two_players_are_a_party_whose_words_count_once():
    game = round_of("STREAEDLP", [[" 3LEAP 3DEAL "], [" 3LEAP 3STEAL "]])
    assert game.party and [word for word, _ in game.found().items()] == ["LEAP", "DEAL", "STEAL"]


def test_a_word_is_told_from_the_end_of_a_longer_one():
    assert "LEAT" not in Words([" 1PLEAT "]) and "LEAT" in Words([" 1PLEAT 1CLEAT 1LEAT "])


def test_a_qu_tile_ends_no_word_with_its_q_alone():
    game = round_of("QITARXXXX", [[]], qu=True)
    assert (game.submit("QUIT"), game.submit("RIAQ")) == ("", "off_board")


def fill_the_saves(storage):
    """Each at its limit, but for room for one more table of best scores."""
    names = [8 * letter for letter in ascii_uppercase]
    scores = "".join(f"\t{name}\t1600\t12000\t9999\t2026-12-25" for name in names[:MOST_BEST])
    tables = [f"D10x{1000 + n}-3-QU@en{scores}\n" for n in range(MOST_CATEGORIES - 1)]
    storage.save_text("lattice-best", lambda: tables)
    rows = [[f"D10x{n}-3-QU@en", names[0], 1, 9, 9, "", False] for n in range(MOST_IN_A_DAY)]
    for day in ("tonight", *(f"2026-12-2{n}" for n in range(5))):
        storage.save("day-" + day, rows)
    storage.save("lattice-seen", list(range(1 << 23, (1 << 23) + 50)))
    storage.save("players", [[name, 0, 1, 999, 999, 50] for name in names[:12]])
    ever = [[name, 999, 999, 99999] for name in names[:12]]
    storage.save("lattice-party", {"hour": 0, "names": [], "totals": [], "ever": ever})
    return names


def save_the_longest_game(folder, players, room):
    """On a 10x10 lattice, the last player has typed in all the words that fit."""
    storage = Storage(Folder(str(folder)))
    names = fill_the_saves(storage)
    chance = random.Random(1)
    letters = "RSCLSGEDOBDEIAEMARUTGNTRPOLESHIAESOTINACLMIDCERTES"
    letters += "PERSHALOPDLATGINEWARSINEBOTSILTERSUCKAMEODAVERNPST"
    fields = saved_round(letters, 10, players) | {"ms": 200_000, "shortest": 3, "edition": EDITION}
    if players > 1:
        fields |= {"turn": players, "names": names[:players]}
    game = Round(fields, lexicon())
    game.room = room
    hidden = sorted(words_in(game))
    lists = [chance.sample(hidden, min(len(hidden), 2400 // players)) for _ in range(players)]
    refusals = {
        game.submit(word, player)
        for words in zip(*lists, strict=True)
        for player, word in enumerate(words)
    }
    assert refusals == {"", "no_room"} and sum(words.count for words in game.lists) > 400
    storage.save("lattice-game-en", game.saved())
    for number in range(MOST_REPORTS - 3):
        scored = {"hidden": len(hidden), "complete": True, "cut": 0, "date": ""}
        storage.save(f"report-{number + 1}", game.saved() | scored)
    return storage


FROM_THE_PAUSE_TO_THE_SAVED_REPORT = """
press("ENTER DOWN ENTER", "Paused")
press("ENTER DOWN PAUSE S", "Result")
if app.screens.front.game.party:
    press("P RIGHT RIGHT LEFT", "PartyLists")
    press("BREAK")
press("ENTER RIGHT UP L ENTER S", "Report")
press("BREAK BREAK UP ENTER ENTER", "Result")
press("ENTER RIGHT BREAK BREAK UP UP ENTER RIGHT LEFT LEFT", "DayScores")
press("BREAK UP ENTER RIGHT R Y LEFT", "BestScores")
"""


def pico_w(mp32):
    return capped_bare("pico-w-ili9341", mp32), "320x240"


def cardputer(mp32):
    return capped_bare("cardputer", mp32), "240x135"


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize("board", [pico_w, cardputer])
def test_the_longest_game_is_finished_filed_read_and_saved(mp32, tmp_path, board, players):
    storage = save_the_longest_game(tmp_path, players, MOST_LETTERS)
    lists = storage.load("lattice-game-en")["lists"]
    micropython, size = board(mp32)
    run_bare(micropython, FROM_THE_PAUSE_TO_THE_SAVED_REPORT, tmp_path, size)
    assert not storage.names("lattice-game") and storage.load("report-4")["lists"] == lists
    assert not storage.names("lattice-shelf")
    filed = [row[0] for row in storage.load("day-tonight")[-players:]]
    assert filed == ["D10x300-3" + "-PARTY" * (players > 1) + "@en"] * players
    assert (b"D10x300-3@en" in (tmp_path / "lattice-best.sav").read_bytes()) == (players == 1)


def test_a_board_takes_fewer_words_only_when_its_heap_runs_short(mp32, tmp_path):
    script = """
press("ENTER DOWN ENTER ENTER", "Play")
game = app.screens.front.game
for _ in range(2):
    count = game.lists[0].count
    press(WORDS.pop() + " ENTER")
    print(game.lists[0].count - count)
    gc.collect()
    ballast = [bytes(200) for _ in range((gc.mem_free() - 14_000) // 230)]
"""
    storage = save_the_longest_game(tmp_path, 1, 2 * SURE_LETTERS)
    game = Round(storage.load("lattice-game-en"), lexicon())
    words = [" ".join(word) for word in words_in(game) if word not in game.lists[0]][:2]
    micropython, size = cardputer(mp32)
    roomier = replace(micropython, heap=micropython.heap + 20_000)
    assert run_bare(roomier, f"WORDS = {words}" + script, tmp_path, size).split() == ["1", "0"]


def test_shelved_words_give_the_same_report(mp32, tmp_path):
    script = """
press("ENTER DOWN ENTER S", "Result")
print(app.screens.front.scores, app.screens.front.lines())
press("P RIGHT")
print(app.screens.front._lines)
for keys in ("BREAK ENTER ENTER", "RIGHT", "L UP"):
    press(keys, "Report")
    print(app.screens.front.page)
print(len(app.storage.names("lattice-shelf")))
"""
    printed = []
    for heap in (mp32, cardputer(mp32)[0]):
        save_the_longest_game(tmp_path, 4, 2 * SURE_LETTERS)
        printed.append(run_bare(heap, script, tmp_path).splitlines())
    assert printed[0][:-1] == printed[1][:-1] and [each[-1] for each in printed] == ["0", "1"]
