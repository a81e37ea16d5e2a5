"""Who is remembered, and in which colour."""

from pickpocket.system.roster import Profile, Roster
from support.harness import Rig, top
from support.lattice_play import open_lattice


def remembered(rig):
    return {each.name: each.colour for each in Roster(rig.app.storage).profiles}


def two_who_like_one_colour(tmp_path):
    rig = Rig(tmp_path)
    Roster(rig.app.storage).seat([Profile("ANN", 3), Profile("BOB", 3)])
    return rig


def test_a_clash_of_colours_lasts_for_one_party(tmp_path):
    open_lattice(rig := two_who_like_one_colour(tmp_path))
    rig.press("DOWN", "N", "1", "1")
    assert list(top(rig).game.colours) == [3, 4] and remembered(rig) == {"ANN": 3, "BOB": 3}


def test_and_for_one_game_of_snaffle(tmp_path):
    rig = two_who_like_one_colour(tmp_path)
    rig.press("ENTER", "ENTER", "ENTER", "1", "1", "ENTER", "A")
    assert [player.colour for player in top(rig).game.players] == [3, 4]
    rig.press("END", "Y", "N")
    assert remembered(rig) == {"ANN": 3, "BOB": 3}


def test_a_colour_that_is_chosen_is_remembered(tmp_path):
    open_lattice(rig := two_who_like_one_colour(tmp_path))
    rig.press("DOWN", "N", "1", *"BOB", "DOWN", "ENTER")
    assert remembered(rig) == {"ANN": 3, "BOB": 5}
