"""Both games to their ends, and a save over a reload, in Firefox and in WebKitGTK.

Selenium drives them. Their only proxy is the test's own host, which serves nothing but the site.
"""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from browsing import BENCH, Mirror, Tab
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy

from support.harness import top
from support.lattice_play import hidden_words, open_lattice
from support.snaffle_play import claim, draw, makeable, set_up

KEYS = {
    "ENTER": Keys.RETURN, "SPACE": " ", "BREAK": Keys.ESCAPE, "END": Keys.END, "DOWN": Keys.DOWN,
}  # fmt: skip
CALL = """const [value, done] = arguments;
    Promise.resolve((FUNCTION)(value)).then((it) => done([it]), (error) => done(`${error}`));
"""
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));"""


def program(name):
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    if not found:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing(f"no {name}: run tools/get_browsers.sh")
    return found


@contextmanager
def firefox(proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    options.proxy = proxy
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.dns.native-is-localhost", True)
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(proxy):
    """It has no headless mode, so it gets a screen of its own."""
    driving = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        software = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
        options = webdriver.WebKitGTKOptions()
        options.proxy = proxy
        service = webdriver.WebKitGTKService(driving, env=os.environ | display | software)
        yield stack.enter_context(webdriver.WebKitGTK(options, service))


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
    address = f"127.0.0.1:{host.server_port}"
    proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
    with request.param(proxy) as driver:
        driver.set_window_size(900, 700)
        driver.set_script_timeout(120)
        driver.get(host.url)
        yield (tab := DrivenTab(driver).ready())
        assert tab.evaluate("() => errors") == []


@pytest.mark.timeout(600)
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own, for WebKitGTK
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
