"""Fingers, keys, ears and screen readers: what the page adds around the screen."""

import re

import pytest
from browsing import SIZES, Mirror
from steps import finish_lattice, lattice_in_progress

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


def test_keys_come_for_a_claim_without_moving_the_picture_or_taking_a_late_pick(open_tab, tmp_path):
    at_the_table(tab := open_tab("phone", touch=True), tmp_path, 2)
    screen, (x, y) = tab.page.evaluate(BOXES, "#screen"), tab.middle("#pick2")
    assert not tab.middle("#keys")
    tab.hit("PICK1")
    for _ in range(3):
        tab.run(130)
        tab.page.touchscreen.tap(x, y)
    tab.run(100)
    assert tab.middle("#keys") and tab.page.evaluate(BOXES, "#screen") == screen
    assert "AB beat CD" in tab.text()
    for letter in "MZQ":  # two of which are PICK keys on a keyboard
        tab.hit(letter)
    tab.run(600)
    assert "MZQ" in tab.text().split() or "MZQ_" in tab.text().split()


def fits_everywhere(tab):
    """No two parts overlap, and all but the letters' keys are a finger wide."""
    for size, (width, height) in SIZES.items():
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.wait_for_function(f"() => innerWidth == {width} && innerHeight == {height}")
        for _ in range(2):  # the keys follow the size, and the hints the keys
            tab.run(600)
            tab.next_frame()
        tab.run(0)
        letters = tab.page.evaluate(BOXES, "#keys button:not(.named)")
        parts = "#screen, #keys button, .picks button, header button, #notices > *"
        boxes = tab.page.evaluate(BOXES, parts)
        for number, (left, above, right, below) in enumerate(boxes):
            assert min(left, above, width - right, height - below) > -1, size
            for other in boxes[:number]:
                across = min(right, other[2]) - max(left, other[0])
                assert min(across, min(below, other[3]) - max(above, other[1])) < 1, size
        for box in boxes + tab.page.evaluate(BOXES, "#targets button, #notices button"):
            least = min(44, width / 10, 40) if box in letters else 44
            assert box[2] - box[0] > least - 0.5 and box[3] - box[1] > 43.5, (size, box)
        left, above, right, _ = tab.page.evaluate(BOXES, "#screen")[0]
        assert height < width or right - left > width - 1, size
        yield size


def assert_equal_picks(tab, count):
    sides = [(box[2] - box[0], box[3] - box[1]) for box in tab.evaluate(BOXES, ".picks button")]
    assert sides == [pytest.approx(sides[0], abs=1)] * count


def test_three_people_have_equal_buttons(open_tab, tmp_path):
    at_the_table(tab := open_tab("small phone", touch=True), tmp_path, 3)
    assert_equal_picks(tab, 3)
    assert tab.middle("#pick3")[0] == pytest.approx(tab.middle("#pick2")[0], abs=1)


def test_one_person_has_a_button_under_each_thumb(open_tab):
    tab = open_tab("phone on its side", touch=True).wait_until_kept()
    tab.press("ENTER", "ENTER", "2", "ENTER", "A", "ENTER", "RIGHT", "ENTER", "ENTER")
    assert_equal_picks(tab, 2)
    for selector in ("#pick1", "#twin-pick"):
        assert tab.middle(selector + " small")[0] == pytest.approx(tab.middle(selector)[0], abs=1)
    assert tab.middle("#pick1")[0] + tab.middle("#twin-pick")[0] == pytest.approx(844, abs=1)
    tab.tap("#twin-pick")
    tab.run(700)
    assert tab.middle("#keys")


def test_the_table_fits_at_every_size_with_a_corner_for_each(open_tab, tmp_path):
    at_the_table(tab := open_tab("phone", touch=True), tmp_path)
    for size in fits_everywhere(tab):
        width, height = SIZES[size]
        corners = [tab.middle(f"#pick{seat}") for seat in (1, 2, 3, 4)]
        quarters = [(x > width / 2, y > height / 2) for x, y in corners]
        assert quarters == [(False, False), (True, False), (True, True), (False, True)], size
        assert_equal_picks(tab, 4)
    tab.hit("PICK1")
    for _ in fits_everywhere(tab):
        assert tab.middle("#keys")


def test_a_lattice_needs_no_keys_and_its_result_keeps_share_in_reach(open_tab):
    lattice_in_progress(tab := open_tab("phone", touch=True))
    for _ in fits_everywhere(tab):
        assert not tab.middle("#keys")
    tab.reach("#toggle-keys")
    tab.run(600)
    for code in (*"LEAP", "ENTER"):
        tab.hit(code)
        tab.run(600)
    assert "LEAP +1" in tab.text()
    finish_lattice(tab)
    tab.shows("Keep them")
    for _ in fits_everywhere(tab):
        assert tab.middle("#share")


def touch(tab, kind, *places):
    points = [{"x": x, "y": y, "id": number} for number, (x, y) in places]
    tab.fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_resting_finger_blocks_neither_tiles_nor_buttons(open_tab):
    lattice_in_progress(tab := open_tab("phone", touch=True))
    tab.fingers = tab.page.context.new_cdp_session(tab.page)
    touch(tab, "touchStart", resting := (0, (1, 1)))
    first, *others = (tab.middle(f'[data-codes="TILE{tile}"]') for tile in (7, 3, 4, 8))
    touch(tab, "touchStart", resting, (1, first))
    for place in others:
        touch(tab, "touchMove", resting, (1, place))
    touch(tab, "touchEnd", (1, place))
    tab.run(600)
    assert "LEAP +1" in tab.text()
    tab.next_frame()
    touch(tab, "touchStart", resting, pause := (1, tab.middle('#hints [data-code="BREAK"]')))
    touch(tab, "touchEnd", pause)
    tab.run(600)
    assert tab.screen() == "Paused"


