"""A page changes the canvas's shape at any moment, and nothing is lost."""

from support.harness import Rig, top
from support.lattice_play import build, choose, open_lattice
from support.pointing import Finger, reshape, shaping
from support.snaffle_play import draw, set_up


def test_keys_are_wanted_only_while_something_can_be_typed(tmp_path):
    rig = Rig(tmp_path)
    reshape(rig, 400, 240, 27)
    typing = Finger(rig).pointer.typing
    set_up(rig, letters="CATSQQ")
    draw(rig, 3)
    assert typing() == ""
    rig.press("1")
    rig.run(500)
    assert typing() == "letters"
    rig.press(*"CAT", "ENTER")
    assert typing() == ""
    rig.press("Y", "BREAK", "BREAK", "DOWN", "ENTER")
    choose(rig, "code")
    assert typing() == "code"
    rig.press("BREAK", *["UP"] * 4)
    build(rig, "STREAEDLP", 3)
    assert typing() == ""
    reshape(rig, 400, 240, 0)
    assert typing() == "letters"


def test_a_returning_player_lands_on_the_waiting_game_or_the_menu(tmp_path):
    rig = Rig(tmp_path)
    shaping(rig).welcome_back(rig.app)
    rig.run(0)
    assert rig.view().screen == "MainMenu"
    rig.press("BREAK")
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    rig = Rig(tmp_path)
    shaping(rig).welcome_back(rig.app)
    rig.run(0)
    rig.press("ENTER")
    assert top(rig).game.grid.letters == "STREAEDLP"


def test_a_clock_that_cannot_be_set_has_no_row(tmp_path):
    rig = Rig(tmp_path)
    rig.app.clock.settable = False
    rig.press("ENTER", "DOWN", "DOWN", "ENTER")
    assert "Sound" in rig.view() and "Date" not in rig.view() and "Self-test" not in rig.view()
