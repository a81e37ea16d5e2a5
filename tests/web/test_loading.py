"""What is fetched and when, with no network, with a failing one, and across an update."""

import re
import shutil
from pathlib import Path

import pytest
from browsing import Mirror
from playwright.sync_api import expect
from steps import build_lattice, finish_lattice, lattice_in_progress, open_lattice, resume_lattice

from pickpocket_host.web import site as builder
from support.snaffle_play import claim, draw, makeable, set_up

FIRST_VISIT_BYTES = 900_000
MEANING = "watchful"  # of the first word in the report
TO_FRENCH_LATTICE = ("RIGHT", "ENTER", "DOWN", "ENTER")
# Looks for a new version, and waits until it is installed or thrown away.
UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing?.state === "installing") {
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    }
}"""


def path_of(files, name):
    return next(path for path in files if path.endswith("/" + name))


def dictionaries_sent(host):
    return [path.rpartition("/")[2] for path, _ in host.sent if path.endswith(".ppd")]


def to_the_report(tab):
    finish_lattice(tab)
    tab.press("ENTER")
    assert tab.screen() == "Report"


def arrives_at(tab, screen):
    """Once the dialog of a download has closed."""
    expect(tab.page.locator("dialog[role]")).to_have_count(0)
    tab.run(600)
    assert tab.screen() == screen


def test_the_first_visit_is_small_and_the_next_needs_no_network(open_tab, host):
    tab = open_tab().wait_until_kept()
    assert sum(size for _, size in host.sent) <= FIRST_VISIT_BYTES
    assert dictionaries_sent(host) == ["en.ppd"]
    lattice_in_progress(tab)
    tab.wait_until_offline()
    host.down = True
    tab.page.context.set_offline(True)
    resume_lattice(tab.reload())
    to_the_report(tab)
    assert MEANING in tab.text()
    tab.page.goto(host.url + "licences.txt")
    assert "Nunito" in tab.page.content()


@pytest.mark.parametrize(("locale", "words"), [("es-MX", "es"), ("ja-JP", "en")])
def test_the_browsers_language_is_chosen(open_tab, host, locale, words):
    tab = open_tab(locale=locale).wait_until_kept()
    assert tab.page.get_attribute("html", "lang") == words
    assert dictionaries_sent(host) == [f"{words}.ppd"]
    tab.press("ENTER")
    assert f'"words": "{words}"'.encode() in tab.stored()["/saves/settings.sav"]


def test_it_is_ready_to_play_offline_only_once_all_of_the_chosen_language_is_kept(open_tab, host):
    tab = open_tab().wait_until_kept()
    ready = tab.page.locator("#offline:not([hidden])")
    assert ready.count() == 0  # for want of the meanings
    tab.choose("Backups and help")
    tab.wait_until_offline()
    tab.choose("Close")
    host.gate.clear()
    tab.page.wait_for_selector("#screen:focus")
    tab.press("RIGHT", "ENTER")
    assert ready.count() == 0
    host.gate.set()
    tab.wait_until_offline()
    host.down = True
    tab.reload().wait_until_kept().press("DOWN", "ENTER")
    assert tab.screen() == "LatticeMenu" and tab.page.get_attribute("html", "lang") == "fr"


def test_a_game_that_waits_in_a_dictionary_not_yet_fetched_comes_to_no_harm(open_tab, host):
    first = open_tab(locale="fr-FR")
    open_lattice(first)
    build_lattice(first)
    first.press(*"ETAL", "ENTER", "BREAK", "BREAK", "BREAK", "LEFT", "ENTER")
    before, item = first.stored(), first.evaluate("() => Object.entries(localStorage)")
    tab = open_tab()
    tab.evaluate("pairs => pairs.forEach((pair) => localStorage.setItem(...pair))", item)
    tab.reload().wait_until_kept()
    host.down = True
    tab.press("G")
    tab.shows("could not be fetched")
    tab.choose("Cancel")
    arrives_at(tab, "MainMenu")
    assert tab.stored() == before and "Settings" in tab.text()
    host.down = False
    tab.press("G")
    arrives_at(tab, "Paused")
    tab.press("ENTER")
    assert "ETAL" in tab.text()


def test_a_browser_that_is_too_old_is_told_so(open_tab):
    tab = open_tab(before="delete CanvasRenderingContext2D.prototype.roundRect;", wait=False)
    expect(tab.page.locator("#starting")).to_contain_text("too old")
    oldest = re.search("needs (.*) or later", tab.page.inner_text("#starting"))[1]
    assert oldest in (Path(__file__).parents[2] / "README.md").read_text("utf-8")


def test_a_site_for_families_starts_with_that_on_and_it_can_be_turned_off(open_tab, host):
    host.files.update(builder.build(["en"], family=True))
    (tab := open_tab()).press("ENTER", "DOWN", "DOWN", "ENTER", "UP", "UP")
    assert "Family ← on →" in tab.text()
    tab.press("ENTER", "BREAK")
    tab.reload().press("DOWN", "DOWN", "ENTER")
    assert "Family ← off →" in tab.text()


def test_chromium_would_install_it(open_tab):
    tab = open_tab().wait_until_kept()
    session = tab.page.context.new_cdp_session(tab.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_language_comes_when_wanted_and_a_failed_load_can_be_tried_again(open_tab, host):
    tab = open_tab().wait_until_kept()
    host.down = True
    tab.press(*TO_FRENCH_LATTICE)
    tab.shows("n’a pas pu être chargé")
    tab.choose("Annuler")
    arrives_at(tab, "MainMenu")

    path = path_of(host.files, "fr.ppd")
    sound, host.files[path] = host.files[path], host.files[path][:-9] + bytes(9)
    host.down = False
    tab.press("ENTER")
    tab.shows("n’a pas pu être chargé")
    host.gate.clear()
    host.files[path] = sound
    tab.choose("Réessayer")
    expect(tab.page.locator("dialog[open] progress")).to_be_visible()
    tab.hit("ENTER")
    host.gate.set()
    arrives_at(tab, "LatticeMenu")

    host.down = True
    tab.reload().wait_until_kept().press("DOWN", "ENTER")
    arrives_at(tab, "LatticeMenu")
    build_lattice(tab)
    tab.press(*"ETAL", "ENTER")
    assert "ETAL +1" in tab.text()


def test_definitions_that_did_not_come_can_be_asked_for_again(open_tab, host):
    tab = open_tab().wait_until_kept()
    host.down = True
    lattice_in_progress(tab)
    to_the_report(tab)
    tab.shows("definitions could not be fetched")
    assert MEANING not in tab.text()
    host.gate.clear()
    host.down = False
    tab.choose("Try again")
    expect(tab.page.locator("#notices progress")).to_be_visible()
    host.gate.set()
    expect(tab.page.locator("#notices progress")).to_have_count(0)
    tab.run(300)
    assert MEANING in tab.text()


def test_snaffle_goes_on_while_the_definitions_are_on_their_way(open_tab, host, tmp_path):
    mirror = Mirror(open_tab(), tmp_path)
    host.gate.clear()
    game = set_up(mirror, 2)
    while not (words := makeable(game.pool)):
        draw(mirror, 1)
    claim(mirror, 0, words[0])
    mirror.run(2000)
    assert mirror.tab.screen() == "Table"
    mirror.press("Y")
    assert f"AB made {words[0]}" in mirror.tab.text()


def test_a_failed_start_says_so_and_can_be_tried_again(open_tab, host):
    path = path_of(host.files, "pickpocket.pack")
    pack = host.files.pop(path)
    tab = open_tab(wait=False)
    tab.shows("could not be loaded")
    host.files[path] = pack
    tab.choose("Try again")
    assert tab.ready().screen() == "Welcome"


def test_it_plays_and_saves_on_a_host_without_https(open_tab, host):
    tab = open_tab(url=host.url.replace("127.0.0.1", "plain.test"))
    assert not tab.page.evaluate("isSecureContext")
    tab.press(*TO_FRENCH_LATTICE)
    arrives_at(tab, "LatticeMenu")
    assert b'"fr"' in tab.reload().stored()["/saves/settings.sav"]


def test_an_update_comes_whole_or_not_at_all(open_tab, host, tmp_path, monkeypatch):
    def version():
        return tab.page.evaluate("[...document.scripts].at(-1).src.split('/').at(-2)")

    tab = open_tab().wait_until_kept()
    tab.press(*TO_FRENCH_LATTICE)
    arrives_at(tab, "LatticeMenu")
    tab.press("BREAK", "BREAK", "LEFT")
    lattice_in_progress(tab)
    old = version()

    monkeypatch.setattr(builder, "PAGE", shutil.copytree(builder.PAGE, tmp_path / "page"))
    with (builder.PAGE / "main.js").open("a") as script:
        script.write("// changed\n")
    new = builder.build()
    assert path_of(new, "main.js").split("/")[0] != old

    host.files = {path: data for path, data in new.items() if not path.endswith("/board.js")}
    tab.reload().wait_until_kept()
    tab.evaluate(UPDATE)
    resume_lattice(tab.reload())
    assert version() == old

    tab.press("BREAK")  # or the notice would wait
    host.files = new
    for _ in range(2):  # the first may join the page's own, begun while a file was missing
        tab.evaluate(UPDATE)
    tab.shows("A new version is ready")
    host.down = True
    with tab.page.expect_navigation():
        tab.choose("Reload")
    resume_lattice(tab.ready())
    assert version() != old and host.times_sent("fr.ppd") == 1
    tab.press("BREAK", "BREAK", "BREAK", *TO_FRENCH_LATTICE)
    arrives_at(tab, "LatticeMenu")
