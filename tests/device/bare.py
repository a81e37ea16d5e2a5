"""The app on MicroPython with keys handed straight in and no twins: quick enough for many games."""

import json
from dataclasses import replace

from boards.heaps import capped
from pickpocket_host.boards.loading import load_board
from support.harness import DICTIONARIES, board_of

_PRELUDE = """
import gc, json, os
os.chdir(sys.path[0])
sys.path[0] = ""
# These are not used, but take the room that they have in the heap test.
import pickpocket_host.emulator.onboard.relay
import pickpocket.drivers.assembly, pickpocket.drivers.matrix, pickpocket.drivers.spi_panel
from pickpocket.drivers.assembly import drop_constructors, suit_the_heap
suit_the_heap(54_000)
from pickpocket import boot
from pickpocket.app import App
from pickpocket.drivers.folder import Folder
from pickpocket.drivers.keymap import Keymap
from pickpocket.lexicon.library import Library
from pickpocket.system.keys import Key
from pickpocket.system.power import Power
from pickpocket.ui.painter import Painter

board = json.load(sys.stdin)

class Parts:
    width, height, ms, key = board["display"]["width"], board["display"]["height"], 0, None
    def show(self, *values): pass
    def now(self): return self.ms
    def date(self): return ""
    def calendar(self): return None
    def poll(self, now):
        key, self.key = self.key, None
        return key

parts, keys = Parts(), Keymap(board["keyboard"])
keys.poll, keys.waiting = parts.poll, lambda: False
library = Library({sys.argv[2]: sys.argv[3]}, board["cache_kb"] * 1024)
del board
power = Power({"dim_s": 0, "sleep_s": 0}, (), None, 0)
app = App(Painter(parts, False), keys, parts, Folder(sys.argv[1]), None, power, library, 1)
drop_constructors(App, Painter, Power, Library)
drop_constructors(pickpocket.drivers.matrix.Driver, pickpocket.drivers.spi_panel.Driver)
del drop_constructors, suit_the_heap
app.go_home()
boot.drop_start_up()

def screen():
    return type(app.screens.front).__name__

def wait(ms):
    parts.ms += ms
    while app.step():
        pass

def press(codes, then=None):
    for code in codes.split():
        for down in (True, False):
            parts.key = Key(code, code, parts.ms + 800, down)
            wait(800)
    assert then in (None, screen()), screen()
"""


def capped_bare(name, mp32):
    """That board's cap. `run_bare` has the reference board's cache, in the place of its own."""
    board = load_board(name)
    cap, more = capped(board, mp32), board_of("320x240")["cache_kb"] - board["cache_kb"]
    return replace(cap, heap=cap.heap + (more << 10))


def run_bare(micropython, script, data, size="320x240", words="en"):
    """What `script` prints. It has `app`, `screen()`, `wait(ms)` and `press(codes, then)`."""
    board = json.dumps(board_of(size))
    return micropython.run(_PRELUDE + script, data, words, DICTIONARIES[words], stdin=board)
