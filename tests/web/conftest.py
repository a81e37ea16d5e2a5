"""Real Chromium, on a site that is served on loopback. It can reach nothing else."""

import os
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from pickpocket_host.web.site import build

sys.path.insert(0, str(Path(__file__).parent))

from browsing import BENCH, SIZES, Host, Tab, chromium_path, launch

PATIENCE_MS = 40_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site():
    return build()


@pytest.fixture(scope="session")
def browser():
    program = chromium_path()
    if not program:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("no Chromium: run tools/get_chromium.sh, or name one in $CHROMIUM")
    with sync_playwright() as playwright:
        yield launch(playwright, program)


@pytest.fixture
def host(site):
    with Host(dict(site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


@pytest.fixture
def open_tab(browser, host):
    """Makes tabs, each in a new browser profile unless it is `beside` another.

    No page may raise an error, or ask anything of another server.
    """
    contexts, faults = [], []

    def note_request(request):
        if f":{host.server_port}/" not in request.url:
            faults.append(request.url)

    def make(size="laptop", touch=False, beside=None, before="", url=None, wait=True, **options):
        if not beside:
            viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
            options = {"locale": "en-GB", "has_touch": touch, "is_mobile": touch} | options
            context = browser.new_context(viewport=viewport, **options)
            contexts.append(context)
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(BENCH + before)
            context.on("weberror", lambda error: faults.append(error.error))
            context.on("request", note_request)
        tab = Tab((beside.page.context if beside else contexts[-1]).new_page(), touch)
        tab.page.goto(url or host.url)
        return tab.ready() if wait else tab

    yield make
    for context in contexts:
        context.close()
    assert faults == []
