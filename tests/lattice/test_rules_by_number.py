"""Rules L1 to L14 of docs/lattice.md."""

from datetime import datetime
from pathlib import Path

import pytest

from pickpocket.lattice.grid import points
from pickpocket.lattice.rules import Round
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.ui import colours
from pickpocket.ui.records import SLANT
from support.harness import Rig, lexicon, top
from support.lattice_play import build, choose, enter, hidden_words, open_lattice, saved_round

CASES = [
    line.split() for line in Path(__file__).with_name("cases.txt").read_text().splitlines()[1:]
]
RICH = "STREAEDLP"
CHRISTMAS = datetime(2026, 12, 25, 20)


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path, date=CHRISTMAS)
    open_lattice(rig)
    return rig


def restart(tmp_path, **options):
    rig = Rig(tmp_path, **options)
    open_lattice(rig)
    return rig


def tiles(rig):
    """The letters as drawn, with the colour of each."""
    return [t for t in rig.view().texts if t.area.x == 0 and t.rect.y < 200]


def lit(rig):
    return "".join(tile.text for tile in tiles(rig) if tile.colour == colours.WHITE)


def play(rig, *words):
    """A built game, back to the top of the menu. Returns its result as it was shown."""
    build(rig, RICH, 3)
    enter(rig, *words)
    rig.press("BREAK", "END")
    view = rig.view()
    rig.press("BREAK")
    return view


def rename(rig, name):
    choose(rig, "rules")
    rig.press("DOWN", "DOWN", "ENTER", *name, "ENTER", "BREAK", *["UP"] * 5)


@pytest.mark.parametrize(
    ("presses", "word", "menu", "help_title"),
    [
        (0, "HOUSE", "Daily lattice", "Finding words"),
        (1, "ELEVE", "Grille du jour", "Trouver des mots"),
        (2, "IJZER", "Dagrooster", "Woorden vinden"),
        (3, "HAEUSER", "Tagesgitter", "Wörter finden"),
    ],
)
def test_l1_l14_four_languages_with_help(tmp_path, presses, word, menu, help_title):
    rig = Rig(tmp_path)
    assert "English Français Nederlands Deutsch" in rig.view()
    rig.press(*["RIGHT"] * presses)
    open_lattice(rig)
    assert menu in rig.view()
    rig.press("HELP")
    assert help_title in rig.view()
    rig.press("BREAK")
    build(rig, word, 10)
    enter(rig, word)
    assert top(rig).game.lists[0].count == 1


def test_l2_settings_persist(rig, tmp_path):
    assert "5x5 5:00" in rig.view()
    choose(rig, "rules")
    rig.press("LEFT", "LEFT", "DOWN", "ENTER", "9", "ENTER")
    assert rig.view().screen == "Prompt"
    rig.press("5", "ENTER", "DOWN", "ENTER", *"ZOE", "ENTER", "BREAK")
    assert "3x3 1:35" in restart(tmp_path).view() and "ZOE" in restart(tmp_path).view()


def test_l3_the_countdown(rig):
    choose(rig, "play")
    first, second = list(hidden_words(rig))[:2]
    assert len(tiles(rig)) == 25 and "5:00" in rig.view()
    enter(rig, first)
    rig.run(298_000)
    assert "0:02" in rig.view()
    rig.press(*second)
    rig.run(1900)
    rig.press("ENTER", "N", "S")  # too late for the word, and not meant for this screen
    assert rig.view().screen == "Result" and "1 of" in rig.view() and "Saved" not in rig.view()


def test_l4_a_word_lights_up_and_scores(rig):
    build(rig, RICH, 3)
    rig.press(*"DEA")
    assert lit(rig) == "EAD"
    rig.press(*"LER", "ENTER")
    assert len(lit(rig)) == 6 and "DEALER +3" in rig.view() and "3 1 word" in rig.view()
    enter(rig, "LEAP")
    assert "4 2 words" in rig.view()
    for word, reason in (
        ("SEA", "under 4 letters"),
        ("SPED", "not on the board"),
        ("STRE", "not in the dictionary"),
        ("LEAP", "found already"),
    ):
        enter(rig, word)
        assert f"{word}: {reason}" in rig.view() and "4 2 words" in rig.view()


@pytest.mark.parametrize(("letters", "size", "word", "outcome"), CASES, ids=lambda case: case[:16])
def test_l4_l5_l6_cases(letters, size, word, outcome):
    game = Round(saved_round(letters, int(size)), lexicon())
    assert (game.submit(word) or str(game.lists[0].points)) == outcome


def test_l5_points():
    assert [points(n) for n in range(4, 17)] == [1, 2, 3, 5, 7, 9, 12, 15, 18, 21, 25, 29, 33]
    assert (points(3), points(25)) == (1, 69)


def test_l6_building(rig):
    choose(rig, "build")
    rig.press("LEFT", "LEFT", *"ABCDEFGHIJ")
    assert "No more than 9" in rig.view()
    rig.press(*["DELETE"] * 5, "ENTER")
    assert rig.view().lines()[:3] == ["ABC", "DAB", "CDA"]


