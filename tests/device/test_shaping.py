"""A page changes the canvas's shape at any moment, and nothing is lost."""

from datetime import datetime

import pytest

from pickpocket.lexicon.meanings import meaning
from pickpocket.ui.colours import NIGHT
from pickpocket.ui.records import FIRST, NEW
from support.harness import Rig, lexicon, top
from support.lattice_play import build, choose, hidden_words, open_lattice
from support.pointing import Finger, reshape, shaping
from support.snaffle_play import claim, draw, set_up


def test_keys_are_wanted_only_while_something_can_be_typed(tmp_path):
    rig = Rig(tmp_path)
    reshape(rig, 400, 240, 27)
    typing = Finger(rig).pointer.typing
    set_up(rig, letters="CATSQQ")
    draw(rig, 3)
    assert typing() == ""
    rig.press("1")
    rig.run(500)
    assert typing() == "letters"
    rig.press(*"CAT", "ENTER")
    assert typing() == ""
    rig.press("Y", "BREAK", "BREAK", "DOWN", "ENTER")
    choose(rig, "code")
    assert typing() == "code"
    rig.press("BREAK", *["UP"] * 4)
    build(rig, "STREAEDLP", 3)
    assert typing() == ""
    reshape(rig, 400, 240, 0)
    assert typing() == "letters"


def test_a_returning_player_lands_on_the_waiting_game_or_the_menu(tmp_path):
    rig = Rig(tmp_path)
    shaping(rig).welcome_back(rig.app)
    rig.run(0)
    assert rig.view().screen == "MainMenu"
    rig.press("BREAK")
    open_lattice(rig)
    build(rig, "STREAEDLP", 3)
    rig = Rig(tmp_path)
    shaping(rig).welcome_back(rig.app)
    rig.run(0)
    rig.press("ENTER")
    assert top(rig).game.grid.letters == "STREAEDLP"


def test_a_clock_that_cannot_be_set_has_no_row(tmp_path):
    rig = Rig(tmp_path)
    rig.app.clock.settable = False
    rig.press("ENTER", "DOWN", "DOWN", "ENTER")
    assert "Sound" in rig.view() and "Date" not in rig.view() and "Self-test" not in rig.view()


def small_phone(tmp_path):
    rig = Rig(tmp_path)
    reshape(rig, 240, 390, 33)
    return rig, Finger(rig)


def tap(finger, text, beside=None):
    finger.wait(900)
    return finger.tap(finger.place_of(text, beside))


def slide(finger, pixels):
    """Upwards, from the middle of the screen. Returns the codes that came of it."""
    finger.wait(600)
    codes = finger.press((120, 330 if pixels > 0 else 300))
    for step in range(1, 9):
        codes += finger.take(finger.pointer.drag(120, 330 - pixels * step / 8))
    return codes + finger.take(finger.pointer.release())


def test_a_list_scrolls_by_finger_and_by_wheel_and_acts_only_on_a_tap_s_release(tmp_path):
    rig, finger = small_phone(tmp_path)
    open_lattice(rig)
    assert "Saved reports" not in rig.view()
    assert slide(finger, 300) == [] and "Saved reports" in rig.view()
    assert finger.take(finger.pointer.wheel(-500)) == [] and "Daily lattice" in rig.view()
    finger.take(finger.pointer.wheel(500))
    finger.wait(600)
    x, y = finger.place_of("Saved reports")
    assert finger.press((x, y)) + finger.take(finger.pointer.drag(x + 2, y - 3)) == []
    finger.take(finger.pointer.release())
    rig.run(100)
    assert rig.view().screen == "SavedReports"


def test_with_a_mouse_the_wheel_is_the_arrows_and_stops_at_the_ends(tmp_path):
    rig = Rig(tmp_path)
    finger = Finger(rig)
    assert not finger.pointer.wheel(100)  # it would change the language
    rig.press("ENTER")
    assert finger.take(finger.pointer.wheel(1000)) == ["DOWN"] * 3
    assert not finger.pointer.wheel(100)


def test_help_scrolls_to_its_end(tmp_path):
    rig, finger = small_phone(tmp_path)
    rig.press("ENTER", "ENTER", "HELP")
    assert "tap Draw" in rig.view() and "the game is kept" not in rig.view()
    for _ in range(3):
        slide(finger, 300)
    assert "the game is kept" in rig.view()


