"""Real Chromium, as phones at `pickpocket party` on loopback. It can reach nothing else."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browser_phones import FLAGS, PATIENCE_MS, BrowserPhone

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("no Chromium: run tools/get_chromium.sh, or name one in $CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def scan(browser):
    """Makes phones that have scanned an address. None may raise an error, or fetch more."""
    phones = []

    def make(address, **options):
        phones.append(BrowserPhone(browser, address, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []
