"""What goes wrong at a party: the power, a locked phone, a double tap, a wrong code."""

import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.hosting import Table
from support.party import words_on

LOCK = """value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def table():
    with Table("--seed", 5) as table:
        yield table


def test_after_a_power_cut_the_phones_return_and_no_word_is_lost(table, scan):
    ann, ben = scan(table.address).join("Ann"), scan(table.address).join("Ben")
    table.do("press L ENTER")
    ann.page.wait_for_selector("#lattice")
    paths = words_on(ann.letters("#lattice"))
    words = list(paths)[:3]
    for word in words:
        ann.trace(paths[word])
        ann.shows(word, "#found")
    table.do("powercycle", "until 3 ANN", "until BREAK pause")
    ben.page.wait_for_selector("body:not(.lost) #lattice")
    expect(ann.page.locator("#found .chip")).to_have_text(words[::-1])


def test_a_locked_phone_gives_up_its_claim_for_nothing_and_comes_back(table, scan):
    ann, ben = scan(table.address).join("Ann"), scan(table.address).join("Ben")
    table.do("press S ENTER SPACE")
    ann.aim_at("#pick")
    ann.page.wait_for_selector("#word")
    ann.page.evaluate(LOCK, True)
    ben.shows("Ann's claim is off. It costs nothing.")
    ann.page.evaluate(LOCK, False)
    ann.page.wait_for_selector("#pick:enabled")
    assert table.do().startswith("AN 0")


def test_the_second_half_of_a_double_tap_reaches_no_new_button(table, scan):
    ann, _ = scan(table.address).join("Ann"), scan(table.address).join("Ben")
    table.do("press S ENTER SPACE")
    ann.page.wait_for_selector("#pick:enabled")
    ann.page.wait_for_timeout(600)
    ann.page.evaluate(
        """async () => {
            const tap = (target, value) => {
                const down = new PointerEvent("pointerdown");
                target.dispatchEvent(Object.defineProperty(down, "timeStamp", {value}));
                target.dispatchEvent(new MouseEvent("click", {detail: 1}));
            };
            const first = performance.now() - 1;
            tap(document.querySelector("#pick"), first);
            while (!document.querySelector("#pass")) await new Promise(requestAnimationFrame);
            tap(document.querySelector("#pass"), first + 450);
        }"""
    )
    ann.page.fill("#word", "Q")
    assert "\nQ\n" in table.do("until Q", "wait 300") and "AN picked" in table.do()
    ann.page.fill("#word", "")
    ann.aim_at("#pass")
    ann.shows("Ann loses 1: no word")


def test_the_door_says_why_not(table, scan):
    scan(table.address).join("Ann")
    twin = scan(table.address, locale="de-DE")
    twin.page.fill("#given", "ANN")
    twin.page.tap("#join")
    twin.shows("Den Namen hat hier schon jemand")
    twin.join("Anna")
    lost = scan(table.address[:-1] + "0")
    lost.page.fill("#given", "Ben")
    lost.page.tap("#join")
    lost.shows("Scan the code")
    table.do("press P DOWN ENTER ENTER Y")
    twin.shows("entfernt")
    twin.page.reload()
    twin.page.wait_for_selector("#given")
    assert "1/30" in table.do("press BREAK")


def test_a_full_pico_2_w_keeps_to_five_connections_and_still_gives_its_page(mp32, scan):
    with Table.as_a_pico_2_w(mp32) as table, ExitStack() as stack:
        phones = [scan(table.address).join(name) for name in ("Ann", "Ben", "Cy", "Di")]
        place = urlsplit(table.address)
        for _ in range(3):  # as a browser opens them, ahead of need
            idle = stack.enter_context(socket.create_connection((place.hostname, place.port), 30))
        while idle.recv(1):  # until it is hung up on
            pass
        while table.connections() > 4:
            table.do("wait 100")
        fifth = scan(table.address)
        fifth.page.fill("#given", "Ed")
        fifth.page.tap("#join")
        fifth.shows("Every seat is taken")
        phones[0].page.reload()
        phones[0].shows("You're in, Ann!")
