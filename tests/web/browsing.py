"""Shared by the browser's tests: a host that can fail, a tab, and a mirror of it on CPython."""

import base64
import json
import os
import shutil
import threading
from datetime import datetime
from pathlib import Path

from playwright.sync_api import expect

from pickpocket.snaffle.match import OPEN
from pickpocket.system.keys import Key
from pickpocket.ui.records import FIRST, NEW
from pickpocket_host.simulator.pc_keys import LABELS
from pickpocket_host.web.serving import Server
from support.harness import Rig
from support.pointing import reshape

FOLDER = "some/where/"
SEED = 5
DATE = datetime(2026, 12, 25, 15, 30)
BENCH = Path(__file__).with_name("bench.js").read_text("utf-8")
BENCH = BENCH.replace("SETUP", json.dumps({"seed": SEED, "date": DATE.isoformat()}))
SIZES = {
    "laptop": (1366, 700),
    "TV": (1920, 1080),
    "phone": (390, 844),
    "small phone": (320, 568),
    "phone on its side": (844, 390),
    "tablet": (1180, 820),
    "upright tablet": (820, 1180),
}
PC_KEYS = {
    "ENTER": "Enter", "SPACE": "Space", "DELETE": "Backspace", "BREAK": "Escape", "STORED": "Tab",
    "END": "End", "PAUSE": "Pause", "HELP": "?", "UNDO": "Control+z", "LEFT": "ArrowLeft",
    "RIGHT": "ArrowRight", "UP": "ArrowUp", "DOWN": "ArrowDown",
}  # fmt: skip
REACTION_MS = 450  # after which a button that has appeared takes a tap
_MIDDLE = """selector => {
    const boxes = [...document.querySelectorAll(selector)].map((e) => e.getBoundingClientRect());
    const box = boxes.find(({ width }) => width);
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def chromium_path():
    return os.environ.get("CHROMIUM") or shutil.which("chromium")


def launch(playwright, program):
    """It can reach loopback alone. plain.test is that too, but no secure context."""
    hosts = "MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules={hosts}"]
    return playwright.chromium.launch(executable_path=program, args=flags)


class Host(Server):
    """Serves the site from a folder, and can be made to fail or to wait."""

    def __init__(self, files):
        super().__init__(files, 0)
        self.url += FOLDER
        self.down = False
        self.gate = threading.Event()  # while it is clear, files of words wait
        self.gate.set()

    def find(self, name):
        if self.down:
            raise ConnectionError
        if "words-" in name:
            self.gate.wait()
        return self.files.get(name.removeprefix(FOLDER)) if name.startswith(FOLDER) else None

    def times_sent(self, name):
        return sum(path.endswith("/" + name) for path, _ in list(self.sent))


class Tab:
    """A page, whose keys are pressed on a keyboard or, with `touch`, tapped on the glass."""

    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch

    def ready(self):
        """Wait for the first screen."""
        expect(self.page.locator("body:not(:has(#starting)) #screen[data-name]")).to_be_attached()
        self.run(0)
        return self

    def visit(self, url):
        self.page.goto(url)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def evaluate(self, function, value=None):
        return self.page.evaluate(function, value)

    def wait_until_kept(self):
        """The chosen dictionary is there, any link has been followed, and the worker is ready."""
        self.evaluate("name => bench.reached(name)", "kept")
        return self

    def wait_until_offline(self):
        """The meanings are there too."""
        self.evaluate("selector => bench.until(selector)", "#offline:not([hidden])")

    def run(self, ms):
        """Returns the display's shape."""
        return self.evaluate("ms => bench.run(ms)", ms)

    def next_frame(self):
        """Whatever watches sizes has then been told of them: the row of hints, for one."""
        self.evaluate("() => bench.nextFrame()")

    def middle(self, selector):
        """Of the first that is shown."""
        return self.evaluate(_MIDDLE, selector)

    def tap(self, selector):
        place = self.middle(selector)
        assert place, f"no {selector} on {self.text()}"
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*place)

    def stroke(self, places):
        """With a finger or the mouse, in straight lines."""
        if self.touch:
            fingers = self.page.context.new_cdp_session(self.page)
            kinds = ["touchStart"] + ["touchMove"] * (len(places) - 1)
            for kind, (x, y) in zip(kinds, places, strict=True):
                touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
                fingers.send("Input.dispatchTouchEvent", touch)
            fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.move(*places[0])
            self.page.mouse.down()
            for place in places[1:]:
                self.page.mouse.move(*place)
            self.page.mouse.up()

    def trace(self, path):
        self.stroke([self.middle(f'#targets [data-codes="TILE{tile}"]') for tile in path])

    def type(self, code):
        self.page.keyboard.press(PC_KEYS.get(code, code.lower() if len(code) == 1 else code))

    def hit(self, code):
        """One key, with no time passing. A finger needs a button that stands for it."""
        key = f'#keys [data-code="{code}"]'
        if not self.touch:
            self.type(code)
        elif code.startswith("PICK"):
            self.tap("#" + code.lower())
        elif self.middle(key):
            self.tap(key)
        elif self.middle(f'#targets [data-codes="{code}"]'):
            self.tap(f'#targets [data-codes="{code}"]')
        else:
            self.reach(f'header [data-code="{code}"]')

    def reach(self, selector):
        """Tap a button of the page's own, which may lie behind More."""
        self.next_frame()
        if not self.middle(selector):
            self._click("#more")
        self._click(selector)

    def _click(self, selector):
        """The browser makes a click of a tap only after it has answered for the touch."""
        self.evaluate("() => bench.expectClick()")
        self.tap(selector)
        self.evaluate("() => bench.clicked")

    def press(self, *codes):
        """On a keyboard, which a phone may have too."""
        for code in codes:
            self.type(code)
            self.run(600)

    def text(self):
        return self.evaluate(
            '() => [...document.querySelectorAll("#lines p")].map((p) => p.textContent).join(" ")'
        )

    def screen(self):
        return self.evaluate('() => document.querySelector("#screen").dataset.name')

    def choose(self, name):
        """A button of the page's own."""
        if self.touch and name == "Backups and help":
            return self.reach("#open-menu")
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def shows(self, text):
        expect(self.page.locator("dialog[open], #notices").filter(has_text=text)).to_be_visible()

    def stored(self):
        """The files in the browser's storage, by path."""
        item = self.evaluate("key => localStorage[key]", f"pickpocket /{FOLDER} saves")
        stored = json.loads(item or '{"version": 1, "files": {}}')
        assert stored["version"] == 1
        return {path: base64.b64decode(text) for path, text in stored["files"].items()}

    def hide(self, hidden=True):
        """A headless tab is always visible, so this is only what the browser would tell it."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )


class Mirror(Rig):
    """The firmware on CPython, with a tab that gets the same keys at the same ticks.

    A tab that is tapped has no arrow keys, so it is typed into until `by_finger` is set.
    """

    by_finger = False

    def __init__(self, tab, data):
        self.tab = self._shape = None
        super().__init__(data, seed=SEED, date=DATE)
        self.app.input.relabel(LABELS)
        self.tab = tab.wait_until_kept()
        self.run(0)

    def run(self, ms, work=True):
        super().run(ms, work)
        if self.tab and (shape := self.tab.run(ms)) != self._shape:
            self._shape = shape
            reshape(self, *shape)

    def feed(self, code, base):
        if base == "AIMED":
            self.app.input.stray.lift()
        self._keys.queue.extend(Key(code, base, self.ms, down) for down in (True, False))

    def press(self, *codes, work=True):
        for code in codes:
            seats, screens = self.app.keys.seats, self.app.screens
            racing = screens.listener and screens.open[0].view.stage == OPEN
            if not self.by_finger:
                self.tab.type(code)
                self.feed(code, code)
            elif not racing and self.tab.middle(f'#keys [data-code="{code}"]'):
                self.tab.hit(code)
                self.feed(code, "TYPED")
            else:
                self.run(2 * REACTION_MS)
                if racing and code in seats:
                    self.tab.hit(pick := f"PICK{seats.index(code) + 1}")
                    self.feed(pick, code)
                else:
                    self.tab.hit(code := "SPACE" if racing and code == "A" else code)
                    self.feed(code, "AIMED")
            self.run(30)

    def trace(self, word):
        path = self.app.screens.front.game.grid.find_path(word)
        self.run(600)
        self.tab.trace(path)
        for code in [*(f"TILE{tile}" for tile in path), "ENTER"]:
            self.feed(code, "AIMED")
        self.run(600)

    def leap(self, ms):
        self.ms += ms
        super().run(0)
        self.tab.evaluate("ms => bench.leap(ms)", ms)

    def _display_list(self):
        """Described afresh, with its fonts' names for their numbers."""
        c = self.app.canvas
        c.forget()
        self.app.renderer.draw(c)
        names = [face.name for face in self.firmware.module("pickpocket.ui.font").FONTS]
        return {"records": list(c.records[FIRST : c.records[NEW]]), "fonts": names}

    def compare(self):
        """Once movement has ended, the page shows CPython's display list, with some page of hints.

        And its pixels, which were painted change by change, are those of painting that afresh.
        """
        self._display_list()  # a Rig draws nothing, and some screens fill only what has been drawn
        self.run(700)
        if self.app.package != "home":
            self.tab.wait_until_offline()
            self.run(0)
        self.leap(0)
        found = []
        for page in range(3):
            self.app.renderer.bar._page = page
            found.append(self.tab.evaluate("list => bench.differences(list)", self._display_list()))
            if not found[-1]:
                assert self.tab.evaluate("() => bench.stalePixels()") == 0, self.tab.text()
                return
        raise AssertionError(f"the page shows {self.tab.text()}\nCPython {self.view()!r}\n{found}")
