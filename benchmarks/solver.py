"""The Lattice solver: boards a second beside its peers, page reads, and estimates for a Pico."""

import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import Any

import pico
import pyggle  # type: ignore[import-not-found, import-untyped, unused-ignore]
import reference
from reference import cpu_seconds, row

from pickpocket.lattice.grid import points
from pickpocket_dict.image import open_image
from pickpocket_dict.pack import pack
from pickpocket_host import runtime

BOARDS = {4: 10_000, 5: 5_000, 10: 1_000}  # by size; the slower solvers get a share
PICO_BOARDS = {4: 20, 5: 10, 10: 5}
MIN_LENGTH = 3
FIRMWARE = "firmware on the unix port"
COMMAND = "solve - --summary --runtime micropython"
PLAIN = "plain dict-of-dicts trie on CPython"

OPEN = """
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import ALL, Solver
solver, cache = Solver(), bytearray(int(sys.argv[2]))
"""
SOLVE = """
lexicon, size = Lexicon(sys.argv[1], cache), int(sys.argv[3])
words = 0
for letters in sys.stdin.buffer.read().decode().split():
    solver.start(lexicon, Grid(letters, size), 3)
    while solver.step(1000000):
        pass
    words += solver.words
print(words, lexicon.reads)
"""
ON_A_PICO = """
lap("import")
lexicon = Lexicon(sys.argv[1], cache)
lap("open")
lexicon.lookup("ELEPHANT")
lap("lookup")

def finish(label):
    lap(label)
    while solver.step():
        lap(label)
    lap(label)

for letters in sys.argv[3:]:
    lexicon.hints[:] = bytes(512)  # forget what is cached
    solver.start(lexicon, Grid(letters, int(len(letters) ** 0.5 + 0.5)), 3)
    finish(letters)
    if len(letters) == 100:
        solver.browse(ALL, solver.words // 2, 12, lambda *word: None)
        finish("browse")
"""

Solve = Callable[[str, int], tuple[int, int]]


