"""Both games to their ends, by keyboard and by touch, beside CPython and pixel for pixel."""

import pytest
from browsing import Twin

from support.harness import top
from support.lattice_play import choose, hidden_words, open_lattice
from support.snaffle_play import claim, draw, makeable, play_whole_game, set_up

WAYS = [("laptop", False), ("laptop", True), ("phone", False), ("phone", True)]


def trace(twin, word):
    """With a finger or the mouse, in straight strokes between the tiles' middles."""
    tab, path = twin.tab, top(twin).game.grid.find_path(word)
    twin.run(600)
    places = [tab.middle(f'#targets [data-codes="TILE{tile}"]') for tile in path]
    if tab.touch:
        fingers = tab.page.context.new_cdp_session(tab.page)
        kinds = ["touchStart"] + ["touchMove"] * (len(places) - 1)
        for kind, (x, y) in zip(kinds, places, strict=True):
            fingers.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        tab.page.mouse.move(*places[0])
        tab.page.mouse.down()
        for place in places[1:]:
            tab.page.mouse.move(*place)
        tab.page.mouse.up()
    for code in [*(f"TILE{tile}" for tile in path), "ENTER"]:
        twin.app.tap(code)
    twin.run(600)


@pytest.mark.parametrize(("size", "touch"), WAYS)
def test_snaffle(open_tab, tmp_path, size, touch):
    twin = Twin(open_tab(size, touch), tmp_path)
    twin.compare()
    game = set_up(twin, 4 if touch else 2)
    twin.compare()
    if touch == (size == "phone"):
        play_whole_game(twin, game, 1)
    else:
        for seat in (0, 1):
            while not (words := makeable(game.pool)):
                draw(twin, 1)
            claim(twin, seat, words[0], "Y")
            twin.compare()
        twin.press("END", "Y")
    twin.run(4000)
    twin.compare()
    assert twin.tab.screen() == "Winner" and any(player.words for player in game.players)
    twin.press("N")
    with twin.app.storage.files.open("snaffle-last.sav") as record:
        assert twin.tab.stored()["/saves/snaffle-last.sav"] == record.read()


@pytest.mark.parametrize(("size", "touch"), WAYS)
def test_lattice(open_tab, tmp_path, size, touch):
    twin = Twin(open_tab(size, touch), tmp_path)
    open_lattice(twin)
    twin.compare()
    twin.press("ENTER")
    twin.compare()
    typed, *traced = sorted(hidden_words(twin), key=lambda word: (-len(word), word))[:4]
    twin.press(*typed, "ENTER")
    for word in traced:
        trace(twin, word)
        assert f"{word} +" in twin.tab.text()
    twin.compare()
    twin.leap(300_000)
    twin.run(4000)
    twin.compare()
    assert twin.tab.screen() == "Result"
    twin.press("ENTER")
    twin.compare()


def test_every_look_has_cpythons_pixels(open_tab, tmp_path):
    twin = Twin(open_tab(), tmp_path)
    open_lattice(twin)
    choose(twin, "look")
    for _ in top(twin).names:
        twin.press("RIGHT", "DOWN")
        twin.compare()
