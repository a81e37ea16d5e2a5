"""How often every word of a game of Snaffle is in view, over seeded games of four players."""

import sys
from collections import Counter

from reference import row

from pickpocket.snaffle.screens.layout import table_height
from pickpocket.snaffle.screens.plan import Plan
from pickpocket.ui.canvas import Canvas
from pickpocket_dict.bundles import bundled_path
from pickpocket_host.emulator.unix import micropython

SIZES = ((320, 240), (320, 320), (240, 135))
READABLE = 8  # the height of a capital, in pixels
# One table in two has a runaway leader.
_GAMES = """
from pickpocket.lexicon.reader import Lexicon
from pickpocket.snaffle.rules import Game
from pickpocket.snaffle.store import shuffled_store
from pickpocket_host.emulator.onboard.matches import PEOPLE, play_out
lexicon = Lexicon(sys.argv[1], bytearray(1 << 21))
for seed in range(int(sys.argv[2])):
    game = Game("ABCD", shuffled_store(lexicon, seed))
    kinds = ("casual", "weak", "strong" if seed % 2 else "casual", "casual")
    people = {seat: PEOPLE[kinds[(seat + seed // 2) % 4]] for seat in range(4)}
    def show():
        print(len(game.pool), ",".join(" ".join(player.words) for player in game.players))
    play_out(game, lexicon, seed, people, show)
"""


def main() -> None:
    games = sys.argv[1] if sys.argv[1:] else "200"
    with micropython() as interpreter:
        positions = interpreter.run(_GAMES, str(bundled_path("en")), games).splitlines()
    row(f"{len(positions):,} positions of {games} games", "all in view", "and readable")
    for size in SIZES:
        canvas, counts = Canvas(*size), Counter[str]()
        for position, times in Counter(positions).items():
            tiles, _, corners = position.partition(" ")
            words = [corner.split() for corner in corners.split(",")]
            plan = Plan(canvas, table_height(canvas), words, int(tiles))
            counts["all"] += times * (plan.shown == words)
            counts["readable"] += times * (plan.shown == words and plan.face.height >= READABLE)
        shares = (f"{counts[name] / len(positions):.1%}" for name in ("all", "readable"))
        row("{}x{}".format(*size), *shares)


if __name__ == "__main__":
    main()
