"""Handicaps, house rules, remembered players, and the computer that adapts."""

import json

import pytest

from pickpocket.snaffle.record import replay
from pickpocket.snaffle.rules import Game, Misfit
from pickpocket.snaffle.skill import ADAPTIVE, LADDER, Skill, strength_of
from pickpocket.system.roster import FIRST_RATING, Roster
from pickpocket.ui import colours
from support.harness import SIZES, Rig, lexicon, top
from support.snaffle_play import claim, draw, entry, set_rule, set_up


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def with_a_child(rig, letters):
    """A is grown up, and B has a handicap of one step."""
    rig.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "B", "LEFT", "ENTER", "ENTER")
    top(rig).game.letters = letters
    return top(rig).game


def test_a_child_who_presses_within_the_head_start_wins_the_race(rig):
    with_a_child(rig, "CATQQ")
    draw(rig, 3)
    rig.press("1", "C", "A")
    assert not entry(rig) and "A waits" in rig.view() and top(rig).game.drawn == 3
    rig.run(700)
    rig.press("0")
    assert entry(rig).seat == 1


def test_whoever_was_held_back_wins_when_the_head_start_is_over(rig):
    with_a_child(rig, "CATQQ")
    draw(rig, 3)
    rig.press("1")
    rig.run(1100)
    rig.press("0", "C")
    assert (entry(rig).seat, entry(rig).text) == (0, "C")


def test_a_child_s_word_is_safe_for_three_letters_and_green_meanwhile(rig):
    game = with_a_child(rig, "CATRQQQ")
    draw(rig, 3)
    claim(rig, 1, "CAT", "Y")
    for drawn, safe in ((2, True), (1, False)):
        draw(rig, drawn)
        rig.run(1100)
        ink = next(text.colour for text in rig.view().texts if text.text == "CAT")
        assert (ink == colours.GREEN) == safe
        claim(rig, 0, "CART")
        assert ("still safe" in rig.view()) == safe
    rig.press("Y")
    again = replay(game.lines(), lexicon())
    assert [player.words for player in again.players] == [["CART"], []]
    assert (again.players[1].head, again.players[1].safe) == (1, 3)


def test_a_hint_leads_to_a_short_everyday_word(rig):
    set_up(rig, 2, "JUMPINGX")
    draw(rig, 7)
    rig.press("HINT")
    assert "Hint: 3 letters" in rig.view()


def joinable(rig, *rules):
    for name in rules:
        set_rule(rig, name)
    game = set_up(rig, 3, "MAPEELXQ")
    draw(rig, 7)
    claim(rig, 0, "MAP", "Y")
    claim(rig, 1, "EEL", "Y")
    return game


@pytest.mark.parametrize("text", ["MAP+EEL+X=EXAMPLE", "EEL+MAP+X=EXAMPLE", "EXAMPLE"])
def test_two_words_can_be_joined_by_the_house_rule(rig, text):
    game = joinable(rig, "join")
    claim(rig, 2, text, "Y")
    assert [player.words for player in game.players] == [[], [], ["EXAMPLE"]]
    assert "from AB & CD" in rig.view()
    assert replay(game.lines(), lexicon()).players[2].words == ["EXAMPLE"]


@pytest.mark.parametrize("text", ["MAP+EEL+X=EXAMPLE", "EXAMPLE"])
def test_but_not_without_it(rig, text):
    game = joinable(rig)
    claim(rig, 2, text)
    assert game.players[2].score() == -1 and game.pool == "X"


def test_hints_and_computers_know_of_joins(mp64):
    code = """
from pickpocket.lexicon.reader import Lexicon
from pickpocket.snaffle.record import replay
from pickpocket_host.emulator.onboard.matches import play_out
lexicon = Lexicon(sys.argv[1], bytearray(1 << 20))
game = replay(sys.stdin.read().split("\\n"), lexicon)
play_out(game, lexicon, 1, {})
print(game.players[1].words)
"""
    record = "players A B\ncomputer A 4\ncomputer B 3\nletters MAPEELX\ndraw 6\nA MAP Y\nA EEL Y"
    assert "EXAMPLE" in mp64.run(code, lexicon().path, stdin="rule join\n" + record)
    assert "EXAMPLE" not in mp64.run(code, lexicon().path, stdin=record)


def test_a_word_joins_itself_only_if_it_is_there_twice():
    game = Game("AB", "TOMTOMS")
    game.rules.join = True
    for _ in range(7):
        game.draw()
    game.settle(game.claims(0, "TOM")[0], True)
    with pytest.raises(Misfit, match="no_such_word"):
        game.claims(1, "TOM+TOM+S=TOMTOMS")
    game.settle(game.claims(0, "TOM")[0], True)
    game.settle(game.claims(1, "TOMTOMS", quick=True)[0], True)
    assert [player.words for player in game.players] == [[], ["TOMTOMS"]]


