"""Computer players, hints, looking back, and the comforts of a party."""

from datetime import datetime
from itertools import combinations
from math import dist

import pytest

from pickpocket.snaffle.store import shuffled_store
from pickpocket.ui.colours import PALETTE, SEATS
from support.harness import Rig, lexicon, top
from support.snaffle_play import at_verdict, claim, draw, entry, play_whole_game, set_rule, set_up


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def position(rig):
    """Of the game on the table, paused or not, or of the one that has just ended."""
    tables = [screen for screen in rig.app.screens.open if type(screen).__name__ == "Table"]
    game = tables[0].game if tables else top(rig).game
    stored = [corner.stored for table in tables for corner in table.layout.corners]
    seats = [(p.initials, p.words, p.score(), p.level) for p in game.players]
    return str((game.letters, game.pool, game.drawn, seats, stored))


def against_computer(rig, letters, level=3):
    rig.press("ENTER", "ENTER", "ENTER", "A", "ENTER", *["RIGHT"] * level, "ENTER", "ENTER")
    game = top(rig).game
    game.letters, game.drawn, game.pool = letters + "Q", len(letters) - 1, letters[:-1]
    draw(rig, 1)
    return game


def wait_for_verdict(rig):
    """And for long enough to have read it."""
    for _ in range(200):
        if at_verdict(rig):
            return rig.run(800)
        rig.run(100)
    pytest.fail(f"no verdict:\n{rig.view()}")


def test_a_computer_draws_claims_and_stands_unless_challenged(rig):
    game = against_computer(rig, "JUMPS")
    wait_for_verdict(rig)
    assert "PC claims JUMPS" in rig.view()
    rig.press("N")
    assert game.players[1].score() == -1
    wait_for_verdict(rig)
    assert "claims JUMPS" not in rig.view()
    rig.run(3100)
    assert len(game.players[1].words) == 1


def test_a_computer_is_in_the_same_race(rig):
    against_computer(rig, "JUMP")
    rig.run(top(rig).match._opponents._due[1] - rig.ms + 7)
    rig.press("1", "X", "ENTER")
    assert "PC beat A by 7 ms" in rig.view() and entry(rig).text == ""
    wait_for_verdict(rig)
    rig.press("N")
    rig.run(top(rig).match._opponents._due[1] - rig.ms - 1)
    rig.press("1")
    assert entry(rig).seat == 0


def test_a_computer_steals_only_with_a_new_root(rig):
    game = against_computer(rig, "JUMPS")
    claim(rig, 0, "JUMP", "Y")
    rig.run(20_000)
    assert game.players[0].words == ["JUMP"] and game.left() == 0


@pytest.mark.parametrize("level", [2, 3])
def test_each_level_beats_the_one_below_and_plays_legally(mp64, level):
    code = "from pickpocket_host.emulator.onboard.matches import wins\n"
    code += f"print(wins(sys.argv[1], {level}, {level - 1}, range(4)))"
    assert int(mp64.run(code, lexicon().path)) >= 3


def test_keys_stay_live_while_a_full_pool_is_searched(rig):
    against_computer(rig, shuffled_store(lexicon(), 1))
    rig.press("A", work=False)
    assert top(rig).match._opponents.searching
    rig.press("1", "C", "A", work=False)
    assert entry(rig).text == "CA"


def test_a_hint_on_request_and_when_stuck(rig):
    set_rule(rig, "hints")
    set_up(rig, 2, "JUMPXX")
    draw(rig, 2)
    rig.press("HINT")
    assert "Nothing yet" in rig.view()
    draw(rig, 2)
    rig.run(19_000)
    assert "Hint:" not in rig.view()
    rig.run(1500)
    assert "Hint: 4 letters, starting with J" in rig.view()


def test_the_table_is_told_when_nothing_more_can_be_made(rig):
    set_up(rig, 2, "JUMPQQ")
    draw(rig, 6)
    assert "Nothing more" not in rig.view()
    claim(rig, 0, "JUMP", "Y")
    assert "Nothing more can be made" in rig.view()


def test_looking_back_shows_the_steal_that_everyone_missed(rig):
    set_up(rig, 2, "MAPLEXEQ")
    draw(rig, 5)
    claim(rig, 0, "MAPLE", "Y")
    draw(rig, 2)
    rig.press("END", "Y", "R", "RIGHT")
    assert "3/3" in rig.view() and "The steal you all missed: MAPLE+EX=EXAMPLE" in rig.view()
    rig.press("LEFT")
    assert "AB MAPLE ✓" in rig.view() and "MAPLE: a tree" in rig.view()
    assert "missed" not in rig.view()
    rig.press("LEFT")
    assert "You all missed AMPLE" in rig.view()


