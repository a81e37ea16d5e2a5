"""Links that open a lattice, and results that are shared with theirs."""

import json

import pytest
from browsing import DATE
from playwright.sync_api import expect
from steps import lattice_in_progress, resume_lattice


def follow(tab):
    """Once the link's dictionary has come."""
    tab.wait_until_kept().run(1000)
    return tab


def letters(tab):
    tiles = tab.page.locator('#targets [data-codes^="TILE"]')
    return "".join(tiles.evaluate_all("tiles => tiles.map((tile) => tile.ariaLabel)"))


def test_todays_lattice_is_shared_and_its_link_opens_it_elsewhere(open_tab, host, pickpocket):
    today = json.loads(pickpocket("daily", DATE.date(), "--language", "fr", "--json").out)
    permissions = ["clipboard-read", "clipboard-write"]
    tab = follow(open_tab(url=host.url + "#lattice=daily&words=fr", permissions=permissions))
    assert letters(tab) == today["letters"] and tab.page.url == host.url
    expect(tab.page.locator("#share")).to_be_hidden()
    tab.press("BREAK", "END")
    tab.run(3000)
    tab.choose("Partager")
    tab.shows("Copié")
    line, link = tab.page.evaluate("navigator.clipboard.readText()").rsplit("\n", 1)
    assert (
        str(DATE.date()) in line
        and link == f"{host.url}#lattice={today['code']}&day={DATE.date()}&words=fr"
    )

    typed = link.replace(today["code"], today["code"].lower()) + "."
    assert letters(follow(open_tab("phone", touch=True, url=typed))) == today["letters"]


def test_a_link_carries_its_rules_and_one_without_them_takes_the_settings(open_tab, host):
    permissions = ["clipboard-read", "clipboard-write"]
    link = host.url + "#lattice=CAXTKFSK&way=rush&seconds=60&shortest=3&words=en"
    tab = follow(open_tab(url=link + ").", permissions=permissions))
    tab.press("BREAK", "END")
    tab.run(3000)
    assert "D5x60-3-RUSH" in tab.text()
    tab.choose("Share")
    tab.shows("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()").endswith("\n" + link)

    tab = follow(open_tab("phone", touch=True, url=host.url + "#lattice=CAXTKFSK&words=en"))
    tab.press("BREAK", "S")
    assert "D5x300" in tab.text()


def test_a_link_asks_before_it_ends_a_game(open_tab):
    lattice_in_progress(tab := open_tab())
    tab.page.evaluate(
        "new Promise((done) => { onhashchange = done; location.hash = 'lattice=daily'; })"
    )
    expect(tab.page.locator("dialog[role]")).to_have_count(0)
    tab.run(1000)
    assert tab.screen() == "Confirm"
    tab.press("N")
    resume_lattice(tab.reload())


def test_a_bad_link_gets_a_message_and_stays_text(open_tab, host):
    tab = open_tab().wait_until_kept()
    for fragment, said in {
        "lattice=<img/src=x>": "is cut short",
        "lattice=": "is cut short",
        "lattice=daily&day=<img/src=x>": "is cut short",
        "%E0%A4%A": "is cut short",
        "lattice=" + "A" * 5000: "is cut short",
        "lattice=daily&words=<img/src=x>": "not here: <img/src=x>",
        "lattice=daily&words=__proto__": "not here: __proto__",
    }.items():
        tab.page.evaluate("text => { location.hash = text; }", fragment)
        tab.shows(said)
        assert tab.page.locator("img").count() == 0
        tab.choose("Close")
        expect(tab.page.locator("dialog[role]")).to_have_count(0)
    tab.press("ENTER")
    assert tab.screen() == "MainMenu"


@pytest.mark.parametrize("code", ["ABCDEFGH", "%C3%89%E6%BC%A2ABC"])
def test_a_wrong_code_gets_the_firmwares_message(open_tab, host, code):
    tab = follow(open_tab(url=f"{host.url}#lattice={code}"))
    assert tab.screen() == "Notice" and "code" in tab.text()