def test_l7_l8_the_search_runs_behind_and_a_partial_list_sets_no_best(rig, tmp_path):
    choose(rig, "build")
    rig.press(*["RIGHT"] * 5, *"STREAMLINED")
    rig.press("ENTER", *"STREAM", "ENTER", work=False)
    solver = top(rig)._lobby.solver
    assert top(rig).game.lists[0].count == 1 and solver.words and not solver.complete
    rig.press("BREAK", "END", work=False)
    assert "The list is partial" in rig.view() and not list(tmp_path.glob("lattice-best*"))
    rig.run(0)
    assert "The list is complete" in rig.view() and list(tmp_path.glob("lattice-best*"))


def browse_all(rig):
    rig.press("ENTER")
    pages = [list(top(rig).page)]
    while rig.press("ENTER") or top(rig).index:
        pages.append(list(top(rig).page))
    return [entry for page in pages for entry in page]


def test_l8_the_report_lists_every_word_and_typing_it_gives_100_percent(rig):
    build(rig, RICH, 3)
    hidden = hidden_words(rig)
    polite = [word for word, marks in hidden.items() if not marks & OFFENSIVE]
    assert len(polite) < len(hidden)
    enter(rig, polite[3])
    rig.press("BREAK", "END")
    assert f"1 of {len(polite)} words" in rig.view()
    others = [word for word in polite if word != polite[3]]
    assert browse_all(rig) == (
        [(word, 0) for word in others if hidden[word] & EVERYDAY]
        + [(polite[3], 1)]
        + [(word, 2) for word in others if not hidden[word] & EVERYDAY]
    )
    for extra in ([], sorted(set(hidden) - set(polite))[:1]):
        while rig.view().screen != "LatticeMenu":
            rig.press("BREAK")
        build(rig, RICH, 3)
        enter(rig, *polite, *extra)
        rig.press("BREAK", "END")
        assert rig.view().lines()[1] == "100% Genius"


@pytest.mark.parametrize("keys", [("LEFT", "UP", "DOWN", "RIGHT"), ("F1", "F2", "F3", "F4")])
def test_l9_browsing(rig, keys):
    first, previous, following, last = keys
    build(rig, RICH, 3)
    rig.press("BREAK", "END")
    words = [word for word, _ in browse_all(rig)]
    for key, index in ((following, 1), (last, -1), (previous, -2), (first, 0), (previous, 0)):
        rig.press(key)
        assert sorted(lit(rig)) == sorted(words[index])
        assert f"{words[index]} +" in rig.view()
    _, clicked = rig.view().buttons[5]
    rig.press(*clicked)
    assert f"{words[5]} +" in rig.view()


def test_l10_a_report_is_saved_and_can_be_seen_again(rig, tmp_path):
    build(rig, RICH, 3)
    enter(rig, "DEALER")
    rig.press("BREAK", "END", "S")
    assert "Saved as report 1" in rig.view()
    words = browse_all(rig)
    rig = restart(tmp_path)
    choose(rig, "reports")
    assert "1 PLAYER D3x300 2026-12-25" in rig.view()
    rig.press("ENTER")
    assert browse_all(rig) == words


def test_l11_best_scores_by_player_and_category(rig):
    assert "A new record" in play(rig, "LEAP", "DEAL")
    assert "best yet" not in play(rig, "LEAP")
    rename(rig, "ZOE")
    assert "Your best yet" in play(rig, "LEAP")
    assert "A new record" in play(rig, "DEALER", "DEAL")  # as many words, more points
    choose(rig, "play")
    enter(rig, next(iter(hidden_words(rig))))
    rig.press("BREAK", "END", "BREAK")
    choose(rig, "best")
    assert "5x300 EN 1 ZOE" in rig.view() and "PLAYER" not in rig.view()
    rig.press("RIGHT")
    assert "D3x300 EN 1 ZOE" in rig.view() and "2 PLAYER" in rig.view()
    rig.press("R", "Y")
    assert "No scores yet" in rig.view()


def test_l12_today_survives_a_restart_and_turns_over_at_midnight(rig, tmp_path):
    play(rig, "LEAP")
    rig = restart(tmp_path, date=CHRISTMAS)
    build(rig, RICH, 3)
    enter(rig, "LEAP", "DEAL")
    rig.date = datetime(2026, 12, 26, 0, 0)
    rig.press("BREAK", "END", "BREAK")
    choose(rig, "today")
    assert "Today D3x300" in rig.view() and "2 2026-12-26" in rig.view()
    assert "2026-12-25" not in rig.view()
    rig.press("RIGHT")
    assert rig.view().lines()[0] == "2026-12-25 D3x300 EN" and "1 2026-12-25" in rig.view()


def test_l13_the_look_persists(rig, tmp_path):
    build(rig, RICH, 3)
    before = rig.view()
    assert {tile.colour for tile in tiles(rig)} == {colours.BLUE}
    rig.press("BREAK", "END", "BREAK")
    choose(rig, "look")
    for _ in top(rig).names:
        rig.press("LEFT", "DOWN")
    rig.press("BREAK")
    rig = restart(tmp_path)
    settings = top(rig)._lobby.settings
    assert all(settings[name] != settings._defaults[name] for name in ("word", "tiles", "font"))
    build(rig, RICH, 3)
    assert {tile.colour for tile in tiles(rig)} == {
        getattr(colours, settings["letters"].upper()) + SLANT
    }
    assert tiles(rig)[0].rect.x > before.texts[0].rect.x
    for text in ("Type words", "pause"):
        assert text in before and text not in rig.view()
