"""Both games to their ends, and a save over a reload, in Firefox and in WebKitGTK."""

import pytest
from browsing import BENCH, Mirror, Tab
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from support.engines import ENGINE_MARKS, confined_to, firefox, webkit
from support.harness import top
from support.lattice_play import hidden_words, open_lattice
from support.snaffle_play import claim, draw, makeable, set_up

pytestmark = ENGINE_MARKS

KEYS = {
    "ENTER": Keys.RETURN, "SPACE": " ", "BREAK": Keys.ESCAPE, "END": Keys.END, "DOWN": Keys.DOWN,
}  # fmt: skip
CALL = """const [value, done] = arguments;
    Promise.resolve((FUNCTION)(value)).then((it) => done([it]), (error) => done(`${error}`));
"""
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));"""


class DrivenTab(Tab):
    """As much of a Tab as a Mirror needs, by WebDriver."""

    def __init__(self, driver):
        super().__init__(None)
        self.driver = driver

    def evaluate(self, function, value=None):
        answer = self.driver.execute_async_script(CALL.replace("FUNCTION", function), value)
        assert isinstance(answer, list), answer
        return answer[0]

    def ready(self):
        self.evaluate("name => bench.reached(name)", "first screen")
        self.run(0)
        return self

    def reload(self):
        assert self.evaluate("() => errors") == []
        self.driver.refresh()
        return self.ready()

    def type(self, code):
        ActionChains(self.driver).send_keys(KEYS.get(code, code.lower())).perform()

    def stroke(self, places):
        actions = ActionBuilder(self.driver, duration=0)
        mouse = actions.pointer_action
        mouse.move_to_location(*map(round, places[0])).pointer_down()
        for place in places[1:]:
            mouse.move_to_location(*map(round, place))
        mouse.pointer_up()
        actions.perform()


@pytest.fixture(params=[firefox, webkit])
def tab(request, host, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    head = b'<script src="bench.js"></script><title>'
    host.files["index.html"] = host.files["index.html"].replace(b"<title>", head)
    host.files["bench.js"] = (BENCH + NOTE_ERRORS).encode()
    with request.param(confined_to(f"127.0.0.1:{host.server_port}")) as driver:
        driver.set_window_size(900, 700)
        driver.set_script_timeout(120)
        driver.get(host.url)
        yield (tab := DrivenTab(driver).ready())
        assert tab.evaluate("() => errors") == []


def test_both_games_and_a_save(tab, tmp_path):
    mirror = Mirror(tab, tmp_path)
    game = set_up(mirror)
    mirror.compare()
    for seat in (0, 1, 0):
        while not (words := makeable(game.pool)):
            draw(mirror, 1)
        claim(mirror, seat, words[0], "Y")
    draw(mirror, game.left())
    mirror.compare()
    mirror.press("END", "Y")
    mirror.run(4000)
    mirror.compare()
    assert tab.screen() == "Winner" and [len(each.words) for each in game.players] == [2, 1]

    while tab.screen() != "Welcome":
        mirror.run(2000)
        mirror.press("BREAK")
    open_lattice(mirror)
    mirror.press("ENTER")
    mirror.run(1000)
    typed, traced = sorted(hidden_words(mirror), key=lambda word: (-len(word), word))[:2]
    mirror.press(*typed, "ENTER")
    mirror.trace(traced)
    mirror.compare()
    assert top(mirror).game.lists[0].count == 2

    assert tab.reload().wait_until_kept().screen() == "Paused"
    tab.press("ENTER")
    assert typed in tab.text() and traced in tab.text()
    tab.evaluate("ms => bench.leap(ms)", 300_000)
    tab.run(4000)
    assert tab.screen() == "Result" and "2 of" in tab.text()
