"""The lattice of the day, ranks, the other ways to play, and pointing."""

import json
from datetime import date, datetime, timedelta

import pytest

from pickpocket.lattice.daily import daily_lattice
from pickpocket.lattice.deal import from_code
from pickpocket.lattice.rules import MODES
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.lexicon.solver import Solver
from pickpocket_dict.bundles import cut_image
from support.harness import DICTIONARIES, Rig, lexicon, top
from support.lattice_play import build, choose, enter, hidden_words, open_lattice

RICH = "STREAEDLP"
DAY = datetime(2026, 12, 25, 12)


def start(data, **options):
    rig = Rig(data, **options)
    open_lattice(rig)
    return rig


@pytest.fixture
def rig(tmp_path):
    return start(tmp_path)


def everyday(rig):
    return [word for word, marks in hidden_words(rig).items() if marks & EVERYDAY]


def play_daily(data, day, words=1):
    rig = start(data, date=day)
    choose(rig, "daily")
    enter(rig, *everyday(rig)[:words])
    rig.press("BREAK", "S")
    return rig


def test_a_day_s_lattice_never_changes(pickpocket):
    printed = json.loads(pickpocket("daily", "2026-12-25", "--json").out)
    assert printed == {
        "date": "2026-12-25",
        "size": 5,
        "letters": "IROERNRDTIENPWUILCSTLDSTI",
        "code": "CAUXCHMT",
    }
    assert from_code(printed["code"]).letters == printed["letters"]
    assert printed["letters"] not in pickpocket("daily", "2026-12-26", "--json").out
    assert (
        printed["letters"]
        not in pickpocket("daily", "2026-12-25", "--json", "--language", "fr").out
    )


@pytest.mark.parametrize("text", ["2026-02-30", "tomorrow", "1999-01-01", ""])
def test_a_bad_date_is_refused(pickpocket, text):
    for command in (["daily", text], ["play", "--date", text]):
        result = pickpocket(*command)
        assert result.status == 2 and ("not a date" in result.err or "runs from" in result.err)


def test_it_is_the_same_on_micropython_and_with_a_dictionary_cut_short(mp32, tmp_path):
    (tmp_path / "cut.ppd").write_bytes(cut_image(DICTIONARIES["en"], 5))
    code = "from pickpocket.lattice.daily import daily_lattice\n"
    code += "from pickpocket.lexicon.reader import Lexicon\n"
    code += "print(daily_lattice(Lexicon(sys.argv[1], bytearray(4096)), '2027-03-01')[1])"
    assert (
        mp32.run(code, str(tmp_path / "cut.ppd")).strip()
        == daily_lattice(lexicon(), "2027-03-01")[1]
    )


@pytest.mark.parametrize("language", ["en", "fr", "nl", "de"])
def test_no_day_is_barren(language):
    solver = Solver()
    for day in range(0, 365, 31):
        grid, _ = daily_lattice(lexicon(language), str(date(2027, 1, 1) + timedelta(day)))
        solver.start(lexicon(language), grid)
        while solver.step(1 << 28):
            pass
        assert solver.words >= 35


def test_a_streak_grows_by_the_day_and_ends_with_a_gap(tmp_path):
    for days, words, streak in ((5, 1, 1), (6, 2, 2), (6, 5, 2), (7, 3, 3), (9, 1, 1)):
        day = DAY + timedelta(days)
        rig = play_daily(tmp_path, day, words)
        line, code = top(rig).share()
        assert line in rig.view() and code == f"{top(rig).game.code}&day={day:%F}"
        assert (
            f"{day:%F} EN" in line
            and f"words: {2 if days == 6 else words}, streak: {streak}" in line
        )
        assert ("D5x300-DAILY" in rig.view()) == (words == 5)


def test_a_board_with_no_date_asks_for_it(rig):
    choose(rig, "daily")
    assert "What day is it?" in rig.view()
    rig.press("RIGHT", "ENTER")
    assert top(rig).game.grid.letters == daily_lattice(lexicon(), "2027-01-01")[0].letters


