"""Offensive words: never volunteered, and with Family on neither taken nor shown."""

import pytest

from pickpocket.drivers.folder import Folder
from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket.system.storage import Storage
from support.harness import Rig, lexicon, top
from support.lattice_play import build, end_lists, enter, open_lattice, saved_round

LETTERS, RUDE = "FUCSEKTAR", "FUCK"


def start(data, family):
    Storage(Folder(str(data))).save("settings", {"family": family})
    rig = Rig(data)
    open_lattice(rig)
    return rig


def whole_report(rig):
    rig.press("ENTER")
    words = []
    while not words or top(rig).index:
        words += [word for word, _ in top(rig).page]
        rig.press("ENTER")
    return words


@pytest.mark.parametrize(("rude", "other"), [(RUDE, "FUCE"), ("SHIT", "SHIX")])
def test_it_is_refused_just_as_an_unlisted_word_is(tmp_path, rude, other):
    views = []
    for word in (rude, other):
        rig = start(tmp_path / word, True)
        rig.press("RIGHT", "RIGHT")
        build(rig, LETTERS, 3)
        enter(rig, word)
        views.append(rig.view().lines())
        assert "✗✓✓" in rig.view() and word not in rig.view()
    assert views[0] == views[1]
    assert "Not on the board" in rig.view() or "Not in the dictionary" in rig.view()


def test_without_family_it_may_be_played_but_is_never_offered(tmp_path, pickpocket):
    rig = start(tmp_path, False)
    build(rig, LETTERS, 3)
    enter(rig, RUDE)
    assert RUDE + " +1" in rig.view()
    rig.press("BREAK", "S", "S")
    best = top(rig).share()[0] + str(rig.view())
    for words in (
        whole_report(rig) + best.split(),
        pickpocket("report", "--data", tmp_path).out.split(),
    ):
        assert [
            word
            for word in words
            if word.isalpha() and word.isupper() and lexicon().lookup(word) & OFFENSIVE
        ] == [RUDE]


@pytest.mark.parametrize("players", [1, 2])
def test_those_of_an_older_save_count_but_are_not_shown(tmp_path, pickpocket, players):
    fields = saved_round(LETTERS, 3, players) | {"turn": players - 1}
    fields["lists"][0] = [f" 1{RUDE} 3STAR "]
    Storage(Folder(str(tmp_path))).save("lattice-game-en", fields)
    rig = start(tmp_path, True)
    rig.press("ENTER")
    assert "STAR" in rig.view() and RUDE not in rig.view()
    if players > 1:
        end_lists(rig, 2)
        rig.press("P")
        assert "STAR" in rig.view() and RUDE not in rig.view()
    rig.press(*(["BREAK"] if players > 1 else ["BREAK", "S"]), "S")
    assert "2 of" in rig.view()
    words = whole_report(rig)
    assert "STAR" in words and RUDE not in words
    for form in ([], ["--html"]):
        exported = pickpocket("report", "--data", tmp_path, *form).out
        assert "STAR" in exported and RUDE not in exported
    start(tmp_path, False)
    assert RUDE in pickpocket("report", "--data", tmp_path).out
