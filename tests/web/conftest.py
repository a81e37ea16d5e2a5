"""Real Chromium, on a site that is served on loopback. It can reach nothing else."""

import os
import shutil
import sys
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from pickpocket_host.web.site import build

sys.path.insert(0, str(Path(__file__).parent))

from browsing import BENCH, SIZES, Host, Tab

PATIENCE_MS = 40_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site():
    return build()


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("no Chromium: run tools/get_chromium.sh, or name one in $CHROMIUM")
    # plain.test is loopback too, but no secure context.
    hosts = "MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules={hosts}"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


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
            context = browser.new_context(
                viewport=viewport, has_touch=touch, is_mobile=touch, locale="en-GB", **options
            )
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