def test_snaffle_is_played_by_taps_with_a_turn_of_the_phone_at_every_stage(tmp_path):
    rig, finger = small_phone(tmp_path)
    for text in ("English", "F", "2"):  # a tile of SNAFFLE
        tap(finger, text)
    tap(finger, "→")
    assert "Easy computer" in rig.view()
    tap(finger, "←")
    rig.press("A", "ENTER", "B", "ENTER")
    tap(finger, "Start")
    game = top(rig).game
    game.letters = "CATSQQ"
    for _ in range(3):
        tap(finger, "Draw")
    rig.press("1")
    rig.run(500)
    rig.press("C", "A")
    reshape(rig, 440, 220, 27)
    rig.press("T", "ENTER")
    for shape in ((400, 240, 0), (240, 490, 27)):
        reshape(rig, *shape)
        assert meaning(lexicon(), "CAT") in rig.view()
    tap(finger, "Yes +1")
    assert game.players[0].words == ["CAT"]
    rig.press("END", "Y", "T")
    tap(finger, "All time")
    assert rig.view().lines()[0] == "All time"
    rig.press("BREAK", "R", "RIGHT")
    step = top(rig).place
    tap(finger, "←")
    assert top(rig).place != step


def test_the_largest_lattice_s_last_word_is_reached_and_explained(tmp_path):
    rig, finger = small_phone(tmp_path)
    open_lattice(rig)
    build(rig, "STARELINDOPEMCHSA", 10)
    words = sorted(hidden_words(rig))
    for word in words[:3]:
        rig.press(*word, "ENTER")
    rig.press("BREAK", "END", "ENTER")
    rig.run(0)
    rig.app.renderer.draw(rig.app.canvas)
    assert not rig.app.canvas.cut_short and len(top(rig).page) == sum(top(rig).sizes) > 1000
    finger.take(finger.pointer.wheel(1e6))
    last = top(rig).page[-1][0]
    tap(finger, last)
    reshape(rig, 440, 220, 27)
    assert top(rig).chosen == last and not rig.view().faults()