def test_every_move_survives_the_power_and_can_be_undone(tmp_path):
    rig = Rig(tmp_path, "240x135")
    set_rule(rig, "short")
    game = set_up(rig, 3)
    positions = [position(rig)]

    def resume():
        if not at_verdict(rig):
            positions.append(position(rig))
            other = Rig(tmp_path, "240x135")
            other.press("ENTER", "ENTER")
            assert position(other) == positions[-1]

    play_whole_game(rig, game, 1, resume)
    assert game.ended
    positions.pop()  # ending it moved nothing, but took the table away
    assert game.drawn == 53 and len(game.log) > 1
    met = set()
    while not met or top(rig).game.has_moves():
        rig.press("UNDO")
        met.add(position(rig))
    assert position(rig) == positions[0] and met >= set(positions)


def test_a_pause_hides_the_letters_and_holds_the_computers(rig):
    game = against_computer(rig, "JUMP")
    rig.press("PAUSE", "1")
    rig.run(60_000)
    assert rig.view().screen == "Paused" and "J" not in str(rig.view()) and game.pool == "JUMP"
    rig.press("D", "Y")
    assert rig.view().screen == "HowMany"


def test_a_time_limit_on_a_claim(rig):
    set_rule(rig, "limit")
    set_up(rig, 2)
    rig.press("1", "A")
    rig.run(9000)
    assert "(1)" in rig.view()
    rig.run(1000)
    assert "AB loses 1: too slow" in rig.view()


def test_automatic_drawing(rig):
    set_rule(rig, "auto")
    game = set_up(rig, 2)
    rig.run(9500)
    assert game.drawn == 3


def test_steals_must_rearrange(rig):
    set_rule(rig, "rearrange")
    game = set_up(rig, 2, "ARMCHXSQ")
    draw(rig, 7)
    claim(rig, 0, "ARM", "Y")
    claim(rig, 1, "CHARM")
    assert "a steal must rearrange" in rig.view()
    claim(rig, 1, "MARCH", "Y")
    claim(rig, 1, "MARCHS", "Y")
    assert game.players[1].words == ["MARCHS"]


def test_a_child_s_handicap_lasts_into_a_rematch(rig):
    rig.press("ENTER", "ENTER", "ENTER", "A", "LEFT", "LEFT", "ENTER", "B", "ENTER", "ENTER")
    rig.press("END", "Y")
    rig.run(2000)
    rig.press("Y", "ENTER")
    game = top(rig).game
    game.letters = "CATS"
    draw(rig, 3)
    claim(rig, 0, "CAT", "Y")
    assert game.players[0].score() == 3


def test_a_house_word_is_remembered_and_forgotten(rig):
    assert not lexicon().lookup("ZORP")
    set_up(rig, 2, "ZORPZORP")
    draw(rig, 8)
    claim(rig, 0, "ZORP", "R")
    claim(rig, 1, "ZORP")
    assert "A house word" in rig.view()
    rig.press("Y", "N", "ENTER", "S", "UP", "UP", "ENTER")
    assert "ZORP" in rig.view()
    rig.press("ENTER", "Y")
    assert "ZORP" not in rig.view() and rig.app.storage.load("snaffle-words-en") == []


def test_standings_of_an_evening_run_past_midnight(tmp_path, pickpocket):
    for date, evening, ever in (
        (datetime(2027, 2, 28, 23), "CD 1 1 1", "CD 1 1 1"),
        (datetime(2027, 3, 1, 1), "CD 2 2 2 AB 0 2 0", "CD 2 2 2"),
        (datetime(2027, 3, 1, 19), "CD 1 1 1", "CD 3 3 3"),
    ):
        rig = Rig(tmp_path, date=date)
        set_up(rig, 2, "CAT")
        draw(rig, 3)
        claim(rig, 1, "CAT", "Y")
        rig.press("T")
        assert evening in rig.view()
        rig.press("RIGHT")
        assert "All time" in rig.view() and ever in rig.view()
    assert "CD    1  CAT" in pickpocket("replay", tmp_path / "snaffle-last.sav").out


def test_each_player_has_a_pitch_and_sound_can_be_muted(rig):
    set_up(rig, 4)
    for key in "10MZ":
        rig.press(key, "ENTER")
    assert len({tune[0] for tune in rig.tunes[::2]}) == 4
    rig.app.settings["sound"] = False
    rig.press("1", "ENTER")
    assert len(rig.tunes) == 8


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
COLOUR_BLINDNESS = {
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))  # over white


@pytest.mark.parametrize("kind", COLOUR_BLINDNESS)
def test_colour_blind_players_can_tell_the_seats_apart(kind):
    def lab(colour):
        values = [(byte / 255) ** 2.2 for byte in PALETTE[colour].to_bytes(3)]
        for matrix in (COLOUR_BLINDNESS[kind], TO_XYZ):
            values = [
                max(0, sum(a * b for a, b in zip(row, values, strict=True))) for row in matrix
            ]
        x, y, z = (value ** (1 / 3) for value in values)
        return 116 * y, 500 * (x - y), 200 * (y - z)

    assert min(dist(lab(a), lab(b)) for a, b in combinations(SEATS, 2)) > 25
