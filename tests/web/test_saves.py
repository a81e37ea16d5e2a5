"""Nothing is lost: to a reload, a closed or hidden tab, a second tab, or storage that fails."""

import re
import zipfile

import pytest
from browsing import FOLDER, Mirror
from steps import finish_lattice, lattice_in_progress, resume_lattice

from support.snaffle_play import draw, set_up

ITEM = f"pickpocket /{FOLDER} saves"


def clock(tab):
    return re.search(r"\d:\d\d", tab.text())[0]


def test_snaffle_goes_on_after_a_reload(open_tab, tmp_path):
    mirror = Mirror(tab := open_tab(), tmp_path)
    game = set_up(mirror)
    draw(mirror, 7)
    mirror.run(1000)
    tab.reload().press("ENTER")
    assert tab.screen() == "Table"
    assert game.pool in tab.text().replace(" ", "") and str(game.left()) in tab.text()


def test_lattice_goes_on_after_a_reload_and_after_its_tab_is_closed(open_tab):
    tab = open_tab()
    lattice_in_progress(tab)
    resume_lattice(tab.reload())
    tab.press(*"LEAP", "ENTER")
    tab.page.goto("about:blank")  # which ends the page as closing does, and can be waited for
    other = open_tab(beside=tab)
    tab.page.close()
    resume_lattice(other)
    assert b"LEAP" in other.stored()["/saves/lattice-game-en.sav"]


def test_a_hidden_tab_pauses_and_saves(open_tab):
    tab = open_tab()
    word = lattice_in_progress(tab)
    before = clock(tab)
    tab.hide()
    assert word.encode() in tab.stored()["/saves/lattice-game-en.sav"]
    tab.run(3_600_000)
    tab.hide(False)
    tab.run(600)
    assert tab.screen() == "Paused"
    tab.hit("ENTER")
    tab.run(100)
    assert abs(int(clock(tab)[-2:]) - int(before[-2:])) <= 1 and clock(tab)[0] == before[0]


def test_a_second_tab_takes_over_with_all_that_the_first_had(open_tab, host):
    first = open_tab()
    lattice_in_progress(first)
    second = open_tab(beside=first)
    first.shows("open in another tab")
    resume_lattice(second.reload())
    second.press(*"LEAP", "ENTER")
    with first.page.expect_navigation():
        first.choose("Play here")
    second.shows("open in another tab")
    resume_lattice(first.ready().reload())
    assert b"LEAP" in first.stored()["/saves/lattice-game-en.sav"]


def test_a_tab_never_overwrites_saves_that_it_has_not_seen(open_tab):
    tab = open_tab()
    lattice_in_progress(tab)
    theirs = '{"version":1,"files":{"/saves/x.sav":"eA=="}}'
    tab.page.evaluate("([key, item]) => localStorage.setItem(key, item)", [ITEM, theirs])
    tab.hide()
    tab.shows("open in another tab")
    assert tab.stored() == {"/saves/x.sav": b"x"}


def test_full_storage_is_said_and_play_goes_on_and_is_saved_once_there_is_room(open_tab):
    tab = open_tab()
    tab.page.evaluate("""() => {
        for (let size = 1 << 23, key = 0; size; ) {
            try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    lattice_in_progress(tab)
    tab.shows("storage is full")
    tab.page.evaluate("localStorage.clear()")
    tab.hide()
    assert tab.page.text_content("#notices") == ""
    resume_lattice(tab.reload())


def test_forbidden_storage_is_said_and_a_backup_still_holds_the_game(open_tab):
    forbid = """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("", "SecurityError"); }
    });"""
    tab = open_tab(before=forbid)
    tab.shows("forbids saving")
    lattice_in_progress(tab)
    with tab.page.expect_download() as started:
        tab.choose("Download a backup")
    with zipfile.ZipFile(started.value.path()) as backup:
        assert b"DEALER" in backup.read("files/saves/lattice-game-en.sav")


@pytest.mark.parametrize(
    ("item", "said"),
    [
        ('{"version":2,"files":{}}', "newer Pickpocket"),
        ('{"version":1,"files":{"/saves/a.sav":"?"}}', "set aside"),
        ('{"version":1,"fi', "set aside"),
    ],
)
def test_saves_that_cannot_be_read_are_kept(open_tab, item, said):
    tab = open_tab()
    tab.page.evaluate("([key, item]) => localStorage.setItem(key, item)", [ITEM, item])
    tab.reload().shows(said)
    lattice_in_progress(tab)
    assert item in tab.page.evaluate("Object.values(localStorage)")


def test_a_returning_player_lands_on_the_menu_or_on_their_game(open_tab):
    tab = open_tab().wait_until_kept()
    assert tab.reload().screen() == "Welcome"
    tab.press("ENTER")
    assert tab.reload().screen() == "MainMenu"
    tab.press("BREAK")
    lattice_in_progress(tab)
    assert tab.reload().screen() == "Paused"


PERSIST = """window.asked = 0;
    Object.assign(navigator.storage ?? {}, {
        persist: async () => (asked++, GRANTED),
        persisted: async () => GRANTED && asked > 0,
    });"""


@pytest.mark.parametrize(
    ("granted", "safari", "notice", "advice"),
    [
        ("false", "", "may erase", "Add to Home Screen or Install"),
        ("true", "navigator.standalone = false;", "may erase", "seven days"),
        ("true", "", "only in this browser", ""),
    ],
)
def test_once_there_is_something_to_lose_a_way_to_keep_it_is_offered(
    open_tab, granted, safari, notice, advice
):
    tab = open_tab("small phone", touch=True, before=PERSIST.replace("GRANTED", granted) + safari)
    lattice_in_progress(tab)
    assert tab.page.text_content("#notices") == ""
    finish_lattice(tab)
    tab.shows(notice)
    assert tab.evaluate("asked") == 1
    tab.choose("Keep them")
    tab.shows("Download a backup")
    risk = tab.page.locator("#risk")
    assert advice in risk.inner_text() if advice else risk.is_hidden()
    tab.reload().wait_until_kept().run(1000)
    assert tab.page.text_content("#notices") == ""
