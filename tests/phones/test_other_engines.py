"""A seat at both games in Firefox, and in WebKitGTK, which has Safari's engine."""

from urllib.parse import urlsplit

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from support.engines import ENGINE_MARKS, confined_to, firefox, webkit
from support.hosting import Table
from support.party import words_on

pytestmark = ENGINE_MARKS


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_claim_a_reload_and_a_traced_word(engine, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with Table("--seed", 5) as table, engine(confined_to(urlsplit(table.address).netloc)) as driver:
        until = WebDriverWait(driver, 120, 0.1, [StaleElementReferenceException]).until

        def find(selector):
            return until(lambda _: driver.find_elements("css selector", selector))

        def letters(where):
            return until(lambda _: "".join(tile.text for tile in find(where + " .tile")))

        driver.set_window_size(500, 900)
        driver.get(table.address)
        find("#given")[0].send_keys("Zoe", Keys.RETURN)
        table.do("until ZOE", "press S DOWN DOWN LEFT UP UP ENTER K ENTER", "until draw a letter")
        while len(pool := table.do("press SPACE", "wait 300") and letters("#pool")) < 3:
            pass
        assert pool.startswith("CUT")
        until(lambda _: find("#pick:enabled")[0].click() or True)
        find("#word")
        for place in range(3):
            find("#pool .tile")[place].click()
        find("#claim:enabled")[0].click()
        find('[data-word="CUT"]')
        driver.refresh()
        find('[data-word="CUT"]')

        table.do("press BREAK BREAK", "until Scan to join", "press L ENTER")
        word, path = next(iter(words_on(letters("#lattice")).items()))
        tiles, finger = find("#lattice .tile"), ActionChains(driver, 0)
        finger.click_and_hold(tiles[path[0]])
        for tile in path[1:]:
            finger.move_to_element(tiles[tile])
        finger.release().perform()
        assert find("#found .chip")[0].text == word
        table.do("until 1 ZOE")
