"""What we add to Lattice: pausing, hints, parties, turning, and clocks that misbehave."""

from datetime import datetime
from operator import ne

import pytest

from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket_dict.bundles import cut_image
from support.harness import DICTIONARIES, SIZES, Rig, top
from support.lattice_play import build, choose, enter, hidden_words, open_lattice, set_size
from support.lockstep import Recorder

RICH = "STREAEDLP"


def start(tmp_path, size="320x240", **options):
    rig = Rig(tmp_path, size, **options)
    open_lattice(rig)
    return rig


def test_pausing_hides_the_letters_stops_the_clock_and_outlasts_the_power(tmp_path):
    rig = start(tmp_path)
    choose(rig, "play")
    rows, word = rig.view().lines()[:5], next(iter(hidden_words(rig)))
    enter(rig, word)
    rig.run(60_000)
    rig.press("PAUSE")
    rig.run(400_000)
    assert not any(row in rig.view().lines() for row in rows)
    for device in (start(tmp_path), rig):
        assert device.view().screen == "Paused"
        device.press("ENTER")
        assert device.view().lines()[:5] == rows and "4:00" in device.view()
        enter(device, word)
        assert "found already" in device.view()


def test_a_running_game_is_saved_seldom_and_only_in_a_lull(switch_on):
    device = switch_on("240x135")
    open_lattice(device)
    build(device, RICH, 3)
    writes = device.circuit.flash_writes
    for _ in range(20):
        device.press("A")
        device.run(1000)
    assert device.circuit.flash_writes == writes
    device.run(20_000)
    assert device.circuit.flash_writes == writes + 2


def test_the_countdown_crosses_the_wrap_of_the_tick_counter(tmp_path):
    rig = start(tmp_path, first_tick=2**30 - 30_000)
    build(rig, RICH, 3)
    rig.run(60_000)
    assert "4:00" in rig.view()


def test_with_no_date_the_table_is_tonight_until_the_clock_is_set(tmp_path):
    rig = start(tmp_path)
    build(rig, RICH, 3)
    enter(rig, "LEAP")
    rig.press("BREAK", "END", "BREAK")
    choose(rig, "today")
    assert "Tonight" in rig.view() and "PLAYER" in rig.view()
    assert not any(b"2021" in path.read_bytes() for path in tmp_path.iterdir())
    rig.press("BREAK", "BREAK", "DOWN", "ENTER", *["DOWN"] * 4, "ENTER")
    rig.press("DOWN", "RIGHT", "DOWN", "LEFT", "ENTER")
    assert rig.date == datetime(2026, 2, 28, 12)


def test_a_clock_set_back_loses_no_new_score_and_days_are_bounded(tmp_path):
    for day in (20, 21, 22, 23, 24, 25, 1):
        rig = start(tmp_path, date=datetime(2026, 12, day))
        build(rig, "A", 3)
        rig.press("BREAK", "END")
    assert [int(path.stem[-2:]) for path in sorted(tmp_path.glob("day*"))] == [1, 22, 23, 24, 25]


def test_an_untimed_game_with_three_letter_words_and_qu_has_its_own_category(tmp_path):
    rig = start(tmp_path)
    choose(rig, "rules")
    rig.press("DOWN", "ENTER", "0", "ENTER", "DOWN", "DOWN", "LEFT", "DOWN", "ENTER", "BREAK")
    rig.press(*["UP"] * 5)
    build(rig, "QITXXEXXX", 3)
    rig.run(4_000_000)
    enter(rig, "QUITE", "TIE")
    assert "Qu" in rig.view() and "66:40" in rig.view() and "3 2 words" in rig.view()
    rig.press("BREAK", "END")
    assert "D3x0-3-QU" in rig.view()


def test_a_lattice_seen_before_counts_as_built(tmp_path):
    for category in ("5x300", "D5x300"):
        rig = start(tmp_path, seed=9)
        choose(rig, "play")
        rig.press("BREAK", "END")
        assert rig.view().lines()[0] == "PLAYER " + category


def test_a_code_gives_the_same_lattice_with_another_dictionary(tmp_path):
    rig = start(tmp_path / "a", words="nl")
    choose(rig, "play")
    rows = rig.view().lines()[:5]
    rig.press("PAUSE")
    code = rig.view().lines()[-2]
    other = start(tmp_path / "b", dictionaries={"en": DICTIONARIES["en"]})
    choose(other, "code")
    other.press(*code[:-1], "ENTER")
    assert "no code" in other.view()
    other.press(code[-1], "ENTER")
    assert len(code) == 8 and other.view().lines()[:5] == rows