@pytest.mark.parametrize("finger", [False, True])
def test_a_list_scrolls_by_finger_and_by_wheel(open_tab, finger):
    lattice_in_progress(tab := open_tab("small phone" if finger else "laptop", finger))
    finish_lattice(tab)
    tab.press("ENTER")
    tab.wait_until_offline()
    tab.run(600)
    before = set(tab.text().split())
    x, y = tab.evaluate(BOXES, "#targets button")[-1][:2] if finger else tab.middle("#screen")
    if finger:
        tab.stroke([(x + 9, y + 9 - 30 * step) for step in range(6)])
    else:
        tab.page.mouse.move(x, y)
        tab.evaluate("() => { window.rolled = new Promise((done) => (onwheel = done)); }")
        tab.page.mouse.wheel(0, 2000)
        tab.evaluate("() => rolled.then(() => {})")
    tab.run(2000)
    assert tab.screen() == "Report" and len(set(tab.text().split()) - before) > 2


def test_back_goes_up_one_screen_and_leaves_only_from_the_top(open_tab, host):
    tab = open_tab(url=host.url + "licences.txt", wait=False).visit(host.url)
    lattice_in_progress(tab)
    settled = """depth => new Promise((done) => {
        const look = () => (history.state ?? 0) === depth && done();
        addEventListener("popstate", look);
        look();
    })"""
    for screen in ("Paused", "MainMenu", "Welcome"):
        tab.evaluate("() => new Promise((done) => { onpopstate = () => done(); history.back(); })")
        tab.run(600)
        tab.evaluate(settled, int(screen != "Welcome"))
        assert tab.screen() == screen
    tab.page.go_back()
    assert tab.page.url.endswith("licences.txt")


def test_back_closes_the_other_buttons_first(open_tab):
    tab = open_tab("phone", touch=True).wait_until_kept()
    tab.press("ENTER")
    tab.page.locator("#more").click()
    assert tab.middle("#tools")
    tab.evaluate("() => new Promise((done) => { onpopstate = () => done(); history.back(); })")
    tab.run(600)
    assert not tab.middle("#tools") and tab.screen() == "MainMenu"


def test_a_wake_lock_that_was_refused_is_asked_for_again_after_a_touch(open_tab):
    grudging = """window.asked = 0;
        if (navigator.wakeLock) navigator.wakeLock.request = async () => {
            if (asked++ < 1) throw new DOMException("", "NotAllowedError");
            return Object.assign(new EventTarget(), {release() {}});
        };"""
    lattice_in_progress(tab := open_tab(before=grudging))
    assert tab.evaluate("asked") == 2


@pytest.mark.parametrize("touch", [False, True])
def test_menus_can_be_tapped(open_tab, touch):
    tab = open_tab("phone", touch).wait_until_kept()
    for label in ("English", "Lattice"):
        tab.tap(f'#targets [aria-label^="{label}" i]')
        tab.run(600)
    assert tab.screen() == "LatticeMenu"


def test_a_screen_reader_gets_the_text_the_choice_and_buttons_that_work(open_tab):
    tab = open_tab().wait_until_kept()
    tab.press("ENTER", "DOWN")
    tree = tab.page.context.new_cdp_session(tab.page).send("Accessibility.getFullAXTree")["nodes"]
    named = {(n["role"]["value"], n["name"]["value"]) for n in tree if "name" in n and "role" in n}
    snaffle = "SNAFFLE Race to claim words, and steal your friends'."
    assert {("StaticText", "SNAFFLE"), ("button", snaffle)} <= named
    assert "→ LATTICE" in tab.page.get_by_role("log").locator("p").last.text_content()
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
        navigator.audioSession = {};
        Object.defineProperty(BaseAudioContext.prototype, "state", {value: "running"});"""
    lattice_in_progress(tab := open_tab(before=listen))
    assert (
        tab.page.evaluate("heard") > 0 and tab.evaluate("navigator.audioSession.type") == "playback"
    )
    tab.choose("Full screen")
    tab.page.wait_for_selector(":fullscreen", state="attached")
    tab.next_frame()
    tab.run(100)
    ((_, above, _, below),) = tab.page.evaluate(BOXES, "#screen")
    assert round(below - above) == tab.page.evaluate("innerHeight")


@pytest.mark.parametrize("wish", ["reduce", "no-preference"])
def test_a_wish_for_reduced_motion_is_honoured(open_tab, tmp_path, wish):
    at_the_table(tab := open_tab(reduced_motion=wish), tmp_path, 2)
    tab.hit("SPACE")
    frames = set()
    for _ in range(3):
        tab.run(50)
        frames.add(tab.evaluate("() => document.querySelector('canvas').toDataURL()"))
    assert len(frames) == (1 if wish == "reduce" else 3)


def test_a_press_means_what_the_player_saw(open_tab, tmp_path):
    at_the_table(tab := open_tab("phone", touch=True), tmp_path, 2)
    spot = tab.middle('#targets [data-codes="SPACE"]')
    for _ in range(3):
        tab.page.touchscreen.tap(*spot)
        tab.run(80)
    tab.run(3200)
    assert "99 left" in tab.text()
    hints = tab.page.evaluate(BOXES, "#hints > *")
    tab.hit("PICK2")
    tab.run(150)
    for place in (spot, *((left + 9, above + 9) for left, above, _, _ in hints)):
        tab.page.touchscreen.tap(*place)
    tab.run(600)
    assert tab.middle("#keys") and "-1" not in tab.text() and "+" not in tab.text()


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
