"""Lattice's numbers, each tried on both sides of its limit."""

import pytest

from pickpocket.lattice.rules import Round, Words, percent
from support.harness import lexicon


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
