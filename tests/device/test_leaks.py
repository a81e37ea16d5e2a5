"""Games in a row leak nothing. Keys are handed straight in, and nothing is sent to a panel."""

import json

from harness import DICTIONARIES, board_of

GAMES = """
import gc, json, os
os.chdir(sys.path[0])
sys.path[0] = ""
pixels, cache = bytearray(240 * 135 // 2), bytearray(16384)
gc.threshold(12000)
from pickpocket.app import App
from pickpocket.drivers.folder import Folder
from pickpocket.drivers.keymap import Keymap
from pickpocket.home.start import Home
from pickpocket.system.keys import Key

class Parts:
    width, height, ms, key = 240, 135, 0, None
    def set_palette(self, *values): pass
    def show(self, *values): pass
    def now(self): return self.ms
    def date(self): return ""
    def calendar(self): return None
    def poll(self, now):
        key, self.key = self.key, None
        return key

parts, keys = Parts(), Keymap(json.load(sys.stdin))
keys.poll, keys.waiting = parts.poll, lambda: False
app = App(parts, pixels, keys, parts, Folder(sys.argv[1]), None, {"en": sys.argv[2]}, cache, 1)
app.push(Home(app))
app.screens[0].uncovered()

def press(codes, then):
    for code in codes.split():
        for down in (True, False):
            parts.ms += 800
            parts.key = Key(code, code, parts.ms, down)
            while app.step():
                pass
    assert type(app.screens[-1]).__name__ == then, app.screens

press("ENTER", "MainMenu")
for _ in range(100):
    press("ENTER ENTER A ENTER B ENTER ENTER A A A 1", "Table")
    press(" ".join(app.screens[-1].game.pool) + " ENTER Y END Y N", "MainMenu")
    press("DOWN ENTER ENTER A ENTER BREAK ENTER", "Report")
    press("BREAK BREAK BREAK UP", "MainMenu")
    gc.collect()
    print(gc.mem_alloc())
"""


def test_200_games_of_both_kinds(pico_heap, tmp_path):
    keyboard = json.dumps(board_of("240x135")["keyboard"])
    used = [
        int(n) for n in pico_heap.run(GAMES, tmp_path, DICTIONARIES["en"], stdin=keyboard).split()
    ]
    # The collector is conservative, so now and then a stale pointer keeps something for a while.
    assert len(used) == 100 and min(used[-20:]) <= min(used[5:25]) + 64
