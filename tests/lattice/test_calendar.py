"""Streaks, days and links, whatever the clock says and in whatever order the days come."""

import json
import random
import shutil
from datetime import date, datetime, timedelta
from pathlib import Path
from zlib import crc32

import pytest

from pickpocket.drivers.folder import Folder
from pickpocket.lattice import SAVES
from pickpocket.lattice.daily import FAIR_DAYS, FAIR_FROM, daily_lattice
from pickpocket.lattice.days import file_today
from pickpocket.lattice.deal import deals_of, from_code
from pickpocket.lattice.scores import Score
from pickpocket.lattice.streak import Streak, date_of, day_of
from pickpocket.system.assets import language_file
from pickpocket.system.storage import Storage
from pickpocket_dict.bundles import LANGUAGES
from support.harness import Rig, lexicon, top
from support.lattice_play import choose, enter, hidden_words, open_lattice


def on(day, data):
    rig = Rig(data, date=day and datetime.fromisoformat(day))
    open_lattice(rig)
    return rig


def play_daily(day, data, *keys):
    rig = on(day, data)
    choose(rig, "daily")
    rig.press(*keys, "BREAK", "END")
    return rig


def follow(link, day, data):
    rig = Rig(data, date=day and datetime.fromisoformat(day))
    rig.app.start_game("lattice", lexicon(), link)
    rig.run(2500)
    return rig


def code_for(day):
    return daily_lattice(lexicon(), day)[1]


def test_days_are_numbered_both_ways():
    for count in range(0, 27_000, 7):
        day = str(date(2026, 1, 1) + timedelta(count))
        assert day_of(day) - day_of("2026-01-01") == count and date_of(day_of(day)) == day


def test_a_daily_on_a_wrong_date_leaves_the_streak_alone(tmp_path):
    for day, streak in (("13", 1), ("14", 2), ("01", 1), ("15", 3)):
        assert f"streak: {streak}" in play_daily("2027-03-" + day, tmp_path).view()


@pytest.mark.parametrize("seed", range(5))
def test_a_streak_follows_from_the_days_played_in_any_order(tmp_path, seed):
    chance, storage = random.Random(seed), Storage(Folder(str(tmp_path)))
    days = [date(2028, 2, 22) + timedelta(n) for n in range(12)] + [date(2099, 1, 1)]
    chance.shuffle(days)
    for day in days:
        streak = Streak(storage, "en")
        streak.add(str(day), 1, 1, False, False)
        streak.save()
    assert [streak.days(f"2028-03-0{n}") for n in (4, 5, 6)] == [12, 12, 0]
    for _ in range(40):
        streak.add(str(date(2040, 1, 1) + timedelta(chance.randrange(9999))), 7, 999, True, False)
    streak.save()
    assert streak.days("2028-03-05") == streak.last["best"] == 12
    assert (
        storage.size("lattice-streak-en") <= {n: size for n, size, _ in SAVES}["lattice-streak-{}"]
    )


def test_a_released_streak_goes_on(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "released/2/saves/lattice-streak-en.sav", tmp_path)
    assert "✓ streak 1" in on("2026-12-25", tmp_path).view()
    assert "streak: 2" in play_daily("2026-12-26", tmp_path).view()


def test_days_dated_years_ahead_make_way_for_real_ones(tmp_path):
    storage, real = Storage(Folder(str(tmp_path))), [f"2027-01-0{n}" for n in range(1, 7)]
    for day in [f"2040-01-0{n}" for n in range(1, 6)] + real + [""]:
        file_today(storage, "5x300@en", Score("A", 1, 2, 3, day, False))
    assert storage.names("day-") == ["day-" + day for day in (*real[1:], "tonight")]


def test_the_day_s_code_is_the_daily_whatever_the_settings(tmp_path):
    rig = on("2027-03-13", tmp_path)
    choose(rig, "code")
    rig.press(*"CATMGVNY")
    assert "5x5, Daily lattice, 5:00, 4 letters or more" in rig.view()
    rig.press("BREAK", *["UP"] * 4, "RIGHT")
    choose(rig, "code")
    rig.press(*"CATMGVNY", "ENTER", "BREAK", "END")
    assert " 5x300-DAILY" in rig.view() and "streak: 1" in rig.view()
    assert "D5x300-DAILY" in play_daily("2027-03-13", tmp_path).view()


def test_a_typed_code_shows_its_rules_before_the_clock_starts(tmp_path):
    rig = on("2027-03-13", tmp_path)
    rig.press("RIGHT")
    choose(rig, "code")
    rig.press(*"CAXTKFSK")
    assert "5x5, rush, 4 letters or more" in rig.view()
    rig.press("DELETE")
    assert "rush" not in rig.view()


def test_a_lattice_that_was_played_ahead_of_its_day_is_no_first_try(tmp_path):
    follow(code_for("2027-03-20"), "2027-03-13", tmp_path).press("BREAK", "END")
    rig = play_daily("2027-03-20", tmp_path, "HINT")
    assert "D5x300-DAILY" in rig.view()
    assert top(rig).share()[0].endswith("streak: 1, with hints, seen before")


