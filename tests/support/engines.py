"""Firefox and WebKitGTK, driven by Selenium. They can reach nothing but loopback."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

ENGINE_MARKS = [
    pytest.mark.timeout(600),
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's, for WebKitGTK
]


def confined_to(address):
    """As their proxy, the test's own server gets all that they send elsewhere, and refuses it."""
    return Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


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