def test_turning(tmp_path):
    rig = start(tmp_path)
    build(rig, "ABCDEFGHI", 3)
    rig.press("RIGHT")
    assert rig.view().lines()[:3] == ["GDA", "HEB", "IFC"]
    rig.press("LEFT", "LEFT")
    assert rig.view().lines()[:3] == ["CFI", "BEH", "ADG"]


def test_hints_help_and_mark_the_game(tmp_path):
    rig = start(tmp_path)
    build(rig, "GRASSEPPOHRXXXXXXXXXXXXXX", 5)
    words = [word for word, marks in hidden_words(rig).items() if not marks & OFFENSIVE]
    enter(rig, "GRASS")
    rig.press("HINT")
    everyday = [word for word, marks in hidden_words(rig).items() if marks & EVERYDAY]
    longest = max(map(len, everyday))
    assert f"{len(everyday) - 1} words to look for. The longest has {longest} letters" in rig.view()
    rig.press("HINT")
    (tile,) = top(rig).board.lit
    letter = top(rig).game.grid.letters[tile]
    assert any(
        f"of {len(w)} letters starts on this {w[0]}" in rig.view() for w in words if w[0] == letter
    )
    rig.press("BREAK", "END")
    assert "With hints" in rig.view() and not list(tmp_path.glob("lattice-best*"))


def test_a_party_strikes_out_shared_words(tmp_path):
    rig = start(tmp_path)
    choose(rig, "party", "3")
    one, two, three = [word for word in hidden_words(rig) if len(word) == 5][:3]
    enter(rig, one)
    assert top(rig).game.lists[0].count == 0
    rig.run(303_000)
    for player, words in enumerate([(one, two), (two, "ZZZZ"), (two, three, one)], 1):
        assert f"Player {player}: type your list" in rig.view()
        enter(rig, *words)
        rig.press("BREAK")
        if player == 1:
            rig = start(tmp_path)
            rig.press("ENTER")
    assert "Player 1 0 Player 2 0 Player 3 2 ★" in rig.view() and "3 of" in rig.view()
    rig.press("P", "RIGHT", "RIGHT")
    assert f"{three} Found by others too: ✗{two} ✗{one}" in rig.view()


@pytest.mark.parametrize("size", ["320x240", "240x135"])
def test_the_list_of_words_shows_a_tilde(switch_on, size):
    """As clearly in its top row as under another word."""
    pictures = []
    for number, words in enumerate((["ANOS", "ANOS"], ["AÑOS", "ANOS"], ["ANOS", "AÑOS"])):
        device = switch_on(size, data=str(number), dictionaries={"es": DICTIONARIES["es"]})
        open_lattice(device)
        build(device, RICH, 3)
        for word in words:
            top(device).game.lists[0].add(word, 1)
        device.press("A", "DELETE")
        pictures.append(device.panel.pixels())
    under, on_top = (sum(map(ne, pictures[0], picture)) for picture in pictures[1:])
    assert under == on_top >= 8


def test_a_word_past_a_cut_is_too_long_and_not_unlisted(tmp_path):
    (tmp_path / "en.ppd").write_bytes(cut_image(DICTIONARIES["en"], 5))
    rig = start(tmp_path, dictionaries={"en": tmp_path / "en.ppd"})
    build(rig, RICH, 3)
    enter(rig, "DEALER")
    assert "Too long for this dictionary" in rig.view()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("tiles", range(3, 11))
def test_every_size_is_readable(tmp_path, size, tiles):
    rig = start(tmp_path, size)
    build(rig, "WQMISUNDERSTANDING"[: tiles * tiles], tiles)
    drawn = rig.view().texts[: tiles * tiles]
    assert "".join(text.text for text in drawn) == top(rig).game.grid.letters
    assert min(text.rect.height for text in drawn) >= 8
    if tiles == 10:
        enter(rig, "W" * 45)
    rig.press("BREAK", "END", "ENTER", "RIGHT")


def test_a_pico_s_heap_holds_a_10x10_game_and_its_report(switch_on, pico_heap):
    recorder = Recorder(switch_on(seed=1))
    open_lattice(recorder)
    set_size(recorder, 10)
    choose(recorder, "play")
    enter(recorder, *sorted(hidden_words(recorder), key=len)[-12:])
    for keys in (
        "HINT",
        "HINT",
        "PAUSE ENTER",
        "BREAK END",
        "S",
        "ENTER ENTER",
        "RIGHT",
        "BREAK BREAK",
    ):
        recorder.press(*keys.split())
        recorder.look()
    choose(recorder, "best")
    recorder.look()
    recorder.repeat_on(switch_on(seed=1, data="other", micropython=pico_heap))
