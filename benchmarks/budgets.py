"""The time and heap budgets, over whole games on the emulated chips, with default settings.

Name some of pico, picocalc, pico2, portable and picocalc2 (one with a Pico 2 in it) to leave the
others out. Each takes a few minutes.
"""

import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from statistics import median

import evening
from evening import Player
from reference import row

from pickpocket_host.boards.loading import REFERENCE, load_board

COLUMNS = {
    "pico": load_board(REFERENCE),
    "picocalc": load_board("picocalc"),
    "pico2": load_board("pico2-ili9341"),
    "portable": load_board(REFERENCE) | {"portable": True},
    "picocalc2": load_board("picocalc-pico2"),
}
# Budgets are in this order, and 0 is none. Either PicoCalc has the same.
_BUDGETS_OF = {"pico": 0, "picocalc": 1, "picocalc2": 1, "pico2": 2, "portable": 3}
KEYS = {
    evening.LETTER: ("A typed letter", (30, 45, 20, 0)),
    evening.PICK: ("PICK", (50, 75, 35, 0)),
    evening.TILE: ("A drawn tile, saved", (60, 90, 40, 0)),
    evening.SCREEN: ("Another screen", (160, 200, 110, 235)),
    evening.OPENING: ("Opening a game", (450, 450, 250, 0)),
    evening.DEAL: ("Dealing a 5x5", (350, 400, 200, 569)),
    evening.SMALL_RESULT: ("A Lattice result, 5x5", (300, 300, 300, 300)),
    evening.LARGE_RESULT: ("A Lattice result, 10x10", (600, 600, 600, 600)),
    evening.REVIEW: ("Snaffle's review", (350, 350, 350, 350)),
}
FIRST_ANSWER_MS = (100, 100, 100, 100)
BOOT_MS = (650, 750, 500, 0)
SLOW_KEYS_PERCENT = (5, 5, 5, 0)
AWAKE_PERCENT = (10, 15, 10, 0)
FREE_IN_A_GAME_KB = (55, 15, 15, 15)
LEAST_FREE_KB = 15
FRAMES_A_SECOND = 30
_MOST_LISTED = 5
# Six tiles cross the screen, a frame as soon as the last has been sent.
_SLIDING = """
from pickpocket.boot import running
from pickpocket.ui.screen import Screen
app = running[0]

class Sliding(Screen):
    frame = 0

    def draw(self, c):
        if c.area((0, 0, c.width, c.height), self.frame):
            for index in range(6):
                c.tile("SLIDES"[index], 20 + 26 * index + 4 * self.frame, 20 + 5 * self.frame, 26)

screen = Sliding(app)
app.screens.push(screen)
for screen.frame in range(-1, 30):
    if not screen.frame:
        began = app.clock.now()
    app.renderer.redraw()
    while app.step():
        pass
print(30_000 // (app.clock.now() - began))
"""


@dataclass(frozen=True)
class Figure:
    value: float
    budget: int
    profile: Counter[str] = field(default_factory=Counter)
    note: str = ""
    more_is_better: bool = False

    def missed(self) -> bool:
        over = self.budget - self.value if self.more_is_better else self.value - self.budget
        return self.budget > 0 and over > 0

    def __str__(self) -> str:
        budget = f" ({self.budget})" if self.budget else ""
        return "!" * self.missed() + f"{self.value:.{int(self.value < 100)}f}{budget}"


def _together(keys: list[evening.Timed]) -> Counter[str]:
    return sum((key.profile for key in keys), Counter[str]())