def test_replay_takes_joins_and_lists_them(pickpocket):
    record = "players A B\nletters MAPEELX\ndraw 7\nA MAP Y\nB EEL Y\n"
    plays = pickpocket("replay", "-", "--json", "--plays", stdin="rule join\n" + record).out
    assert "EEL+MAP+X=EXAMPLE" in json.loads(plays)["plays"]
    refused = pickpocket("replay", "-", stdin=record + "A MAP+EEL+X=EXAMPLE Y")
    assert refused.status == 2 and "rule join" in refused.err


def test_a_game_keeps_the_rules_that_it_was_begun_under(rig, tmp_path):
    set_rule(rig, "shortest")
    set_rule(rig, "rearrange")
    set_up(rig, 2)
    (tmp_path / "snaffle-settings.sav").unlink()
    rig = Rig(tmp_path)
    rig.press("ENTER", "ENTER", "ENTER")
    assert "rule rearrange 1\nrule shortest 4" in top(rig).game.record()[0]
    claim(rig, 0, "CAT")
    assert "4 letters at least" in rig.view()


@pytest.mark.parametrize("size", SIZES)
def test_the_verdict_happens_on_the_table_and_n_puts_all_back(tmp_path, size):
    rig = Rig(tmp_path, size)
    set_up(rig, 2, "MAPLEEXQZ")
    draw(rig, 8)
    claim(rig, 0, "MAPLE", "Y")
    claim(rig, 1, "EXAMPLE")
    place = {text.text: text.rect.x for text in rig.view().texts}
    assert place["EXAMPLE"] > place["Q"] and not {"MAPLE", "X"} & set(place)
    rig.press("N")
    place = {text.text: text.rect.x for text in rig.view().texts}
    assert place["MAPLE"] < place["X"] and "EXAMPLE" not in place


def test_a_leader_s_words_are_all_in_view_beside_empty_corners(rig):
    words = [
        "PLANETS",
        "GARDENER",
        "WINTER",
        "CASTLES",
        "BRIDGE",
        "MARKET",
        "POLISH",
        "QUARTER",
        "STORM",
    ]
    words += ["MOUSE", "TABLE", "CHAIR", "WINDOW"]
    game = set_up(rig, 4, "".join(words) + "QQQQQQQQQQQQ")
    draw(rig, len(game.letters) - 1)
    for word in words:
        claim(rig, 0, word, "Y")
    shown = [text for text in rig.view().texts if text.text in words]
    assert [text.text for text in shown] == words and min(t.rect.height for t in shown) >= 8


def test_the_stored_page_opens_in_a_claim_whose_clock_runs_on(rig):
    set_rule(rig, "limit")
    game = set_up(rig, 2, "CATQ")
    draw(rig, 3)
    rig.press("1", "C", "STORED")
    assert "Pool: A C T" in rig.view()
    rig.press("A", "STORED")
    rig.run(10_000)
    assert rig.view().screen == "Table" and game.players[0].score() == -1


def test_players_are_remembered_with_colour_handicap_and_record(rig, tmp_path):
    rig.press("ENTER", "ENTER", "ENTER", "A", "B", "UP", "ENTER", "K", "LEFT", "LEFT", "ENTER")
    rig.press("ENTER", "A", "END", "Y", "N")
    rig = Rig(tmp_path)
    rig.press("ENTER", "ENTER", "ENTER")
    assert "AB won 1/1" in rig.view()
    rig.press("2", "ENTER", "ENTER")
    players = top(rig).game.players
    assert [(p.initials, p.bonus, p.head, p.colour) for p in players] == [
        ("K", 2, 2, 1),
        ("AB", 0, 0, 5),
    ]
    rig = Rig(tmp_path)
    rig.press("ENTER", "ENTER", "ENTER")
    assert [corner.colour for corner in top(rig).layout.corners] == [colours.CYAN, colours.SAND]


def test_one_player_gets_a_computer_that_remembers_how_strong_they_are(rig):
    rig.press("ENTER", "ENTER", "1", "ENTER", "M", "E", "ENTER", "ENTER")
    game = top(rig).game
    assert [player.level for player in game.players] == [0, ADAPTIVE]
    assert strength_of(game, 1) == FIRST_RATING
    game.drawn, game.players[0].words = 100, ["PLANETS", "WINTER"]
    assert strength_of(game, 1) == FIRST_RATING + 18
    rig.press("END", "Y")
    rig.run(2000)
    rig.press("Y", "ENTER")
    assert strength_of(top(rig).game, 1) == FIRST_RATING + 9
    assert [profile.name for profile in Roster(rig.app.storage).profiles] == ["ME"]


def test_the_arrows_reach_every_level_and_the_first_three_keep_their_meaning(rig):
    rig.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "RIGHT", "DOWN")
    for rung in (1, 3, 4, 5, 7, 8):
        while f"Computer {rung} of 9" not in rig.view():
            rig.press("UP")
    rig.press("ENTER", "ENTER")
    game = top(rig).game
    assert game.players[1].level == LADDER[7]
    for level, wanted in ((1, (5, 35, 0, 8000)), (2, (7, 70, 0, 4500)), (3, (64, 100, 60, 2200))):
        game.players[1].level = level
        skill = Skill(strength_of(game, 1))
        assert (skill.longest, skill.everyday, skill.others, skill.reaction_ms) == wanted
