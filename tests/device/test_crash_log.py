"""The crash log names the source's files, lines and functions, though modules are merged."""

import re
import traceback
from pathlib import Path

import pytest

from pickpocket_host.packing.firmware import FIRMWARE

CRASH = """
from pickpocket import boot

class App:
    def step(self): crash()
    def go_home(self): pass
    def forgive(self): pass
    def size(self, name): return 0
    def say(self, *values): pass
    def notify(self, text): pass
    def write(self, name, parts): print(name, b"".join(parts).decode())

app = App()
app.storage = app.files = app
app.package, app.settings = "home", {"words": "en", "crashed": []}
boot.step(app)
"""
CAUSES = {
    "snaffle": ("snaffle.record", "replay", "['snaffle 1', 'players A B', 'seed 1'], None"),
    "lattice": ("lattice.grid", "Grid", "'ABC', None"),
    "ui and system": ("ui.font", "font", "'missing'"),
    "home": ("home.welcome", "Welcome", "None"),
    "unmerged": ("drivers.keymap", "Keymap", "None"),
}


def places_on_cpython(code):
    script = {}
    exec(code, script)
    with pytest.raises((AttributeError, TypeError, OSError)) as raised:
        script["crash"]()
    return [
        (Path(frame.filename).relative_to(FIRMWARE).as_posix(), frame.lineno, frame.name)
        for frame in traceback.extract_tb(raised.tb)
        if Path(frame.filename).is_relative_to(FIRMWARE)
    ]


@pytest.mark.parametrize("cause", CAUSES)
def test_the_log_has_the_places_that_cpython_gives(any_micropython, cause):
    module, name, arguments = CAUSES[cause]
    code = f"from pickpocket.{module} import {name}\ndef crash(): {name}({arguments})\n"
    log = any_micropython.run(code + CRASH)
    logged = re.findall(r'File "(?:.*/pickpocket/)?([\w/]+\.py)", line (\d+), in (\S+)', log)
    (first, line, _), *places = [(path, int(line), name) for path, line, name in logged]
    assert log.startswith("crash.log Traceback")
    assert "app.step()" in (FIRMWARE / first).read_text("utf-8").splitlines()[line - 1]
    assert places and places == places_on_cpython(code)
