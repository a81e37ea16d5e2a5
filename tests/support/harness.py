"""Shared by the tests that play: boards of each size, and a quick rig with no chips."""

import copy
from collections import deque
from datetime import datetime
from functools import cache

from pickpocket.app import App
from pickpocket.drivers.clock import Clock
from pickpocket.drivers.folder import Folder
from pickpocket.drivers.keymap import Keymap
from pickpocket.lexicon.library import Library
from pickpocket.system.keys import Key
from pickpocket.system.power import Power
from pickpocket.system.ticks import MASK
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import open_image
from pickpocket_host.boards.loading import NEEDED_KEYS, load_board
from pickpocket_host.emulator.onboard.probe import describe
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


def top(device):
    """The screen in front."""
    return app_of(device).screens[-1]


class _NoPanel:
    def __init__(self, size):
        self.width, self.height = map(int, size.split("x"))

    def show(self, pixels, x, y, width):
        pass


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
        self._size = Rect(0, 0, *map(int, size.split("x")))
        self._keys = _Keys(board_of(size)["keyboard"])
        paths = {name: str(path) for name, path in more.get("dictionaries", DICTIONARIES).items()}
        self.app = app = App(
            _NoPanel(size),
            self._keys,
            Clock(self, self),
            files or Folder(str(data)),
            self,
            Power({"dim_s": 0, "sleep_s": 0}, (), None, 0),
            Library(paths, 1 << 20),
            seed,
        )
        app.refresh = self._refresh
        if words != "en":
            app.settings["words"] = words
            app.set_language()
        app.go_home()
        self.run(0)

    def _refresh(self):
        self.app._drawn, self.app._stale = top(self), False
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
        screen = describe(self.app, lambda *note: notes.append(note))
        self.seen.add(screen)
        return View(screen, notes, self._size)
