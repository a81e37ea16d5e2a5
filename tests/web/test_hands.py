"""Fingers, keys, ears and screen readers: what the page adds around the screen."""

import re

import pytest
from browsing import SIZES, Mirror
from steps import lattice_in_progress

from support.harness import top
from support.snaffle_play import draw, set_up

BOXES = """selector => [...document.querySelectorAll(selector)].map((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left, top, right, bottom];
}).filter((box) => box[2] > box[0])"""


def at_the_table(tab, tmp_path, players=4):
    mirror = Mirror(tab, tmp_path)
    set_up(mirror, players)
    draw(mirror, 3)
    mirror.run(1000)
    return [player.initials for player in top(mirror).game.players]


@pytest.mark.parametrize("first", [0, 2])
def test_the_finger_that_touched_first_wins_whichever_is_handed_in_first(open_tab, tmp_path, first):
    names = at_the_table(tab := open_tab("tablet", touch=True), tmp_path)
    fingers, points = tab.page.context.new_cdp_session(tab.page), []
    now = tab.page.evaluate("bench.keepStamps()")
    for seat in (0, 2):
        x, y = tab.middle(f"#pick{seat + 1}")
        points.append({"x": x, "y": y, "id": seat})
        at = now - (0.030 if seat == first else 0.005)
        touch = {"type": "touchStart", "touchPoints": points, "timestamp": at}
        fingers.send("Input.dispatchTouchEvent", touch)
    tab.run(700)
    assert re.search(rf"{names[first]} beat {names[2 - first]} by 2[4-6] ms", tab.text())


def test_letters_on_the_glass_are_nobodys_pick_keys(open_tab, tmp_path):
    at_the_table(tab := open_tab("phone", touch=True), tmp_path)
    tab.press("M")
    tab.tap("#hints button")
    tab.run(1000)
    assert "100 left" in tab.text()


def test_everything_fits_and_is_large_enough_at_every_size(open_tab, tmp_path):
    at_the_table(tab := open_tab("phone", touch=True), tmp_path)
    for size, (width, height) in SIZES.items():
        tab.page.set_viewport_size({"width": width, "height": height})
        boxes = tab.page.evaluate(
            BOXES, "#screen, #hints, .keys button, #picks button, header button"
        )
        for number, (left, above, right, below) in enumerate(boxes):
            assert min(left, above, width - right, height - below) > -1, size
            assert right - left >= 32 and below - above >= 36, size
            for other in boxes[:number]:
                across = min(right, other[2]) - max(left, other[0])
                assert min(across, min(below, other[3]) - max(above, other[1])) < 1, size
        ((left, above, right, below),) = tab.page.evaluate(BOXES, "#screen")
        assert right - left >= 280 and abs(3 * (right - left) / 4 - (below - above)) < 1, size
        corners = [tab.middle(f"#pick{seat}") for seat in (1, 2, 3, 4)]
        quarters = [(x > width / 2, y > height / 2) for x, y in corners]
        assert quarters == [(False, False), (True, False), (True, True), (False, True)], size


@pytest.mark.parametrize("touch", [False, True])
def test_menus_can_be_tapped(open_tab, touch):
    tab = open_tab("phone", touch).wait_until_kept()
    for label in ("English", "Lattice"):
        tab.tap(f'#targets [aria-label^="{label}"]')
        tab.run(600)
    assert tab.screen() == "LatticeMenu"


def test_a_screen_reader_gets_the_text_the_choice_and_buttons_that_work(open_tab):
    tab = open_tab().wait_until_kept()
    tab.press("ENTER", "DOWN")
    tree = tab.page.context.new_cdp_session(tab.page).send("Accessibility.getFullAXTree")["nodes"]
    named = {(n["role"]["value"], n["name"]["value"]) for n in tree if "name" in n and "role" in n}
    assert {("StaticText", "Snaffle"), ("button", "Snaffle")} <= named
    assert "→ Lattice" in tab.page.get_by_role("log").locator("p").last.text_content()
    tab.page.get_by_role("button", name="Lattice").evaluate("button => button.click()")
    tab.run(600)
    assert tab.screen() == "LatticeMenu"


def test_the_keyboard_reaches_the_pages_buttons_and_comes_back(open_tab):
    tab = open_tab().wait_until_kept()
    for key in ("Shift+Tab", "Enter"):
        tab.page.keyboard.press(key)
    tab.shows("saved in this browser")
    tab.page.keyboard.press("Escape")
    tab.page.wait_for_selector("#screen:focus")
    tab.press("ENTER")
    assert tab.screen() == "MainMenu"


def test_accents_are_typed_as_the_dictionary_spells_them(open_tab):
    lattice_in_progress(tab := open_tab())
    for letter in "léàp":
        tab.page.dispatch_event("#screen", "keydown", {"key": letter, "code": "KeyA"})
    tab.press("ENTER")
    assert "LEAP +1" in tab.text()


def test_a_word_is_heard_and_the_game_can_fill_the_screen(open_tab):
    listen = """window.heard = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function () { heard++; start.call(this); };
        Object.defineProperty(BaseAudioContext.prototype, "state", {value: "running"});"""
    lattice_in_progress(tab := open_tab(before=listen))
    assert tab.page.evaluate("heard") > 0
    tab.choose("Full screen")
    tab.page.wait_for_selector(":fullscreen", state="attached")
    ((_, above, _, below),) = tab.page.evaluate(BOXES, "#screen")
    assert round(below - above) == tab.page.evaluate("innerHeight")


@pytest.mark.parametrize("wish", ["reduce", "no-preference"])
def test_a_wish_for_reduced_motion_is_honoured(open_tab, tmp_path, wish):
    at_the_table(tab := open_tab(reduced_motion=wish), tmp_path, 2)
    tab.hit("SPACE")
    frames = set()
    for _ in range(3):
        tab.run(50)
        frames.add(tab.page.evaluate("bench.pixels()"))
    assert len(frames) == (1 if wish == "reduce" else 3)


def test_a_press_means_what_the_player_saw(open_tab, tmp_path):
    at_the_table(tab := open_tab("phone", touch=True), tmp_path, 2)
    for place in ('#hints [data-code="SPACE"]', '#targets [data-codes="SPACE"]'):
        for _ in range(3):
            tab.tap(place)
            tab.run(80)
        tab.run(3200)
    assert "96 left" in tab.text()
    for place in ('#hints [data-code="SPACE"]', '#targets [data-codes="SPACE"]'):
        spot = tab.middle(place)
        tab.hit("PICK2")
        tab.run(150)
        tab.page.touchscreen.tap(*spot)
        tab.run(600)
        assert "claim" in tab.text() and "-1" not in tab.text()
        tab.press(*"QQQ", "ENTER")
        tab.tap('#hints [data-code="UNDO"]')
        tab.run(1000)


def test_a_row_s_arrows_can_be_clicked_and_a_name_has_its_tilde(open_tab):
    tab = open_tab().wait_until_kept()
    tab.page.mouse.dblclick(*tab.middle('#targets [aria-label="English"]'))
    tab.run(600)
    tab.press("DOWN", "ENTER")
    tab.tap('#targets [data-codes="DOWN RIGHT"]')
    tab.run(600)
    assert tab.screen() == "LatticeMenu" and "Party ← 3 →" in tab.text()
    tab.press("N", "I", ";", "I")
    tab.page.dispatch_event("#screen", "keydown", {"key": "ø", "code": "KeyA"})
    tab.run(600)
    assert "IÑIØ" in tab.text().replace(" ", "")
