"""The site in Chromium: what a first visit fetches, and how soon it shows and answers.

    python benchmarks/web.py [--slow 4] [--visits 5]

The processor is slowed by Chromium's own throttle. The site is on loopback, so the times hold no
network. A key is timed from the event's own timestamp until the canvas has its answer.
"""

import argparse
import os
import shutil
import statistics
import sys
import threading
from collections import defaultdict
from collections.abc import Mapping

from playwright.sync_api import Browser, Page, sync_playwright

from pickpocket_host.web.serving import Server, gzipped
from pickpocket_host.web.site import build

_WATCH = """
crypto.getRandomValues = (numbers) => numbers.fill(5);
addEventListener("keydown", (event) => { window.pressed = event.timeStamp; }, true);
const draw = CanvasRenderingContext2D.prototype.drawImage;
let handed = false;
const stringify = JSON.stringify;
JSON.stringify = (value) => {  // a frame counts once the firmware has been given the key
  if (value[0] === "step" && value[3].some((key) => key[3])) handed = true;
  return stringify(value);
};
CanvasRenderingContext2D.prototype.drawImage = function (...values) {
  draw.apply(this, values);
  if (handed) queueMicrotask(() => window.answer?.(performance.now() - pressed));
  handed = false;
};
"""
_EXPECT = """() => { window.answered = new Promise((resolve) => {
  window.answer = resolve;
  setTimeout(() => resolve(null), 3000);
}); }"""
_PAUSE_MS = 350  # a quick typist's, so that a key may land in an animation or a search


class _Counting(Server):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files, 0)
        self.sent = 0

    def find(self, name: str) -> bytes | None:
        data = super().find(name)
        self.sent += len(gzipped(data or b""))
        return data


def _visit(browser: Browser, url: str, slow: float) -> tuple[Page, float]:
    """In a new profile, at a phone's size. Returns the milliseconds to the first screen too."""
    context = browser.new_context(viewport={"width": 390, "height": 740}, device_scale_factor=2)
    context.add_init_script(_WATCH)
    page = context.new_page()
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slow})
    page.goto(url)
    page.wait_for_selector("#offline:not([hidden])", state="attached")
    return page, page.evaluate("performance.getEntriesByName('first screen')[0].startTime")


def _play(page: Page) -> dict[str, list[float]]:
    times: dict[str, list[float]] = defaultdict(list)

    def press(kind: str, keys: str, pause: int = _PAUSE_MS) -> None:
        for key in keys.split():
            page.evaluate(_EXPECT)
            page.keyboard.press(key)
            taken = page.evaluate("answered")
            if taken is None:
                sys.exit(f"{key} got no answer at: {page.inner_text('#lines')}")
            times[kind].append(taken)
            page.wait_for_timeout(pause)

    screens, settled = "Another screen", 900
    press(screens, "Enter", settled)
    press("Opening a game", "Enter", settled)
    press(screens, "Enter a Enter b Enter Enter", settled)
    for _ in range(6):
        press("A drawn tile", "a a a a a")
        press("PICK", "1", settled)
        press("A typed letter", "q x q x")
        press(screens, "Enter", settled)
    page.reload()
    page.wait_for_selector("#offline:not([hidden])", state="attached")
    press(screens, "Enter ArrowDown", settled)
    press("Opening a game", "Enter", settled)
    press("Dealing a lattice", "Enter", settled)
    for _ in range(3):
        press("A typed letter", "g r a i n Backspace n Enter")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--slow", type=float, default=4, help="how many times slower")
    parser.add_argument("--visits", type=int, default=5)
    options = parser.parse_args()
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        sys.exit("No Chromium: run tools/get_chromium.sh, or name one in $CHROMIUM.")
    with _Counting(build()) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        starts = []
        for _ in range(options.visits):
            for context in browser.contexts:
                context.close()
            server.sent = 0
            page, start = _visit(browser, server.url, options.slow)
            starts.append(start)
        print(f"Chromium {browser.version}, slowed {options.slow:g} times")
        print(f"First visit: {server.sent / 1000:.0f} KB gzipped (target 900)")
        rows = {"First screen (target 2000)": starts} | (keys := _play(page))
        rows["Any key (target 50)"] = [ms for each in keys.values() for ms in each]
        print(f"{'ms':<28}{'count':>6}{'median':>8}{'worst':>8}")
        for name, times in rows.items():
            print(f"{name:<28}{len(times):>6}{statistics.median(times):>8.0f}{max(times):>8.0f}")
        server.shutdown()


if __name__ == "__main__":
    main()
