"""Four phones in real browsers play both games to their ends, on each runtime."""

import pytest
from playwright.sync_api import expect

from support.hosting import Table
from support.party import words_on
from support.snaffle_play import makeable

NAMES = ("Ann", "Ben", "Cléo", "<i>Di")
LOCALES = ("en-GB", "en-US", "fr-FR", "en-GB")
SIZES = ((390, 740), (320, 568), (412, 800), (740, 360))
LEAST_CLAIMS = 5


@pytest.fixture(params=["cpython", "micropython", "pico 2 w"])
def table(request):
    if request.param == "pico 2 w":
        table = Table.as_a_pico_2_w(request.getfixturevalue("mp32"), "--seed", 5)
    else:
        micropython = request.getfixturevalue("mp64") if request.param != "cpython" else None
        table = Table("--seed", 5, micropython=micropython)
    with table:
        yield table
        assert table.end() == 0


def press_until(phones, key, is_done):
    """Only a phone whose button for it is ready takes any notice."""
    while not is_done():
        for phone in phones:
            phone.page.keyboard.press(key)
            if is_done():
                return


def claim(phones, phone, word, old=""):
    phone.aim_at("#pick")
    phone.spell(word, old)
    phone.page.tap("#claim")
    press_until(phones, "y", lambda: word in phone.words())
    for each in phones:
        each.page.wait_for_selector(f'[data-word="{word}"]')


def play_snaffle(table, phones):
    ann, ben, cleo, _ = phones
    table.do("press S UP ENTER ENTER BREAK DOWN ENTER", "until Hit PICK")
    cleo.shows("Lettres restantes : 53")
    ann.aim_at("#draw")
    ann.shows("Letters left: 52")
    claims = steals = 0
    while (left := ann.page.inner_text("#status")) != "Letters left: 0":
        press_until(phones, "Space", lambda left=left: ann.page.inner_text("#status") != left)
        pool, held = ann.letters("#pool"), ann.words()
        plays = [(old, word) for old in held for word in makeable(pool, old)]
        plays = [(old, word) for old, word in plays if old not in word and old[:3] != word[:3]]
        plays += [("", word) for word in makeable(pool)]
        plays = [(old, word) for old, word in plays if word not in held]
        if not plays or (claims >= LEAST_CLAIMS and steals):
            continue
        old, word = plays[0]
        claim(phones, phones[claims % 4], word, old)
        claims, steals = claims + 1, steals + bool(old)
        if claims == 2:
            ben.page.reload()
            ben.page.wait_for_selector(f'[data-word="{word}"]')
        elif claims == 3:
            cleo.cut()
            ann.shows("Cléo (away)")
            cleo.mend()
            expect(ann.page.locator("main")).not_to_contain_text("(away)")
            assert cleo.words() == ann.words()
    assert claims >= LEAST_CLAIMS and steals
    points = sum(len(word) - 2 for word in ann.words())
    press_until(phones, "Space", lambda: ann.page.locator(".ranks").count())
    table.do("until Well done")
    for phone in phones:
        phone.page.wait_for_selector(".ranks")
        scores = phone.page.locator(".ranks span:nth-child(2)").all_text_contents()
        assert sum(map(int, scores)) == points and "<i>Di" in phone.page.inner_text(".ranks")
    table.do("wait 1s", "press N", "until Scan to join")


def play_lattice(table, phones):
    ann, ben, cleo, di = phones
    table.do("press L ENTER")
    for phone in phones:
        phone.page.wait_for_selector("#lattice")
    paths = words_on(ann.letters("#lattice"))
    shared, *own = paths

    def find(phone, word):
        phone.trace(paths[word])
        phone.shows(word, "#found")

    for phone, word in zip(phones, own, strict=False):
        find(phone, shared)
        find(phone, word)
    ben.page.reload()
    ben.shows(own[1], "#found")
    cleo.cut()
    cleo.trace(paths[own[4]])
    cleo.mend()
    cleo.shows(own[4], "#found")
    di.page.keyboard.type(own[5].lower() + "\n")
    di.shows(own[5], "#found")
    assert "2 ANN\n2 BEN\n3 CLEO\n3 IDI" in table.do("until 3 IDI")
    assert shared in table.do("press BREAK END Y", "until Found by several")
    for phone, word in zip(phones, own, strict=False):
        phone.shows(shared, ".struck")
        phone.shows(word, "#your_words")
        assert word not in phone.page.locator("#you_missed .chip").evaluate_all(
            "chips => chips.map(chip => chip.firstChild.data)"
        )
    table.do("until total")


def test_both_games_with_a_reload_and_a_lost_link_in_each(table, scan):
    phones = [
        scan(table.address, size=size, locale=locale).join(name)
        for name, locale, size in zip(NAMES, LOCALES, SIZES, strict=True)
    ]
    table.do("until 4/")
    play_snaffle(table, phones)
    play_lattice(table, phones)
    table.do("press BREAK", "until Scan to join", "press BREAK Y")
    phones[0].shows("The party is over")
