"""Lattice's numbers, each tried on both sides of its limit."""

import random

import pytest

from pickpocket.drivers.folder import Folder
from pickpocket.lattice.rules import Round, Words, percent
from pickpocket.system.storage import Storage
from support.harness import lexicon
from support.lattice_play import open_lattice, saved_round, words_in
from support.lockstep import Recorder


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


def save_a_party(each, *folders):
    """On a 10x10 lattice, the last of four players has typed in `each` words, or all that fit."""
    chance = random.Random(1)
    letters = "".join(chance.choices("AAEEEIIOUBCDGLMNPRRSSTT", k=100))
    game = Round(saved_round(letters, 10, 4) | {"turn": 4, "ms": 300_000}, lexicon())
    hidden = sorted(words_in(game))
    lists = [chance.sample(hidden, each) for _ in range(4)]
    refusals = {
        game.submit(word, player)
        for words in zip(*lists, strict=True)
        for player, word in enumerate(words)
    }
    for folder in folders:
        Storage(Folder(str(folder))).save("lattice-game-en", game.saved())
    return refusals - {""}


@pytest.mark.parametrize(("each", "refusals"), [(150, set()), (500, {"no_room"})])
def test_a_party_s_lists_can_be_read_and_saved(switch_on, pico_heap, tmp_path, each, refusals):
    assert save_a_party(each, tmp_path / "saves", tmp_path / "other") == refusals
    device = Recorder(switch_on())
    open_lattice(device)
    device.press("ENTER", "BREAK", "P")
    while "Player 2" not in device.view():
        assert device.view().screen == "PartyLists"
        device.look()
        device.press("RIGHT")
    for keys, shown in (("LEFT", "✗"), ("BREAK S", "Saved as report 1"), ("ENTER RIGHT", "+")):
        device.press(*keys.split())
        assert shown in device.view()
        device.look()
    assert device.view().screen == "Report"
    device.repeat_on(switch_on(data="other", micropython=pico_heap))
