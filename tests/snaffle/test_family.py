"""Offensive words: refused with the Family setting, and never volunteered without it."""

import json

import pytest

from pickpocket.lexicon.reader import OFFENSIVE
from support.harness import SIZES, Rig, lexicon, top
from support.snaffle_play import at_verdict, claim, draw, set_rule, set_up

RUDE = "FUCK"


@pytest.fixture
def rig(tmp_path):
    assert lexicon().lookup(RUDE) & OFFENSIVE
    return Rig(tmp_path)


@pytest.mark.parametrize("referee", [False, True])
@pytest.mark.parametrize(
    ("pool", "text"),
    [("KUFC", RUDE), ("XYZ", RUDE), ("KUFC", f"CAT+K={RUDE}"), ("KUFC", f"{RUDE}+S=CATS")],
)
def test_it_is_refused_with_no_vote_and_no_echo(rig, tmp_path, pool, text, referee):
    rig.app.settings["family"] = True
    if referee:
        set_rule(rig, "referee")
    game = set_up(rig, 2, "CAT" + pool + "QQ")
    draw(rig, 3 + len(pool))
    claim(rig, 1, "CAT", "Y")
    claim(rig, 0, text)
    assert "AB loses 1: Not in the dictionary" in rig.view() and game.pool == pool
    for key in ("END", "Y", "R", "RIGHT", "LEFT", "LEFT", "BREAK", "N"):
        assert RUDE not in rig.view()
        rig.press(key)
    assert "AB -" in (tmp_path / "snaffle-last.sav").read_text()
    assert not [path for path in tmp_path.iterdir() if RUDE in path.read_text()]


@pytest.mark.parametrize(("family", "kept"), [(True, ["ZORP"]), (False, [RUDE, "ZORP"])])
def test_it_stays_no_house_word(rig, family, kept):
    rig.app.settings["family"] = family
    rig.app.storage.save("snaffle-words-en", [RUDE, "ZORP"])
    set_up(rig)
    assert top(rig).lobby.house_words == rig.app.storage.load("snaffle-words-en") == kept


def test_without_the_setting_it_can_be_played_but_is_never_offered(rig):
    game = set_up(rig, 2, "KUFCQQ")
    draw(rig, 4)
    rig.press("HINT")
    assert "Nothing yet" in rig.view()
    rig.press("END", "Y", "R")
    assert "Nothing was missed" in rig.view()
    rig.press("ENTER")
    assert "Nothing was missed" in rig.view()
    rig.press("BREAK", "N", "BREAK")
    rig.app.storage.delete("players")
    game = set_up(rig, 2, "KUFCQQ")
    draw(rig, 4)
    claim(rig, 0, RUDE)
    assert at_verdict(rig) and not top(rig).lines[-1][0]
    rig.press("Y")
    assert game.players[0].words == [RUDE]


def test_replay_never_offers_one(pickpocket):
    record = "players A B\nletters KUFCD\ndraw 5\n"
    for options in ([], ["--json"]):
        out = pickpocket("replay", "-", "--plays", "--missed", *options, stdin=record).out
        assert "DUCK" in out and RUDE not in out
    assert json.loads(out)["missed"][0]["word"] == "DUCK"


@pytest.mark.parametrize("size", SIZES)
def test_one_in_a_waiting_game_is_shown_as_stars(tmp_path, size):
    rig = Rig(tmp_path, size)
    set_up(rig, 2, "TULSTULSCQQ")
    draw(rig, 9)
    claim(rig, 0, "SLUT", "Y")
    claim(rig, 1, "LUST", "Y")
    rig = Rig(tmp_path, size)
    rig.app.settings["family"] = True
    rig.press("ENTER", "ENTER", "ENTER")
    assert "****" in rig.view() and top(rig).layout.corners[0].face.width("*")
    claim(rig, 1, "CULTS")
    assert rig.view().screen == "Chooser" and "****" in rig.view()
    rig.press("ENTER")
    assert "****+C=CULTS" in rig.view()
    shown = ""
    for key in ("N", "STORED", "BREAK", "END", "Y", "R", "LEFT", "LEFT", "LEFT", "LEFT"):
        rig.press(key)
        shown += str(rig.view())
    assert "SLUT" not in shown and ("AB ****" in shown or size == "240x135")  # a meaning hides it


def test_no_play_that_takes_one_is_offered(rig):
    set_up(rig, 2, "TULSCQQ")
    draw(rig, 4)
    claim(rig, 0, "SLUT", "Y")
    draw(rig, 1)
    rig.press("HINT")
    assert "Nothing yet" in rig.view()
    rig.press("END", "Y", "R")
    assert "LUST" in rig.view() and "SLUT" not in rig.view()