def plain_search(words: list[str]) -> Solve:
    """The usual way in Python: a trie of dicts, and a depth-first search from each tile."""
    trie: dict[str, Any] = {}
    for word in words:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    neighbours = {
        size: [
            [
                other
                for other in range(size * size)
                if max(abs(other // size - tile // size), abs(other % size - tile % size)) == 1
            ]
            for tile in range(size * size)
        ]
        for size in BOARDS
    }

    def solve(letters: str, size: int) -> tuple[int, int]:
        beside, tiles, found = neighbours[size], list(letters), set()

        def visit(tile: int, node: dict[str, Any]) -> None:
            if "" in node:
                found.add(node[""])
            tiles[tile] = "."
            for other in beside[tile]:
                if tiles[other] in node:
                    visit(other, node[tiles[other]])
            tiles[tile] = letters[tile]

        for tile, letter in enumerate(letters):
            if letter in trie:
                visit(tile, trie[letter])
        return len(found), sum(points(len(word)) for word in found)

    return solve


def pyggle_search(words: list[str]) -> Solve:
    peer = pyggle.Boggle([["a"]], [word.lower() for word in words])  # builds its trie once

    def solve(letters: str, size: int) -> tuple[int, int]:
        peer.board = [list(letters[at : at + size]) for at in range(0, len(letters), size)]
        found = peer.solve()
        return len(found), sum(points(len(word)) for word in found)

    return solve


def command_line(image: Path, boards: list[str]) -> list[tuple[int, ...]]:
    command = [sys.executable, "-m", "pickpocket_host", "solve", "-", "--summary"]
    options = ["--runtime", "micropython", "--dict", str(image), "--min-length", str(MIN_LENGTH)]
    printed = subprocess.check_output(command + options, input="\n".join(boards), text=True)
    return [tuple(map(int, line.split()[1:])) for line in printed.splitlines()]


def on_a_pc(words: list[str], image: Path, deals: dict[int, list[str]]) -> None:
    peers = {PLAIN: (plain_search(words), 10), "pyggle": (pyggle_search(words), 40)}

    def solve_all(solve: Solve, size: int, boards: list[str]) -> list[tuple[int, int]]:
        return [solve(board, size) for board in boards]

    with runtime.micropython() as micropython:

        def firmware(cache: int, size: int, boards: list[str]) -> str:
            arguments = str(image), str(cache), str(size)
            return micropython.run(OPEN + SOLVE, *arguments, stdin="\n".join(boards))

        rates: dict[str, list[float]] = {name: [] for name in (FIRMWARE, COMMAND, *peers)}
        for size, boards in deals.items():
            runs: dict[str, tuple[int, Callable[[], object]]] = {
                FIRMWARE: (len(boards), partial(firmware, 1 << 20, size, boards)),
                COMMAND: (len(boards), partial(command_line, image, boards)),
            }
            for name, (solve, share) in peers.items():
                some = boards[::share]
                if solve_all(solve, size, some) != command_line(image, some):
                    sys.exit(f"{name} disagrees with the firmware.")
                runs[name] = len(some), partial(solve_all, solve, size, some)
            # They take turns, so that a busy spell on the machine slows them all alike.
            rounds = [[n / cpu_seconds(run, runs=1) for n, run in runs.values()] for _ in range(5)]
            for name, each_round in zip(runs, zip(*rounds, strict=True), strict=True):
                rates[name].append(max(each_round))
        paged = [firmware(16384, size, boards[:1000]).split() for size, boards in deals.items()]
    row("Boards a second", *(f"{size}x{size}" for size in deals))
    for name in rates:
        row("  " + name, *rates[name])
    for label, name in ("firmware", FIRMWARE), ("command", COMMAND):
        ratios = (ours / plain for ours, plain in zip(rates[name], rates[PLAIN], strict=True))
        row(f"  {label} / plain", *(f"{ratio:.1f}" for ratio in ratios))
    row("Words a board", *(int(found) / 1000 for found, _ in paged))
    row("Page reads a board, 16 KB cache", *(int(reads) / 1000 for _, reads in paged))


def on_a_pico(image: Path, deals: dict[int, list[str]]) -> None:
    boards = {size: deals[size][:number] for size, number in PICO_BOARDS.items()}
    hard = ["E" * 100, "".join(random.Random(1).choices("ES", k=100)), ("SENSELT" * 15)[:100]]
    every = [board for each in boards.values() for board in each] + hard
    laps = pico.laps(OPEN + ON_A_PICO, str(image), "16384", *every)

    def times(*labels: str) -> list[float]:
        return [lap.ms for lap in laps if lap.label in labels]

    totals = [[sum(times(board)) for board in each] for each in boards.values()]
    row("Estimated for a Pico, ms", *(f"{size}x{size}" for size in boards))
    row("  mean board, from a cold cache", *map(mean, totals))
    row("  slowest board", *map(max, totals))
    row("  longest slice", *(f"{max(times(*each)):.1f}" for each in boards.values()))
    row("  10x10 of one, two and five letters", *(sum(times(board)) for board in hard))
    row("  their longest slices", *(f"{max(times(board)):.1f}" for board in hard))
    row(
        "  12 words from the middle of a 10x10 report", sum(times("browse")) / (len(boards[10]) + 3)
    )
    row("  its longest slice", f"{max(times('browse')):.1f}")
    # Opening reads a cache's worth at a time: charge it as pages.
    row("  opening", sum(times("open")) + image.stat().st_size / 256 * pico.READ_MS)
    row("  one look-up, from a cold cache", f"{sum(times('lookup')):.1f}")


def main() -> None:
    words = reference.words("en", reference.folder_from_arguments(__doc__))
    with TemporaryDirectory() as folder:
        image = Path(folder, "en.ppd")
        image.write_bytes(pack(dict.fromkeys(words, 0), language="en"))
        weights, dice = open_image(image).frequencies, random.Random(1)
        deals = {
            size: ["".join(dice.choices(ascii_uppercase, weights, k=size**2)) for _ in range(count)]
            for size, count in BOARDS.items()
        }
        on_a_pc(words, image, deals)
        on_a_pico(image, deals)


if __name__ == "__main__":
    main()
