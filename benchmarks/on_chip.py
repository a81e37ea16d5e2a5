"""Time firmware code on the emulated RP2040, with the dictionary mapped and with it paged."""

import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from reference import row

from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.chip.image import Port
from pickpocket_host.emulator.chip.pico import Pico
from pickpocket_host.packing.firmware import packed_firmware

READERS = {"mapped": "locate", "paged": "None"}
_END = b"The end."
_STEP_US = 200_000

# A game's heap makes allocation slow: it is two thirds full, has small holes, and many names.
_PRELUDE = """
import gc
from time import ticks_diff, ticks_us
from pickpocket.drivers.mapped_flash import locate
from pickpocket.lexicon.library import Library
from pickpocket.system.assets import read_in_place

read_in_place(locate("/pickpocket.pack"))
IMPORTS

def used():
    gc.collect()
    return gc.mem_alloc()

def crowd_heap():
    for number in range(500):
        hasattr(gc, "name%d" % number)
    gc.collect()
    kept = [None] * ((gc.mem_free() - 85_000) // 60)
    for number in range(len(kept)):
        kept[number] = (number,) * (1 if number % 8 == 0 else 12)
    for number in range(0, len(kept), 8):
        kept[number] = None
    gc.collect()
    return kept

def timed(label, function, *arguments):
    began = ticks_us()
    result = function(*arguments)
    print(label, ticks_diff(ticks_us(), began))
    return result

def finish(label, step, budget=5000):
    total = longest = full = slices = 0
    going = True
    while going:
        began = ticks_us()
        going = step(budget)
        spent = ticks_diff(ticks_us(), began)
        total += spent
        longest = max(longest, spent)
        if going:
            full += spent
            slices += 1
    print(label, total)
    print(label + "/longest", longest)
    if slices:
        print(label + "/slice", full // slices)

def new_library():
    return Library({"en": "/words/en.ppd"}, 16384, LOCATE)

crowd = crowd_heap()
"""

Figures = dict[str, list[int]]


def measure(code: str, reader: str, image: Path | None = None, **values: object) -> Figures:
    """By label, the numbers that `code` prints as `LABEL NUMBER`. It sees `values` as globals.

    `image` takes the place of the bundled English dictionary.
    """
    port, board = Port.load(), load_board(REFERENCE)
    given = "".join(f"{name} = {value!r}\n" for name, value in values.items())
    imports = "\n".join(line for line in code.splitlines() if line.startswith("from pickpocket"))
    prelude = _PRELUDE.replace("LOCATE", READERS[reader]).replace("IMPORTS", imports)
    main = packed_firmware().linked(prelude + given + code + f"\nprint({_END!r})")
    files = port.game_files(board, 0, ["en"]) | {"/main.py": main.encode()}
    if image:
        files["/words/en.ppd"] = image.read_bytes()
    printed = b""
    with closing(Pico(board, port.flash(files))) as pico:
        while b">>> " not in printed:
            printed += pico.advance(_STEP_US)[1]
    lines, ended, _ = printed.partition(repr(_END).encode())
    if not ended:
        sys.exit("The chip stopped early:\n" + printed[-600:].decode(errors="replace"))
    figures = defaultdict(list)
    for line in lines.decode().splitlines():
        label, _, number = line.rpartition(" ")
        figures[label].append(int(number))
    return dict(figures)


def show(runs: list[Figures], name: str, label: str, pick: Callable[[list[int]], float]) -> None:
    """A row with what `pick` makes of each run's microseconds, in milliseconds."""
    times = (pick(run[label]) / 1000 for run in runs)
    row("  " + name, *(f"{ms:,.{2 if ms < 1 else 1}f}" for ms in times))
