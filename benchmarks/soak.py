"""Both games in turn on the emulated chip, in two languages, with their reviews and reports.

It fails if the firmware does, or if the heap ends up with no large piece free.
"""

import argparse
import sys
from contextlib import closing

from evening import Player

from pickpocket_host.boards.loading import REFERENCE, load_board

LEAST_BLOCK = 24 * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", default=REFERENCE)
    parser.add_argument("--rounds", type=int, default=6, help="each has one of either game")
    parser.add_argument("--tiles", type=int, default=105, help="drawn in a game of Snaffle")
    parser.add_argument("--words", type=int, default=20, help="found in a game of Lattice")
    parser.add_argument("--heap", type=int, help="the KB to leave free at reset: a Pico W has 185")
    options = parser.parse_args()
    player = Player(load_board(options.board), ("en", "nl"), heap_kb=options.heap)
    with closing(player.chip) as chip:
        for number in range(options.rounds):
            player.snaffle(options.tiles)
            player.lattice((10, 5, 4)[number % 3], options.words)
            player.next_language()
            heap = chip.heap()
            print(
                f"Round {number + 1}: {heap.free:,} bytes free, {heap.largest_block:,} in a piece"
            )
    print(f"The least free: {min(map(min, player.free.values())):,} bytes")
    if heap.largest_block < LEAST_BLOCK and not options.heap:
        sys.exit(f"The largest piece is under {LEAST_BLOCK:,} bytes.")


if __name__ == "__main__":
    main()
