"""The time and heap budgets, over whole games on the emulated chip.

Name some of pico, picocalc, pico2 and portable to leave the others out. Each takes a few minutes.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from statistics import median

from evening import DEAL, LETTER, OPENING, PICK, SCREEN, TILE, Player
from reference import row

from pickpocket_host.boards.loading import REFERENCE, load_board

COLUMNS = {
    "pico": load_board(REFERENCE),
    "picocalc": load_board("picocalc"),
    "pico2": load_board("pico2-ili9341"),
    "portable": load_board(REFERENCE) | {"portable": True},
}
BUDGETS = {
    LETTER: ("A typed letter", 30),
    PICK: ("PICK", 50),
    TILE: ("A drawn tile, saved", 60),
    SCREEN: ("Another screen", 150),
    OPENING: ("Opening a game", 450),
    DEAL: ("Dealing a 5x5", 350),
}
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


def measure(column: str) -> dict[str, str]:
    player = Player(COLUMNS[column], motion=False)
    with closing(player.chip) as chip:
        sliding = chip.look(_SLIDING).strip()
        player.rest()
        player.lattice(5, words=15, deals=7)
        player.snaffle()
        player.lattice(10, words=15)
        player.quiet_table()
    figures = {}
    slow = count = 0
    for kind, (name, budget) in BUDGETS.items():
        times = player.times[kind]
        figures[f"{name}, ms ({budget})"] = f"{median(ms for ms, _ in times):.0f}"
        slow += sum(ms >= 2 * budget for ms, erased in times if not erased)
        count += sum(not erased for _, erased in times)
    figures["Power to first screen, ms (600)"] = f"{chip.boot_ms:.0f}"
    figures["Keys at twice their budget (5%)"] = f"{slow} of {count}"
    figures["Awake while nothing happens, at worst (10%)"] = f"{max(player.awake):.1%}"
    for game, free in player.free.items():
        least = " (70)" * game.istitle()
        figures[f"Least free heap in {game}, KB{least}"] = f"{min(free) / 1024:.1f}"
    figures["Six sliding tiles, frames a second (30)"] = sliding
    return figures


def main() -> None:
    columns = sys.argv[1:] or list(COLUMNS)
    if set(columns) - set(COLUMNS):
        sys.exit(__doc__)
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(measure, columns))
    row("Medians, with the budget in brackets", *columns)
    for name in results[0]:
        row(name, *(figures[name] for figures in results))


if __name__ == "__main__":
    main()
