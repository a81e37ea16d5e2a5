"""Careless play leads to no crash, no lost result and no move that nobody made."""

import pytest

from boards.heaps import HEAPS
from device.bare import capped_bare, run_bare
from device.evenings import Lattice, Snaffle
from pickpocket_host.boards.loading import bundled_boards, load_board
from support.harness import SIZES

EVENINGS = {"snaffle": (Snaffle, 2, 25), "lattice": (Lattice, 6, 3)}

# Plays a file of an evening's lines as a Rig does, and ends as abruptly as a power cut.
AGAIN = """
from pickpocket.drivers.clock import Clock
from pickpocket.system.chance import Random

class Time:
    def ticks_ms(self): return parts.ms
    def sleep_ms(self, ms): pass
    def datetime(self): return self.fields

time = Time()
app.clock = Clock(time, time)
for line in open(sys.argv[1] + "/../lines"):
    kind, *values = line.split()
    if kind == "date":
        time.fields = tuple(map(int, values)) + (0, 0)
    elif kind == "seed":
        app.random = Random(int(values[0]))
    elif kind == "wait":
        wait(int(values[0]))
    else:
        assert screen() == values[1], (line, screen())
        for down in (True, False):
            parts.key = Key(values[0], values[0], parts.ms, down)
            wait(0)
        wait(30)
"""


def played(game, data, seed, **options):
    kind, *length = EVENINGS[game]
    evening = kind(data, seed, **options)
    evening.play(*length)
    return evening


@pytest.mark.parametrize("game", EVENINGS)
def test_evenings(tmp_path, game):
    mishaps = set()
    for seed, size in enumerate(SIZES):
        mishaps.update(played(game, tmp_path / size, seed, size=size).tally)
    assert mishaps == {"doubled", "cuts", "dates", "torn"}


def saves(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def distinct_boards():
    """One for each heap and, where that is small, each size of screen."""
    boards = {}
    for board in map(load_board, sorted(bundled_boards(), key=len, reverse=True)):
        size = "{width}x{height}".format(**board["display"])
        if board["mcu"] in HEAPS and size in SIZES:
            heap = HEAPS[board["mcu"]]
            boards[heap, size if heap < 300 << 10 else ""] = board["name"], size
    return sorted(boards.values())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "size"), distinct_boards())
@pytest.mark.parametrize("game", EVENINGS)
def test_under_a_board_s_heap_it_leaves_the_same_saves(tmp_path, mp32, game, name, size):
    micropython = capped_bare(name, mp32)
    for lines in played(game, tmp_path / "rig", name, size=size, tears=False).runs:
        (tmp_path / "lines").write_text("\n".join(lines))
        run_bare(micropython, AGAIN, tmp_path / "board", size)
    assert saves(tmp_path / "board") == saves(tmp_path / "rig")