@pytest.mark.parametrize("shape", [(240, 487, 28), (240, 387, 33), (496, 220, 29), (300, 405, 17)])
@pytest.mark.parametrize("row", [0, 2])
def test_a_card_that_starts_a_game_does_so_from_all_but_its_arrows(tmp_path, shape, row):
    rig = Rig(tmp_path, date=datetime(2026, 12, 25))
    reshape(rig, *shape)
    open_lattice(rig)
    finger, way = Finger(rig), ["DOWN"] * row
    places = {codes[-1]: rect for rect, codes in rig.view().buttons if codes[:-1] == way}
    x, y, width, height = places["ENTER"]
    for arrow in (places["LEFT"], places["RIGHT"]):
        assert arrow.height <= max(shape[2], 26) and arrow.x > x + width * 2 // 3
    finger.wait(900)
    finger.tap((x + width // 2, y + height // 2), ms=1000)
    assert rig.view().screen == "Play"


@pytest.mark.parametrize("shape", [(300, 405, 17), (300, 371, 18), (300, 379, 13), (240, 320, 29)])
@pytest.mark.parametrize("size", [4, 5])
def test_an_upright_tablet_or_a_short_phone_lists_the_found_words(tmp_path, shape, size):
    rig = Rig(tmp_path)
    reshape(rig, *shape)
    open_lattice(rig)
    build(rig, "STARELINDOPEMCHSA"[: size * size], size)
    words = sorted(hidden_words(rig))[:3]
    for word in words:
        rig.press(*word, "ENTER")
    assert set(words) <= set(str(rig.view()).split()) and not rig.view().faults()


@pytest.mark.parametrize("bonus", [0, 1])
@pytest.mark.parametrize("owner", [0, 1])
def test_yes_tells_the_true_change_of_score(tmp_path, owner, bonus):
    rig = Rig(tmp_path)
    game = set_up(rig, letters="RESTEDQ")
    player = game.players[0]
    player.bonus = bonus
    draw(rig, 6)
    claim(rig, owner, "REST", "Y")
    before = player.score()
    claim(rig, 0, "REST+ED=RESTED")
    shown = rig.view()
    rig.press("Y")
    assert player.words == ["RESTED"] and f"Yes +{player.score() - before}" in shown


TV = (427, 240, 0)


def test_on_a_tv_the_lattice_is_as_high_as_it_can_be_and_keys_page_its_report(tmp_path):
    rig = Rig(tmp_path)
    reshape(rig, *TV)
    open_lattice(rig)
    build(rig, "STARELINDOPEMCHSA", 5)
    tiles = [rect for rect, codes in rig.view().buttons if codes[0].startswith("TILE")]
    assert tiles[0].width * 5 > TV[0] / 2
    first, *others = sorted(hidden_words(rig))[:40]
    for word in (first, *others):
        rig.press(*word, "ENTER")
    assert first not in str(rig.view()).split()
    rig.press(*["DOWN"] * 40)
    assert first in str(rig.view()).split()
    rig.press("BREAK", "END", "ENTER")
    rig.view()
    rig.press("ENTER", "DOWN")
    report = top(rig)
    assert report.index == report.rows + 1 and report.chosen == report.page[1][0]
    assert all(word in rig.view() for word, _ in report.page) and not rig.view().faults()


def test_on_a_tv_a_verdict_has_room_and_names_its_keys(tmp_path):
    rig = Rig(tmp_path)
    reshape(rig, *TV)
    set_up(rig, letters="ZEBRAQ")
    draw(rig, 5)
    claim(rig, 0, "ZEBRA")
    texts = {text.text: text.rect for text in rig.view().texts}
    said = [texts[line] for line in ("AB claims ZEBRA", "✓ In the dictionary")]
    assert said[1].y - said[0].y >= 2 * said[0].height and {"Y", "N"} <= set(texts)


@pytest.mark.parametrize("shape", [(240, 490, 27), (440, 220, 27)])
@pytest.mark.parametrize("players", [3, 4])
def test_seats_keep_their_corners_in_a_pause(tmp_path, shape, players):
    rig = Rig(tmp_path)
    reshape(rig, *shape)
    names = [player.initials for player in set_up(rig, players).players]
    rig.press("BREAK")
    rects = [next(t.rect for t in rig.view().texts if t.text.startswith(n + " ")) for n in names]
    corners = [(rect.x > shape[0] / 2, rect.y > rects[0].y) for rect in rects]
    assert corners == [(False, False), (True, False), (True, True), (False, True)][:players]


def test_a_tablet_s_arrows_show_on_the_main_menu(tmp_path):
    def lit():
        return next(t.text for t in rig.view().texts if t.colour == NIGHT and len(t.text) > 1)

    rig, _ = small_phone(tmp_path)
    rig.press("ENTER")
    assert lit().startswith("Race")
    rig.press("DOWN")
    assert lit().startswith("Find")


def test_a_party_can_be_named_from_any_row_and_a_setting_keeps_to_its_line(tmp_path):
    rig, finger = small_phone(tmp_path)
    rig.press("ENTER", "DOWN", "DOWN", "ENTER")
    assert "as the words" in [text.text for text in rig.view().texts]
    rig.press("BREAK", "UP", "ENTER")
    tap(finger, "Names")
    assert rig.view().screen == "PartyNames"


def test_a_pool_that_grows_is_drawn_as_it_would_be_afresh(tmp_path):
    def described():
        rig.app.renderer.draw(c)
        return list(c.records[FIRST : c.records[NEW]])

    rig, _ = small_phone(tmp_path)
    set_up(rig)
    c = rig.app.canvas
    for _ in range(45):
        draw(rig, 1)
        kept = described()
        c.forget()
        assert kept == described()


LONGEST = "An unusually long meaning, of the kind that a user's own dictionary may have; " * 2


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("shape", [(240, 330, 33), (240, 490, 27), (400, 220, 27), (420, 290, 17)])
def test_a_crowded_table_and_a_long_meaning_are_whole(tmp_path, shape, large):
    rig = Rig(tmp_path)
    rig.app.settings["large"] = large
    game = set_up(rig, 4, letters="WALKED" + "W" * 99)
    game.players[0].words = ["WALK"] + ["MMMMWWWWMMMM"] * 9
    top(rig).lobby.meaning = lambda word: LONGEST
    for _ in range(60):
        game.draw()
    reshape(rig, *shape)
    stored = rig.app.canvas.views.of(top(rig)).tabletop
    assert not rig.view().faults()
    assert str(rig.view()).count("MMMMWWWWMMMM") + len(stored.stored[0]) == 9
    claim(rig, 1, "WALK+ED=WALKED")
    assert LONGEST in rig.view() and "Same root" in rig.view()


@pytest.mark.parametrize("size", ["320x240", "320x320"])
def test_large_text_on_a_board_is_larger(tmp_path, size):
    def height_of(word):
        start = meaning(lexicon(), word).split()[0]
        return min(text.rect.height for text in rig.view().texts if start in text.text.split())

    rig = Rig(tmp_path, size)
    rig.press("ENTER", "UP", "UP", "ENTER", "UP", "ENTER", "BREAK", "BREAK")
    set_up(rig, letters="ZEBRAQ")
    draw(rig, 5)
    claim(rig, 0, "ZEBRA")
    assert height_of("ZEBRA") == 14
    rig.press("Y", "END", "Y", "R", "LEFT", "DOWN")
    assert height_of("ZEBRA") >= 9
    rig.press("BREAK", "N", "DOWN", "ENTER")
    build(rig, "STREAEDLP", 3)
    rig.press("BREAK", "END", "ENTER")
    assert height_of(top(rig).chosen) >= 9


def test_the_smallest_screen_has_no_large_text_and_keeps_the_review_s_step(tmp_path):
    rig = Rig(tmp_path, "240x135")
    rig.press("ENTER", "UP", "UP", "ENTER")
    assert "large" not in top(rig).names
    rig.press("BREAK", "BREAK")
    set_up(rig, letters="ZEBRAQ")
    draw(rig, 5)
    top(rig).lobby.meaning = lambda word: LONGEST
    rig.press("END", "Y", "R", "ENTER")
    assert "letters drawn" in rig.view() and "unusually long meaning" in rig.view()
