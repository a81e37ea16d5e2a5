"""A party that is started again in another language, while one of its games waits."""

from datetime import datetime

import pytest

from support.harness import DICTIONARIES, Rig, top
from support.party import Party, claim, submit


def left_in_english(tmp_path, game, **options):
    """Returns the phones' tokens."""
    party = Party(tmp_path, **options)
    phones = party.join("Ann", "Ben")
    if game == "Snaffle":
        party.play_snaffle("MAPLEEX", 5)
    else:
        party.play_lattice()
    return [phone.view["token"] for phone in phones]


def test_snaffle_is_offered_days_later_and_goes_on_in_its_own_words(tmp_path):
    tokens = left_in_english(tmp_path, "Snaffle", date=datetime(2026, 5, 1))
    party = Party(tmp_path, size="240x135", words="nl", date=datetime(2026, 5, 4))
    assert "Snaffle wacht" in party.text() and "English" in party.text()
    party.press("ENTER")
    ann, _ = (party.join("", token=token)[0] for token in tokens)
    claim(party, ann, "MAPLE")
    assert "tree" in ann.view["verdict"]["meaning"] and party.app.settings["words"] == "en"


def test_a_round_is_offered_and_goes_on_in_its_own_words(tmp_path):
    party = Party(tmp_path)
    (ann,) = party.join("Ann")
    word = max(party.play_lattice(), key=len)
    party = Party(tmp_path, words="es")
    party.press("BREAK")
    assert party.view().screen == "Hall" and "Lattice en espera" in party.text()
    (ann,) = party.join("", token=ann.view["token"])
    party.press("L", "ENTER")
    party.pass_time(3100)
    submit(ann, word)
    assert word in top(party).contest.game.lists[0]


@pytest.mark.parametrize(("game", "screen"), [("Snaffle", "Seating"), ("Lattice", "RoundSetup")])
def test_a_new_game_takes_its_place_only_after_asking(tmp_path, game, screen):
    left_in_english(tmp_path, game)
    party = Party(tmp_path, words="fr", size="240x135")
    party.press("DOWN", "ENTER", "N")
    assert party.evening.waits(game.lower())
    party.press("ENTER", "Y")
    assert party.view().screen == screen and not party.evening.waits(game.lower())
    assert party.app.settings["words"] == "fr"


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_game_whose_dictionary_has_gone_says_so_and_is_kept(tmp_path, is_damaged):
    left_in_english(tmp_path, "Snaffle")
    (tmp_path / "cut").write_bytes(DICTIONARIES["en"].read_bytes()[:5000])
    paths = {"de": DICTIONARIES["de"]} | ({"en": tmp_path / "cut"} if is_damaged else {})
    party = Party(tmp_path, words="de", size="240x135", dictionaries=paths)
    party.press("ENTER")
    assert "Wörterbuch English" in party.text() and party.evening.waits("snaffle")
    assert party.evening.lexicon.lookup("ZWIEBEL")


def test_a_board_s_main_menu_offers_it(tmp_path):
    left_in_english(tmp_path, "Snaffle")
    network = Party(tmp_path).app.network
    rig = Rig(tmp_path, words="nl")
    rig.app.network = network
    rig.app.say.use("en", "home")
    rig.app.follow_settings()
    rig.press("ENTER")
    assert "wacht (English)" in " ".join(rig.view().lines())
    rig.press("G")
    assert rig.view().screen == "Paused"
