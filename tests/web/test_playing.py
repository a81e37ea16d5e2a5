"""Both games to their ends, by keyboard and by touch, beside CPython and shape for shape."""

import pytest
from browsing import Mirror

from support.harness import top
from support.lattice_play import choose, hidden_words, open_lattice
from support.snaffle_play import claim, draw, makeable, play_whole_game, set_up

WAYS = [("laptop", False), ("phone", True), ("phone on its side", True)]


@pytest.mark.parametrize(("size", "touch"), WAYS)
def test_snaffle(open_tab, tmp_path, size, touch):
    mirror = Mirror(open_tab(size, touch), tmp_path)
    mirror.compare()
    game = set_up(mirror, 4 if touch else 2)
    mirror.compare()
    mirror.by_finger = touch
    if not touch:
        play_whole_game(mirror, game, 1)
    else:
        for seat in (0, 3):
            while not (words := makeable(game.pool)):
                draw(mirror, 1)
            claim(mirror, seat, words[0], "Y")
            mirror.compare()
        mirror.by_finger = False  # taps are slow, and have been tried
        draw(mirror, game.left() if size == "phone" else 0)
        mirror.by_finger = True
        mirror.compare()
        mirror.press("BREAK", "END", "Y")
    mirror.run(4000)
    mirror.compare()
    assert mirror.tab.screen() == "Winner" and any(player.words for player in game.players)
    mirror.press("N")
    with mirror.app.storage.files.open("snaffle-last.sav") as record:
        assert mirror.tab.stored()["/saves/snaffle-last.sav"] == record.read()


@pytest.mark.parametrize(("size", "touch"), WAYS)
def test_lattice(open_tab, tmp_path, size, touch):
    mirror = Mirror(open_tab(size, touch), tmp_path)
    open_lattice(mirror)
    mirror.compare()
    mirror.press("ENTER")
    mirror.compare()
    typed, *traced = sorted(hidden_words(mirror), key=lambda word: (-len(word), word))[:4]
    mirror.press(*typed, "ENTER")
    for word in traced:
        mirror.trace(word)
        assert f"{word} +" in mirror.tab.text()
    mirror.compare()
    mirror.leap(300_000)
    mirror.run(4000)
    mirror.compare()
    assert mirror.tab.screen() == "Result"
    mirror.press("ENTER")
    mirror.compare()


def test_every_look_has_cpythons_shapes(open_tab, tmp_path):
    mirror = Mirror(open_tab(), tmp_path)
    open_lattice(mirror)
    choose(mirror, "look")
    for _ in top(mirror).names:
        mirror.press("RIGHT", "DOWN")
        mirror.compare()
