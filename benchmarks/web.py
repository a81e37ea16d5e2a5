"""The site in Chromium: what a first visit fetches, and how soon it shows and answers.

    python benchmarks/web.py [--slow 4] [--visits 5] [--cpu]

The processor is slowed by Chromium's own throttle. The site is on loopback, so the times hold no
network. A key is timed from the event's own timestamp until the canvas has its answer.

On a busy machine give --cpu. Times are then the CPU time of the page's main thread, from its trace,
multiplied by the slowing. That leaves out all waiting, and what other threads compile and paint.
"""

import argparse
import json
import os
import shutil
import statistics
import sys
import threading
from collections import defaultdict

from playwright.sync_api import Browser, Page, sync_playwright

from pickpocket_host.web.serving import Server
from pickpocket_host.web.site import build

_WATCH = """
crypto.getRandomValues = (numbers) => numbers.fill(5);
addEventListener("keydown", (event) => {
  window.pressed = event.timeStamp;
  if (window.answer) performance.mark("key");
}, true);
const draw = CanvasRenderingContext2D.prototype.clip;
let handed = false;
const stringify = JSON.stringify;
JSON.stringify = (value) => {  // a frame counts once the firmware has been given the key
  if (value[0] === "step" && value[3].some((key) => key[3])) handed = true;
  return stringify(value);
};
CanvasRenderingContext2D.prototype.clip = function (...values) {
  draw.apply(this, values);
  if (handed && window.answer) queueMicrotask(() => {
    performance.mark("answer");
    answer(performance.now() - pressed);
    window.answer = null;
  });
  handed = false;
};
"""
_EXPECT = """() => { window.answered = new Promise((resolve) => {
  window.answer = resolve;
  setTimeout(() => resolve(null), 20000);
}); }"""
_KEPT = """() => new Promise((resolve) => new PerformanceObserver((marks) => {
  if (marks.getEntriesByName("kept").length) resolve();
}).observe({type: "mark", buffered: true}))"""
_PAUSE_MS = 350  # a quick typist's, so that a key may land in an animation or a search


def _visit(browser: Browser, url: str, slow: float) -> tuple[Page, float]:
    """In a new profile, as a phone. Returns the milliseconds to the first screen too."""
    context = browser.new_context(
        viewport={"width": 390, "height": 740},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
    )
    context.add_init_script(_WATCH)
    page = context.new_page()
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slow})
    page.goto(url)
    page.evaluate(_KEPT)
    return page, page.evaluate("performance.getEntriesByName('first screen')[0].startTime")


def _cpu_times(trace: bytes, slow: float) -> dict[str, list[float]]:
    """By a mark's name: the milliseconds that its thread had used whenever it was made."""
    marks = defaultdict(list)
    for event in sorted(json.loads(trace)["traceEvents"], key=lambda event: event["ts"]):
        if "tts" in event:
            marks[event["name"]].append(event["tts"] * slow / 1000)
    return marks


def _play(page: Page) -> list[tuple[str, float]]:
    """Each key's kind and milliseconds."""
    times = []

    def press(kind: str, keys: str, pause: int = _PAUSE_MS) -> None:
        for key in keys.split():
            page.evaluate(_EXPECT)
            page.keyboard.press(key)
            taken = page.evaluate("answered")
            if taken is None:
                sys.exit(f"{key} got no answer at: {page.inner_text('#lines')}")
            times.append((kind, taken))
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
    page.evaluate(_KEPT)
    press(screens, "Escape", settled)
    page.keyboard.press("ArrowDown")  # which shows nothing to a finger
    page.wait_for_timeout(settled)
    press("Opening a game", "Enter", settled)
    press("Dealing a lattice", "Enter", settled)
    for _ in range(3):
        press("A typed letter", "g r a i n Backspace n Enter")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--slow", type=float, default=4, help="how many times slower")
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        sys.exit("No Chromium: run tools/get_chromium.sh, or name one in $CHROMIUM.")
    with Server(build(), 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        starts = []
        browser.start_tracing(categories=["blink.user_timing"] if options.cpu else ["-*"])
        for _ in range(options.visits):
            for context in browser.contexts:
                context.close()
            server.sent.clear()
            page, start = _visit(browser, server.url, 1 if options.cpu else options.slow)
            starts.append(start)
        print(f"Chromium {browser.version}, slowed {options.slow:g} times")
        sent = sum(size for _, size in server.sent)
        print(f"First visit: {sent / 1000:.0f} KB gzipped (target 900)")
        keys = _play(page)
        marks = _cpu_times(browser.stop_tracing(), options.slow)
        if options.cpu:
            starts = marks["first screen"][: options.visits]
            spans = zip(keys, marks["key"], marks["answer"], strict=True)
            keys = [(kind, end - start) for (kind, _), start, end in spans]
        rows = {"First screen (target 2000)": starts}
        for kind, ms in keys:
            rows.setdefault(kind, []).append(ms)
        rows["Any key (target 50)"] = [ms for _, ms in keys]
        print(f"{'ms':<28}{'count':>6}{'median':>8}{'worst':>8}")
        for name, times in rows.items():
            print(f"{name:<28}{len(times):>6}{statistics.median(times):>8.0f}{max(times):>8.0f}")
        server.shutdown()


if __name__ == "__main__":
    main()
