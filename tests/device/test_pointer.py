"""A press of the mouse or of a finger means what the player saw."""

import pytest

from pickpocket.lattice.screens.menu import LatticeMenu
from pickpocket_host.simulator.pc_keys import LABELS
from support.harness import SIZES, Rig, top
from support.lattice_play import build, choose, open_lattice
from support.pointing import Finger
from support.snaffle_play import claim, draw, entry, set_up

GAPS = [60, 250, 480]  # ms between the halves of a double click


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    rig.app.input.relabel(LABELS)
    return rig


@pytest.mark.parametrize("ms", GAPS)
@pytest.mark.parametrize("answer", ["No -1", "Yes +1"])
def test_a_double_click_on_an_answer_does_nothing_more(rig, answer, ms):
    game = set_up(rig, letters="CATSQQ")
    draw(rig, 3)
    claim(rig, 0, "CAT")
    finger = Finger(rig)
    x, y = finger.place_of(answer)
    assert finger.tap((x, y), 2, ms) == [answer[0]]
    assert top(rig).game is game and game.players[0].score() == int(answer[-2:])


@pytest.mark.parametrize("ms", GAPS)
def test_no_spot_of_a_screen_that_opens_takes_the_rest_of_a_run_of_taps(rig, ms):
    finger = Finger(rig)
    place = finger.place_of("English")
    assert finger.tap(place, 5, ms) == ["ENTER"] and rig.view().screen == "MainMenu"
    finger.wait(500)
    assert finger.tap(place) and rig.view().screen == "Help"


@pytest.mark.parametrize("late", [0, 150, 390])
def test_a_tap_on_draw_never_lands_on_the_claim_that_a_pick_has_put_there(rig, late):
    game = set_up(rig)
    finger = Finger(rig)
    place = finger.place_of("draw")
    rig.press("0")
    finger.wait(late)
    assert finger.tap(place, 4, 200) == []
    assert entry(rig) and [player.score() for player in game.players] == [0, 0]
    finger.wait(500)
    assert finger.tap(place) == ["ENTER"]


def test_the_page_s_own_buttons_keep_the_same_rule(rig):
    game = set_up(rig)
    finger = Finger(rig)
    finger.tap_hint("SPACE", 4, 100)
    rig.press("0")
    assert finger.tap_hint("SPACE") + finger.tap_hint("ENTER", 4) == []
    finger.wait(500)
    assert finger.tap_hint("ENTER") == ["ENTER"] and game.drawn == 4


def test_a_quick_run_of_taps_on_draw_all_count_and_the_hints_stay_under_the_pointer(rig):
    game = set_up(rig)
    finger = Finger(rig)
    place = finger.place_of("draw")
    finger.pointer.hover(*place)
    finger.tap(place, 6, 60)
    finger.tap(place, 6, 1100)
    assert game.drawn == 12
    finger.pointer.hover(place[0], 20)
    finger.wait(3100)
    assert "draw" not in rig.view().lines()[-1] and finger.tap(place) == []


@pytest.mark.parametrize("by_page", [False, True])
def test_a_double_tap_on_ok_or_done_is_for_one_player(rig, by_page):
    def double_tap(text, code):
        finger.wait(600)
        return finger.tap_hint(code, 2) if by_page else finger.tap(finger.place_of(text), 2)

    finger = Finger(rig)
    rig.press("ENTER", "ENTER", "ENTER", "A")
    assert double_tap("OK", "ENTER") == ["ENTER"]
    rig.press("BREAK", "BREAK", "BREAK")
    open_lattice(rig)
    choose(rig, "party")
    rig.press("BREAK", "END")
    assert double_tap("done", "BREAK") == ["BREAK"] and top(rig).game.turn == 2


