"""Shared by the tests that play: boards of each size, and a quick rig with no chips."""

import copy
from collections import deque
from datetime import datetime
from functools import cache

from pickpocket.drivers.clock import Clock
from pickpocket.drivers.folder import Folder
from pickpocket.drivers.keymap import Keymap
from pickpocket.system.keys import Key
from pickpocket.system.power import Power
from pickpocket.system.ticks import MASK
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import open_image
from pickpocket_host.boards.loading import NEEDED_KEYS, load_board
from pickpocket_host.emulator.own_copy import OwnCopy
from pickpocket_host.emulator.view import Rect, View

DICTIONARIES = {code: bundled_path(code) for code in LANGUAGES}
PANELS = {
    "320x240": {},
    "320x320": {"chip": "st7796", "height": 320, "madctl": "48", "invert": True},
    "240x135": {"chip": "st7789", "width": 240, "height": 135, "madctl": "60", "offset": [40, 53]},
}
_REFERENCE = load_board("pico-ili9341")
SIZES = list(PANELS)
ALL_KEYS = list(NEEDED_KEYS)


def board_of(size):
    """The reference board, with a panel of this size."""
    board = copy.deepcopy(_REFERENCE)
    board["display"] |= PANELS[size]
    return board


@cache
def lexicon(language="en"):
    return open_image(bundled_path(language))


def app_of(device):
    return device.app if isinstance(device, Rig) else device.link.console.app


def module_of(device, name):
    """That device's own copy of one of the firmware's modules."""
    return (device if isinstance(device, Rig) else device.link).firmware.module(name)


def top(device):
    """The screen in front."""
    return app_of(device).screens.front


class _NoPainter:
    def __init__(self, canvas):
        self.canvas = canvas


class _Keys(Keymap):
    def __init__(self, config):
        super().__init__(config)
        self.queue = deque()

    def poll(self, now):
        return self.queue.popleft() if self.queue else None

    def waiting(self):
        return bool(self.queue)


class Rig:
    """The app with keys handed straight in and no pixels drawn: far quicker than a Handheld.

    Every screen that a key leads to is checked for text that does not fit.
    """

    def __init__(self, data, size="320x240", seed=0, words="en", date=None, files=None, **more):
        self.ms = more.get("first_tick", 0)
        self.date = date or datetime(2021, 1, 1)
        self.tunes = []
        self.seen = set()
        self._keys = _Keys(board_of(size)["keyboard"])
        paths = {name: str(path) for name, path in more.get("dictionaries", DICTIONARIES).items()}
        self.firmware = OwnCopy()
        module = self.firmware.module
        self._describe = module("pickpocket_host.emulator.onboard.probe").describe
        module("pickpocket.ui.painter")  # for a test that paints; it must not go with a screen
        self.app = app = module("pickpocket.app").App(
            _NoPainter(module("pickpocket.ui.canvas").Canvas(*map(int, size.split("x")))),
            self._keys,
            Clock(self, self),
            files or Folder(str(data)),
            self,
            Power({"dim_s": 0, "sleep_s": 0}, (), None, 0),
            module("pickpocket.lexicon.library").Library(paths, 1 << 20),
            seed,
        )
        app.renderer.refresh = self._refresh
        if words != "en":
            app.settings["words"] = words
        app.go_home()
        self.run(0)

    def _refresh(self):
        self.app.renderer.drawn, self.app.renderer.stale = top(self), False
        return False

    # What the app takes for `time`, the RTC and the sound.
    def ticks_ms(self):
        return self.ms & MASK

    def sleep_ms(self, ms):
        self.ms += ms

    def datetime(self, fields=None):
        if fields:
            self.date = datetime(*fields[:3], *fields[4:7])
        return (*self.date.timetuple()[:3], 0, self.date.hour, self.date.minute, 0, 0)

    def play(self, notes):
        self.tunes.append(notes)

    def step(self, now):
        return False

    def run(self, ms, work=True):
        """Let time pass. Without `work`, a background job gets only a slice now and then."""
        end = self.ms + ms
        while True:
            while self.app.step() and work:
                pass
            if self.ms >= end:
                return
            self.ms = min(end, self.ms + 100)

    def press(self, *codes, work=True):
        for code in codes:
            self._keys.queue.append(Key(code, code, self.ticks_ms()))
            self._keys.queue.append(Key(code, code, self.ticks_ms(), down=False))
            self.run(30, work)
            view = self.view()
            assert not view.faults(), f"{view.faults()} in {view.screen} after {code}:\n{view}"

    def view(self):
        notes = []
        screen = self._describe(self.app, lambda *note: notes.append(note))
        self.seen.add(screen)
        return View(screen, notes, Rect(0, 0, self.app.canvas.width, self.app.canvas.full_height))