def test_play_takes_a_date(pickpocket, tmp_path):
    letters = daily_lattice(lexicon(), "2030-05-06")[0].letters
    (tmp_path / "keys").write_text(f"press ENTER DOWN ENTER DOWN DOWN ENTER\nexpect {letters}")
    assert pickpocket("play", "--date", "2030-05-06", "--script", tmp_path / "keys").status == 0


def test_ranks_rise_with_the_everyday_words_and_the_best_miss_is_named(rig):
    build(rig, RICH, 3)
    words = sorted(everyday(rig), key=len)
    assert "Starter 4 to Seeker" in rig.view()
    enter(rig, *words[:3], next(w for w, marks in hidden_words(rig).items() if marks == 1))
    assert "Starter 1 to Seeker" in rig.view()
    enter(rig, *words[3:19])
    assert "Great 9 to Expert" in rig.view()
    rig.press("BREAK", "S")
    best = min(words, key=lambda word: (-len(word), word))
    assert "11% Great" in rig.view() and f"Best missed: {best}" in rig.view()


def start_way(rig, mode):
    rig.press(*["RIGHT"] * MODES.index(mode))
    build(rig, RICH, 3)
    return top(rig).game


def test_a_rush_gains_time_for_each_word(rig):
    game = start_way(rig, "rush")
    enter(rig, "LEAP", "DEALER")
    assert game.ms + game.ms_left() == 60_000 + 5000 + 9000
    rig.run(game.ms_left() + 100)
    assert "D3x60-RUSH" in rig.view()


def test_the_third_strike_ends_it_though_the_power_goes_between(rig, tmp_path):
    start_way(rig, "strikes")
    enter(rig, "LEAP", "LEAP", "SEA", "QQQQ", "STRE")
    rig = start(tmp_path)
    rig.press("ENTER")
    assert "✗✗✓" in rig.view()
    enter(rig, "QQQQ", "SPY")
    assert "D3x0-STRIKES" in rig.view() and "1 of 181" in rig.view()


def test_thirty_guesses(rig):
    start_way(rig, "guesses")
    enter(rig, *everyday(rig)[:28], "QQQQ")
    assert rig.view().screen == "Play"
    enter(rig, "WWWW")
    assert "D3x0-GUESSES" in rig.view() and "28 of 181" in rig.view()


def test_your_words_are_counted_and_scroll(rig):
    build(rig, RICH, 3)
    words = everyday(rig)[:45]
    enter(rig, *words)
    assert "45 words" in rig.view() and rig.view().lines()[-2] == words[-5]
    rig.press(*["DOWN"] * 60)
    assert rig.view().lines()[-6:-1] == words[4::-1]


def test_a_report_sorts_by_length_and_can_be_saved(rig, tmp_path):
    build(rig, RICH, 3)
    hidden = {word: marks for word, marks in hidden_words(rig).items() if not marks & OFFENSIVE}
    found = ["LEAP", "DEALER", "LEAST"]
    enter(rig, *found)
    rig.press("BREAK", "S", "ENTER", "L")
    listed = []
    while not listed or top(rig).index:
        listed += [word for word, _ in top(rig).page]
        rig.press("ENTER")
    missed = sorted(set(hidden) - set(found), key=lambda word: (-len(word), word))
    common = [word for word in missed if hidden[word] & EVERYDAY]
    rare = [word for word in missed if word not in common]
    assert listed == [*common, "DEALER", "LEAST", "LEAP", *rare]
    rig.press("S")
    assert (tmp_path / "report-1.sav").exists() and "Saved as report 1" in rig.view()


def test_tiles_can_be_pointed_at_and_keep_the_path_that_was_taken(rig):
    build(rig, RICH, 3)
    codes = [codes[0] for _, codes in rig.view().buttons[:9]]
    for tile in (0, 7, 3, 1, 3, 4, 8):  # S is a slip, and T is taken back
        rig.press(codes[tile])
    assert (top(rig).typed, top(rig).board.lit) == ("LEAP", [7, 3, 4, 8])
    rig.press("ENTER")
    assert "LEAP" in top(rig).game.lists[0]