@pytest.mark.parametrize(
    ("link", "day", "counts"),
    [
        ("daily", "2027-05-02", True),
        ("{}", "2027-05-02", True),
        ("{}", "2027-05-01", True),  # it has begun in the sender's country
        ("{}&day=2027-05-02", "2027-05-02", True),
        ("{}&day=2027-05-02", "2027-05-01", True),
        ("{}&day=2027-05-02", "2027-05-03", False),
        ("daily&day=2027-05-02", "2028-01-01", False),
    ],
)
def test_a_day_s_link(tmp_path, link, day, counts):
    code = code_for("2027-05-02")
    rig = follow(link.format(code), day, tmp_path)
    rig.press("BREAK", "END")
    line, shared = top(rig).share()
    assert "2027-05-02" in line and shared == code + "&day=2027-05-02"
    assert Streak(rig.app.storage, "en").has("2027-05-02") == counts == ("streak: 1" in line)


def test_a_link_s_rules_hold_for_that_game_alone(tmp_path):
    link = "CAXTKFSK&way=classic&seconds=90&shortest=3"
    rig = follow(link, None, tmp_path)
    rig.press("HINT", "BREAK", "END")
    assert top(rig).share() == ("Lattice D5x90-3: Starter, words: 0, with hints", link)
    rig.press("Y")
    assert top(rig).game.category() == "5x300"


@pytest.mark.parametrize(
    "rules",
    ["way=x", "seconds=-1", "seconds=x", "seconds=3601", "shortest=2", "day=2027-02-30", "day=2027",
     "day=2027-1-1", "day=2027-x-01", "day=1999-01-01", "day", "day=2027-01-01-01"],
)  # fmt: skip
def test_a_link_with_impossible_rules_gets_a_message(tmp_path, rules):
    assert "cannot be" in follow("CAXTKFSK&" + rules, "2027-05-02", tmp_path).view()


def test_a_day_that_has_not_come_is_not_given_away(tmp_path):
    assert "has not come" in follow("daily&day=2027-05-04", "2027-05-02", tmp_path).view()


def test_earlier_days_are_practice(tmp_path):
    play_daily("2027-02-27", tmp_path)
    rig = on("2027-03-01", tmp_path)
    rig.press("DOWN", "DOWN", "RIGHT", "LEFT", "LEFT")
    assert "✓ 2027-02-27" in rig.view()
    rig.press("RIGHT", "ENTER")
    assert top(rig).game.code == code_for("2027-02-28")
    rig = on("2027-03-01", tmp_path)
    rig.press("S")
    assert "D5x300-DAILY" in rig.view() and "streak" not in rig.view()
    assert "streak: 1" in play_daily("2027-03-01", tmp_path).view()


_COUNT_DAYS = """
from pickpocket.lattice.daily import daily_lattice
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver
lexicon, solver = Lexicon(sys.argv[1], bytearray(1 << 21)), Solver()
for date in sys.argv[2:]:
    grid, code = daily_lattice(lexicon, date)
    solver.start(lexicon, grid)
    while solver.step(1 << 28):
        pass
    print(code, solver.words)
"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_dailies_keep_to_the_band_of_a_fair_deal(mp64, language):
    first, chance = date.fromisoformat(FAIR_FROM), random.Random(1)
    days = [
        str(first + timedelta(n)) for n in (0, FAIR_DAYS - 1, *chance.sample(range(26_000), 150))
    ]
    low, high = deals_of(language)[2][4:6]
    lines = mp64.run(_COUNT_DAYS, lexicon(language).path, *days).splitlines()
    for day, (code, words) in zip(days, map(str.split, lines), strict=True):
        grid, same = daily_lattice(lexicon(language), day)
        assert low <= int(words) <= high and code == same and from_code(code).tiles == grid.tiles


def test_the_days_that_were_picked_never_change(pickpocket):
    picks = b"".join(language_file(code, "daily.txt") for code in ("en", "fr", "nl", "de", "es"))
    assert crc32(picks) == 699366708
    codes = [
        json.loads(pickpocket("daily", day, "--json").out)["code"]
        for day in ("2027-03-31", FAIR_FROM)
    ]
    assert codes == ["CAOWGDCQ", "CADUZFLT"]


@pytest.mark.parametrize("earlier", [False, True])
def test_practice_names_its_day_and_earns_no_record(tmp_path, earlier):
    rig = Rig(tmp_path, "240x135", date=datetime(2027, 1, 12))
    open_lattice(rig)
    for practice in (False, True):
        choose(rig, "daily", *["LEFT"] * (practice and earlier))
        enter(rig, *list(hidden_words(rig))[: 1 + 20 * practice])
        rig.press("BREAK", "END")
        assert ("A new record" in rig.view()) != practice
        assert ("2027-01-11" if practice and earlier else "2027-01-12") in rig.view()
        rig.press("BREAK")
