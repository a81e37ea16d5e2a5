"""The main menu offers a game that waits, and one that has crashed twice waits no longer."""

import pytest

from device.bare import run_bare
from pickpocket import boot
from support.harness import DICTIONARIES, SIZES, Rig, lexicon, module_of, top
from support.lattice_play import choose, open_lattice
from support.snaffle_play import draw, set_up

OPENING = {"snaffle": ("ENTER", "ENTER"), "lattice": ("ENTER", "DOWN", "ENTER")}


def begin(rig, game):
    """From the welcome screen."""
    if game == "snaffle":
        set_up(rig)
        draw(rig, 3)
    else:
        open_lattice(rig)
        choose(rig, "play")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("words", DICTIONARIES)
def test_a_game_in_another_dictionary_is_offered(tmp_path, size, words):
    begin(Rig(tmp_path, size, words=words), "lattice")
    rig = Rig(tmp_path, size)
    rig.press("RIGHT", "ENTER")
    assert top(rig).names == ("snaffle", "lattice", "settings", "about")
    name = module_of(rig, "pickpocket.ui.texts").language_name(words)
    assert rig.app.say("waiting_game", "Lattice", name) in rig.view()
    rig.press("G")
    assert rig.view().screen == "Paused" and rig.app.settings["words"] == words


def test_of_several_one_is_chosen_and_with_none_nothing_is_offered(tmp_path):
    rig = Rig(tmp_path)
    rig.press("ENTER", "G")
    assert rig.view().screen == "MainMenu" and "waiting" not in rig.view()
    begin(Rig(tmp_path), "lattice")
    begin(Rig(tmp_path, words="fr"), "snaffle")
    rig = Rig(tmp_path)
    rig.press("LEFT", "ENTER")
    assert "Lattice waiting" in rig.view() and "Snaffle waiting" not in rig.view()
    assert "2 games are waiting" in rig.view()
    rig.press("G", "ENTER")
    assert (rig.app.package, rig.app.settings["words"]) == ("snaffle", "fr")
    only_english = Rig(tmp_path, dictionaries={"en": DICTIONARIES["en"]})
    only_english.press("ENTER")
    assert "Lattice is waiting (English)" in only_english.view()


def crash(rig, error=MemoryError):
    def fail():
        raise error

    rig.app.screens.soon(fail)
    boot.step(rig.app)
    rig.run(2500)
    assert not rig.view().faults()


@pytest.mark.parametrize("cut", [False, True])
@pytest.mark.parametrize("game", OPENING)
def test_the_second_crash_sets_a_game_aside(tmp_path, game, cut):
    begin(rig := Rig(tmp_path, "240x135"), game)
    crash(rig)
    assert "Something went wrong (MemoryError)" in rig.view()
    if cut:
        (rig := Rig(tmp_path, "240x135")).press(*OPENING[game])
    else:
        rig.press("ENTER", "ENTER")
    assert rig.view().screen == "Paused"
    saved = (tmp_path / f"{game}-game-en.sav").read_bytes()
    crash(rig, ValueError)
    assert f"twice, so it was put aside as {game}-game-en.bad1" in rig.view()
    assert (tmp_path / f"{game}-game-en.bad1").read_bytes() == saved
    rig.press("ENTER")
    assert rig.view().screen == "MainMenu" and "waiting" not in rig.view()

    begin(rig := Rig(tmp_path), game)
    crash(rig)
    assert "Something went wrong" in rig.view()


@pytest.mark.parametrize("words", ["en", "fr"])
def test_crashes_in_a_link_s_game_set_that_aside_and_not_the_player_s_own(tmp_path, words):
    begin(Rig(tmp_path), "lattice")
    own = (tmp_path / "lattice-game-en.sav").read_bytes()
    for _ in range(2):
        rig = Rig(tmp_path)
        rig.app.start_game("lattice", lexicon(words), f"CAXTKFSK&words={words}")
        rig.run(2000)
        rig.app.rest()
        crash(rig)
    assert f"put aside as lattice-game-{words}+.bad1" in rig.view()
    assert (tmp_path / "lattice-game-en.sav").read_bytes() == own
    rig.press("ENTER", "G")
    crash(rig)
    assert "Something went wrong" in rig.view()
    assert rig.app.settings["crashed"] == ["lattice-game-en"]


def test_a_crash_is_not_held_against_the_rematch_or_another_game(tmp_path):
    for game in OPENING:
        begin(rig := Rig(tmp_path), game)
        crash(rig)
        assert "Something went wrong" in rig.view()
    (rig := Rig(tmp_path)).press(*OPENING["snaffle"], "END", "Y")
    rig.run(2000)
    rig.press("Y", "ENTER", "A")
    assert top(rig).game.drawn == 1
    crash(rig)
    assert "Something went wrong" in rig.view()


FILLING_THE_HEAP = """
from pickpocket import boot

def fill():
    app.screens.front.hoard = None
    while True:
        app.screens.front.hoard = [app.screens.front.hoard]

press("ENTER DOWN ENTER ENTER", "Play")
for _ in range(2):
    app.screens.soon(fill)
    boot.step(app)
    wait(3000)
    print(app.screens.front.text)
    press("ENTER ENTER")
print(screen())
"""


def test_a_heap_that_is_full_to_its_last_block_is_got_over(pico_heap, tmp_path):
    first, second, last = run_bare(pico_heap, FILLING_THE_HEAP, tmp_path).splitlines()
    assert "MemoryError" in first and "twice" in second and last == "LatticeMenu"
