"""A friend's link leaves the player's own game, dictionary and menus alone."""

import pytest

from support.harness import Rig, lexicon, top
from support.lattice_play import build, open_lattice

CODE = "CAXTKFSK"
OWN = "lattice-game-en.sav"


def follow(folder, link, words="en"):
    rig = Rig(folder)
    rig.app.start_game("lattice", lexicon(words), f"{link}&words={words}")
    rig.run(2000)
    return rig


@pytest.fixture
def waiting(tmp_path):
    """The save of a game that waits."""
    open_lattice(rig := Rig(tmp_path))
    build(rig, "STREAEDLP", 3)
    rig.press(*"DEALER", "ENTER", "BREAK")
    return (tmp_path / OWN).read_bytes()


@pytest.mark.parametrize(
    ("keys", "screen"),
    [("BREAK", "MainMenu"), ("S BREAK", "MainMenu"), ("D Y", "MainMenu"), ("S Y", "Paused")],
)
def test_a_waiting_game_outlasts_a_link(tmp_path, waiting, keys, screen):
    rig = follow(tmp_path, CODE)
    assert rig.view().screen == "Play" and top(rig).game.code == CODE
    rig.press("BREAK", *keys.split())
    assert rig.view().screen == screen and (tmp_path / OWN).read_bytes() == waiting
    assert (tmp_path / "lattice-game-en+.sav").exists() == (keys == "BREAK")
    rig.press("ENTER" if screen == "Paused" else "G", *["ENTER"] * (screen != "Paused"))
    assert top(rig).game.grid.letters == "STREAEDLP"


def test_a_bad_code_asks_nothing(tmp_path, waiting):
    rig = follow(tmp_path, "NONSENSE")
    assert "no code" in rig.view()
    rig.press("ENTER")
    assert rig.view().screen == "MainMenu" and (tmp_path / OWN).read_bytes() == waiting


@pytest.mark.parametrize("words", ["en", "fr"])
def test_a_link_goes_on_with_its_own_game(tmp_path, words):
    follow(tmp_path, CODE, words).press("HINT", "BREAK")
    rig = follow(tmp_path, CODE, words)
    assert rig.view().screen == "Paused"
    rig.press("ENTER")
    assert top(rig).game.helped and top(rig).game.dictionary == words


def test_another_dictionary_changes_no_setting_and_leaves_no_game_waiting(tmp_path):
    rig = follow(tmp_path, CODE, "fr")
    rig.press("BREAK", "BREAK", "G")
    assert rig.view().screen == "MainMenu" and rig.app.say.language == "en"
    assert rig.app.settings["words"] == "en" and not (tmp_path / "settings.sav").exists()