def _key_figures(player: Player, column: int) -> dict[str, Figure]:
    figures = {}
    slow: list[evening.Timed] = []
    count = 0
    for kind, (name, budgets) in KEYS.items():
        keys, budget = player.times[kind], budgets[column]
        figures[f"{name}, ms"] = Figure(median(key.ms for key in keys), budget, _together(keys))
        if budget and kind < evening.OTHER:  # the later kinds count among the screens
            slow += [key for key in keys if key.ms >= 2 * budget and not key.erased]
            count += sum(not key.erased for key in keys)
    every = [key for kind in range(evening.OTHER + 1) for key in player.times[kind]]
    last = max(every, key=lambda key: key.begun_ms or 0)
    late = [key for key in every if (key.begun_ms or 0) > max(FIRST_ANSWER_MS)]
    note = f"{len(late)} of {len(every)} keys were late: " + ", ".join(
        f"{key.code} {key.begun_ms:.0f}" + " (an erase)" * key.erased for key in late
    )
    figures["The slowest first answer to a key, ms"] = Figure(
        last.begun_ms or 0, FIRST_ANSWER_MS[column], last.profile, note
    )
    last = max(player.while_filing, key=lambda key: key.ms)
    figures["… to one while a result is being filed, ms"] = Figure(
        last.ms,
        FIRST_ANSWER_MS[column],
        last.profile,
        ", ".join(f"{key.ms:.0f}" + " (an erase)" * key.erased for key in player.while_filing),
    )
    figures["Keys at twice their budget, erases aside, %"] = Figure(
        100 * len(slow) / count,
        SLOW_KEYS_PERCENT[column],
        _together(slow),
        f"{len(slow)} of {count}",
    )
    return figures


def measure(name: str) -> dict[str, Figure]:
    print(f"Playing on {name}...", file=sys.stderr)
    column = _BUDGETS_OF[name]
    player = Player(COLUMNS[name], profiled=True)
    with closing(player.chip) as chip:
        sliding = int(chip.look(_SLIDING))
        player.rest()
        player.lattice(5, words=10, deals=7)
        player.snaffle()
        player.lattice(10, words=10)
        player.quiet_table()
        player.hurried_lattices()
        block = chip.heap().largest_block
    figures = _key_figures(player, column)
    figures["Power to first screen, ms"] = Figure(chip.boot_ms, BOOT_MS[column], player.booting)
    awake, profile = max(player.awake, key=lambda rest: rest[0])
    figures["Awake while nothing happens, at worst, %"] = Figure(
        100 * awake, AWAKE_PERCENT[column], profile
    )
    for where, free in player.free.items():
        least = FREE_IN_A_GAME_KB[column] if where.istitle() else LEAST_FREE_KB
        figures[f"Least free heap in {where}, KB"] = Figure(
            min(free) / 1024, least, more_is_better=True
        )
    figures["The largest free block at the end, KB"] = Figure(block / 1024, 0)
    figures["Six sliding tiles, frames a second"] = Figure(
        sliding, FRAMES_A_SECOND, more_is_better=True
    )
    return figures


def _print_profile(profile: Counter[str]) -> None:
    """The files, and then the C functions, which share out the same time."""
    for in_c in (False, True):
        part = Counter({name: ms for name, ms in profile.items() if name.endswith("()") == in_c})
        if part:
            top = part.most_common(_MOST_LISTED)
            print("    " + ", ".join(f"{name} {ms / part.total():.0%}" for name, ms in top))


def main() -> None:
    columns = sys.argv[1:] or list(COLUMNS)
    if set(columns) - set(COLUMNS):
        sys.exit(__doc__)
    with ProcessPoolExecutor(max(1, (os.cpu_count() or 1) // 2)) as pool:  # each has a Node too
        runs = {column: pool.submit(measure, column) for column in columns}
    faults = [f"{column}: {run.exception()!r}" for column, run in runs.items() if run.exception()]
    results = {column: run.result() for column, run in runs.items() if not run.exception()}
    row("Medians, (budgets) and !misses", *results)
    for name in next(iter(results.values()), ()):
        row(name, *(str(figures[name]) for figures in results.values()))
    for column, figures in results.items():
        for name, figure in figures.items():
            if figure.missed():
                print(f"\n{column}: {name}: {figure} {figure.note}")
                _print_profile(figure.profile)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