def test_tiles_are_tapped_at_any_speed_and_traced_at_a_stroke(rig):
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    finger = Finger(rig)
    for tile in (0, 1, 4, 2):
        finger.tap(finger.place_of_tile(tile), ms=20)
    assert top(rig).typed == "STAR"
    rig.press("ENTER")
    finger.press(finger.place_of_tile(0))
    assert finger.pointer.drag(*finger.place_of_tile(8)) == ["TRACE", "TILE4", "TILE8"]
    rig.run(300_000)
    assert rig.view().screen == "Result" and not finger.pointer.release()


def test_a_stray_tap_is_not_put_in_front_of_a_traced_word(rig):
    open_lattice(rig)
    top(rig)._lobby.settings["mode"] = "strikes"
    build(rig, "STREAEDLP", 3)
    finger, game = Finger(rig), top(rig).game
    finger.tap(finger.place_of_tile(6))
    finger.press(finger.place_of_tile(7))
    for tile in (3, 4, 8):
        finger.take(finger.pointer.drag(*finger.place_of_tile(tile)))
    finger.take(finger.pointer.release())
    assert [word for word, _ in game.lists[0].items()] == ["LEAP"] and game.tries_left() == 3


def stepping_rows(rig):
    """The label of each row in view that has arrows."""
    texts = rig.view().texts
    areas = [text.area for text in texts if text.text == "←"]
    return [next(text.text for text in texts if text.area == area) for area in areas]


WAYS = {
    "settings": ["ENTER", "DOWN", "DOWN", "ENTER"],
    "clock": ["ENTER", "DOWN", "DOWN", "ENTER", *["DOWN"] * 4, "ENTER"],
    "house rules": ["ENTER", "ENTER", "S"],
    "lattice": ["ENTER", "DOWN", "ENTER"],
    "rules": ["ENTER", "DOWN", "ENTER", *["DOWN"] * LatticeMenu.names.index("rules"), "ENTER"],
}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("menu", WAYS)
def test_a_row_s_arrows_change_its_value_and_stay_where_they_are(tmp_path, size, menu):
    rig = Rig(tmp_path, size)
    rig.press(*WAYS[menu])
    screen, finger, labels = top(rig), Finger(rig), stepping_rows(rig)
    assert len(labels) >= 2
    for label in reversed(labels):
        left, right = (finger.place_of(arrow, label) for arrow in "←→")
        assert finger.tap(right, ms=50)[-1] == "RIGHT"
        after = screen.row(screen.index)
        assert finger.tap(left, ms=50) == ["LEFT"]
        before = screen.row(screen.index)
        assert before[0] == label and before != after
        assert finger.tap(left, 3, 50) + finger.tap(right, 3, 50) == ["LEFT"] * 3 + ["RIGHT"] * 3
        assert top(rig) is screen and screen.row(screen.index) == before


def test_a_tap_on_a_row_of_the_date_does_not_set_the_clock(rig):
    rig.press(*WAYS["clock"])
    finger = Finger(rig)
    finger.tap(finger.place_of("Month"), 2)
    assert rig.view().screen == "SetClock" and top(rig).index == 1


@pytest.mark.parametrize("size", SIZES)
def test_every_language_can_be_reached_by_finger(tmp_path, size):
    rig = Rig(tmp_path, size)
    finger = Finger(rig)
    if "Español" not in rig.view():
        finger.tap(finger.place_of("→"), 4)
        finger.wait(500)
        assert rig.view().screen == "Welcome"
    finger.tap(finger.place_of("Español"))
    assert rig.view().screen == "MainMenu" and rig.app.settings["words"] == "es"


def test_a_seat_s_arrows_and_both_ways_of_a_hint_can_be_tapped(rig):
    rig.press("ENTER", "ENTER", "ENTER")
    finger = Finger(rig)
    x, y, width, _ = next(text.rect for text in rig.view().texts if text.text.startswith("← "))
    assert finger.tap((x + width, y), 2) + finger.tap((x, y)) == ["RIGHT", "RIGHT", "LEFT"]
    x, y = finger.place_of("←→")
    assert finger.tap((x - 4, y)) + finger.tap((x + 4, y)) == ["LEFT", "RIGHT"]
