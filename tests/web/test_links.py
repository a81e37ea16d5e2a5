"""Links that open a lattice, and results that are shared with theirs."""

import json

from browsing import DATE
from playwright.sync_api import expect
from steps import lattice_in_progress, open_lattice, resume_lattice

from pickpocket.lattice.screens.menu import LatticeMenu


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
    tab.choose("Share")
    expect(tab.page.locator("#share")).to_have_text("Copied")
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
    expect(tab.page.locator("#share")).to_have_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()").endswith("\n" + link)

    tab = follow(open_tab("phone", touch=True, url=host.url + "#lattice=CAXTKFSK&words=en"))
    tab.press("BREAK", "S")
    assert "D5x300" in tab.text()


def go_to(tab, fragment, screen):
    tab.evaluate(
        "text => new Promise((done) => { onhashchange = done; location.hash = text; })", fragment
    )
    expect(tab.page.locator("dialog[role]")).to_have_count(0)
    tab.run(1000)
    assert tab.screen() == screen


def test_a_link_leaves_my_game_and_my_language_alone_and_its_own_outlasts_a_reload(open_tab):
    lattice_in_progress(tab := open_tab())
    settings = tab.stored()["/saves/settings.sav"]
    go_to(tab, "lattice=daily&day=2030-02-03&words=fr", "Notice")
    go_to(tab, "lattice=CAXTKFSK&words=fr", "Play")
    go_to(tab, "lattice=CAXTKFSK&words=en", "Play")
    theirs = letters(tab)
    follow(tab.reload()).press("ENTER")
    assert letters(tab) == theirs
    tab.press("BREAK", "BREAK")
    assert tab.screen() == "MainMenu" and tab.stored()["/saves/settings.sav"] == settings
    resume_lattice(tab.reload())


WATCH_LINK = """() => {
    const set = Storage.prototype.setItem;
    window.followed = new Promise((done) => {
        Storage.prototype.setItem = function (key, value) {
            set.call(this, key, value);
            if (key.endsWith(" link")) done();
        };
    });
}"""


def test_the_main_menu_offers_each_friend_s_game_even_after_a_reload(open_tab, host):
    tab = follow(open_tab("small phone", True, url=host.url + "#lattice=CAXTKFSK&words=fr"))
    theirs = letters(tab)
    expect(tab.page.locator("#linked")).to_be_hidden()
    tab.press("BREAK", "BREAK")
    settings = tab.stored()["/saves/settings.sav"]

    def go_on(*choices):
        assert tab.screen() == "MainMenu"
        tab.evaluate(WATCH_LINK)
        for name in ("Friend's lattice", *choices):
            tab.choose(name)
        tab.evaluate("() => followed")
        tab.run(1000)
        assert tab.screen() == "Paused" and "This code" in tab.text()
        tab.press("ENTER")
        assert letters(tab) == theirs and tab.stored()["/saves/settings.sav"] == settings

    follow(tab.reload())
    go_on()
    go_to(tab, "lattice=daily&words=en", "Play")
    go_to(tab, "lattice=CAXTKFSK&words=en", "Play")
    tab.press("BREAK", "BREAK")
    go_on("FR")


def test_a_code_or_a_whole_message_can_be_pasted(open_tab, host):
    permissions = ["clipboard-read", "clipboard-write"]
    open_lattice(tab := open_tab("small phone", touch=True, permissions=permissions))
    tab.press(*["DOWN"] * LatticeMenu.names.index("code"), "ENTER")
    tab.evaluate("text => navigator.clipboard.writeText(text)", "12 words\nCode: caxt-kfsk\n")
    tab.evaluate("() => { navigator.clipboard.readText = () => Promise.reject(); }")
    tab.choose("Paste")
    tab.shows("Paste a code")
    for key in ("Control+v", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.page.locator("dialog[role]")).to_have_count(0)
    tab.run(600)
    assert tab.screen() == "EnterCode" and "CAXTKFSK" in tab.text().replace(" ", "")
    message = f"Beat this!\n{host.url}#lattice=daily&words=en"
    tab.evaluate("text => navigator.clipboard.writeText(text)", message)
    tab.page.keyboard.press("Control+v")
    expect(tab.page.locator("dialog[role]")).to_have_count(0)
    tab.run(1000)
    assert tab.screen() == "Play"


def test_a_bad_link_gets_a_message_and_stays_text(open_tab, host):
    tab = open_tab().wait_until_kept()
    for fragment, said in {
        "lattice=<img/src=x>": "is cut short",
        "lattice=": "is cut short",
        "lattice=daily&day=<img/src=x>": "is cut short",
        "lattice=ABCDEFGH": "is cut short",
        "lattice=%C3%89%E6%BC%A2ABC": "is cut short",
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


def test_a_link_that_was_refused_does_not_come_back(open_tab, host):
    tab = follow(open_tab(url=host.url + "#lattice=daily&day=2030-02-03"))
    assert tab.screen() == "Notice" and "not come yet" in tab.text()
    assert follow(tab.reload()).screen() == "MainMenu"
