"""A phone at a party, in a real browser, played by finger."""

from playwright.sync_api import expect

PATIENCE_MS = 30_000
FLAGS = [
    "--disable-gpu", "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]  # fmt: skip
_BETWEEN_AIMS_MS = 520  # the page takes a quicker tap for the second half of a double one
# So that a test can cut the link, and keep it cut.
_WIRE = """
const Real = WebSocket;
window.WebSocket = class extends Real {
    constructor(url) {
        super(window.isCut ? url + "-cut" : url);
        window.wire = this;
    }
};
"""


class BrowserPhone:
    def __init__(self, browser, address, size=(390, 740), locale="en-GB"):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(
            viewport=viewport, has_touch=True, is_mobile=True, locale=locale
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_WIRE)
        self.faults = []
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("request", lambda request: self._note(request, address))
        self.page = self.context.new_page()
        self.page.goto(address)

    def _note(self, request, address):
        if request.url.partition("#")[0] != address.partition("#")[0]:
            self.faults.append(request.url)

    def join(self, name):
        self.page.fill("#given", name)
        self.page.tap("#join")
        expect(self.page.locator("#name span")).to_have_text(name)
        self.name = name
        return self

    def shows(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def aim_at(self, selector):
        """Tap a button that has only just come."""
        self.page.wait_for_selector(selector + ":enabled")
        self.page.wait_for_timeout(_BETWEEN_AIMS_MS)
        self.page.tap(selector)

    def cut(self):
        self.page.evaluate("window.isCut = true; wire.close()")
        expect(self.page.locator("body.lost")).to_be_attached()

    def mend(self):
        self.page.evaluate("window.isCut = false")
        expect(self.page.locator("body.lost")).not_to_be_attached()

    def letters(self, where):
        return "".join(self.page.locator(where + " .tile").all_text_contents())

    def words(self):
        return self.page.eval_on_selector_all("[data-word]", "all => all.map(e => e.dataset.word)")

    def spell(self, word, old=""):
        """In a claim: with the tiles of the `old` word, and the rest from the pool."""
        self.page.wait_for_selector("#word")
        if old:
            self.page.locator(f'[data-word="{old}"]').first.tap()
        for letter in word:
            unused = f'.tile:not(.used):text-is("{letter}")'
            self.page.locator(f"#tray {unused}, #pool {unused}").last.tap()
        expect(self.page.locator("#word")).to_have_value(word)

    def trace(self, path):
        tiles = self.page.locator("#lattice .tile")
        boxes = [tiles.nth(tile).bounding_box() for tile in path]
        points = [{"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2} for b in boxes]
        finger = self.context.new_cdp_session(self.page)
        for at, point in enumerate(points):
            kind = "touchMove" if at else "touchStart"
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        finger.detach()
