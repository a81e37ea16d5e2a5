"""Shared by the browser's tests: a host that can fail, a tab, and a mirror of it on CPython."""

import base64
import json
import threading
from datetime import datetime
from pathlib import Path

from playwright.sync_api import expect

from pickpocket.snaffle.match import OPEN
from pickpocket.system.keys import Key
from pickpocket_host.simulator.pc_keys import LABELS
from pickpocket_host.web.serving import Server, gzipped
from support.harness import Rig
from support.painting import painted_afresh

FOLDER = "some/where/"
SEED = 5
DATE = datetime(2026, 12, 25, 15, 30)
BENCH = Path(__file__).with_name("bench.js").read_text("utf-8")
BENCH = BENCH.replace("SETUP", json.dumps({"seed": SEED, "date": DATE.isoformat()}))
SIZES = {
    "laptop": (1366, 700),
    "phone": (390, 740),
    "small phone": (320, 560),
    "phone on its side": (800, 360),
    "tablet": (1180, 780),
    "upright tablet": (800, 1130),
}
PC_KEYS = {
    "ENTER": "Enter", "SPACE": "Space", "DELETE": "Backspace", "BREAK": "Escape", "STORED": "Tab",
    "END": "End", "PAUSE": "Pause", "HELP": "?", "UNDO": "Control+z", "LEFT": "ArrowLeft",
    "RIGHT": "ArrowRight", "UP": "ArrowUp", "DOWN": "ArrowDown",
}  # fmt: skip
_HINTED = ("END", "STORED", "UNDO", "HINT")  # which have no key on the glass
_MIDDLE = """selector => {
    const element = document.querySelector(selector);
    element?.scrollIntoView({block: "nearest", inline: "nearest"});
    const box = element?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Host(Server):
    """Serves the site from a folder, and notes the gzipped size of all that it sends."""

    def __init__(self, files):
        super().__init__(files, 0)
        self.url += FOLDER
        self.sent = []
        self.down = False
        self.gate = threading.Event()  # while it is clear, files of words wait
        self.gate.set()

    def find(self, name):
        if self.down:
            raise ConnectionError
        if "words-" in name:
            self.gate.wait(60)
        data = self.files.get(name.removeprefix(FOLDER)) if name.startswith(FOLDER) else None
        self.sent.append((name.rpartition("/")[2], len(gzipped(data or b""))))
        return data

    def times_sent(self, name):
        return sum(name == sent for sent, _ in self.sent)


class Tab:
    """A page, whose keys are pressed on a keyboard or, with `touch`, tapped on the glass."""

    def __init__(self, page, touch=False):
        self.page, self.touch = page, touch

    def ready(self):
        """Wait for the first screen."""
        expect(self.page.locator("#screen[data-name]")).to_be_attached()
        self.run(0)
        return self

    def visit(self, url):
        self.page.goto(url)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def wait_until_kept(self):
        """The first dictionary is there, and the site works offline."""
        self.page.wait_for_selector("#offline:not([hidden])", state="attached")
        return self

    def run(self, ms):
        self.page.evaluate("ms => bench.run(ms)", ms)

    def middle(self, selector):
        return self.page.evaluate(_MIDDLE, selector)

    def tap(self, selector):
        place = self.middle(selector)
        assert place, f"no {selector} on {self.text()}"
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*place)

    def hit(self, code):
        """One key, with no time passing."""
        key = f'.keys [data-code="{code}"]'
        if not self.touch:
            self.page.keyboard.press(PC_KEYS.get(code, code.lower() if len(code) == 1 else code))
        elif code.startswith("PICK"):
            self.tap("#" + code.lower())
        elif place := self.middle(key):
            self.page.touchscreen.tap(*place)
        elif code in _HINTED:
            self.tap(f'#hints [data-code="{code}"]')
        else:
            self.tap('[data-code="FLIP"]')
            self.page.wait_for_selector(key)
            self.tap(key)

    def press(self, *codes):
        for code in codes:
            self.hit(code)
            self.run(600)

    def text(self):
        return " ".join(self.page.locator("#lines p").all_text_contents())

    def screen(self):
        return self.page.get_attribute("#screen", "data-name")

    def choose(self, name):
        """A button of the page's own."""
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def shows(self, text):
        expect(self.page.locator("dialog[open], #notices").filter(has_text=text)).to_be_visible()

    def stored(self):
        """The files in the browser's storage, by path."""
        item = self.page.evaluate("key => localStorage[key]", f"pickpocket /{FOLDER} saves")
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
    """The firmware on CPython, with a tab that gets the same keys at the same ticks."""

    def __init__(self, tab, data):
        self.tab = None
        super().__init__(data, seed=SEED, date=DATE)
        self.app.input.relabel(LABELS)
        self.tab = tab.wait_until_kept()

    def run(self, ms, work=True):
        super().run(ms, work)
        if self.tab:
            self.tab.run(ms)

    def press(self, *codes, work=True):
        for code in codes:
            base, seats = code, self.app.keys.seats
            if self.tab.touch:
                base = "TYPED"
                if (
                    code in seats
                    and self.app.screens.listener
                    and self.app.screens.open[0].view.stage == OPEN
                ):
                    base, code = code, f"PICK{seats.index(code) + 1}"
                elif code in _HINTED:
                    self.run(1000)  # for its button to be there
            self.tab.hit(code)
            self._keys.queue.extend(Key(code, base, self.ms, down) for down in (True, False))
            self.run(30)

    def leap(self, ms):
        self.ms += ms
        super().run(0)
        self.tab.page.evaluate("ms => bench.leap(ms)", ms)

    def compare(self):
        """Once movement has ended, the page's pixels are CPython's, with some page of hints."""
        self.run(700)
        self.leap(0)
        ours = base64.b64decode(self.tab.page.evaluate("bench.pixels()"))
        for page in range(3):
            self.app.renderer.bar._page = page
            if ours == painted_afresh(self):
                return
        raise AssertionError(f"the page shows {self.tab.text()}\nand CPython {self.view()!r}")
