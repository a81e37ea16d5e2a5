"""The Lattice solver: boards a second beside its peers, and its times on the emulated RP2040."""

import argparse
import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean, median
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import Any

import pyggle  # type: ignore[import-not-found, import-untyped, unused-ignore]
import reference
from on_chip import READERS, measure, show
from reference import cpu_seconds, row

from pickpocket.lattice.grid import points
from pickpocket.lexicon.solver import ALL
from pickpocket_dict.image import open_image
from pickpocket_dict.pack import pack
from pickpocket_host.emulator import unix

BOARDS = {4: 10_000, 5: 5_000, 10: 1_000}  # by size; the slower solvers get a share
CHIP_BOARDS = {4: 50, 5: 20, 10: 10}
DEALS = 41
ROUNDS = 15  # on a shared machine one round may take twice as long as another
MIN_LENGTH = 3
FIRMWARE = "firmware on the unix port"
COMMAND = "solve - --summary --runtime micropython"
PLAIN = "plain dict-of-dicts trie on CPython"

OPEN = """
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver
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
UNPREPARED_ON_CHIP = """
timed("open", new_library().open, "en")
"""
SOLVE_ON_CHIP = """
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.solver import Solver
lexicon = new_library().open("en")
before = used()
solver = Solver()
print("heap", used() - before)
for label, letters in BOARDS:
    gc.collect()
    grid = Grid(letters, int(len(letters) ** 0.5 + 0.5))
    timed("start", solver.start, lexicon, grid, 3)
    finish(label, solver.step)
    if label in ("5", "10"):
        timed("count", solver.count, ALL)
        page = []
        timed("browse", solver.browse, ALL, solver.words // 2, 12, lambda *word: page.append(word))
        finish("page of " + label, solver.step)
        # Each key of a word that is there, and then a wrong one.
        for word, _, _ in page[::3]:
            for typed in [word[: end + 1] for end in range(len(word))] + [word + "E"]:
                timed("path on " + label, grid.find_path, typed)
"""
OPEN_ON_CHIP = """
from pickpocket.lattice.deal import deal
from pickpocket.lexicon.solver import Solver
from pickpocket.system.chance import Random
before = used()
library = new_library()
finish("prepare", lambda budget: library.prepare("en", budget))
lexicon = timed("open prepared", library.open, "en")
timed("open again", library.open, "en")
print("heap", used() - before)
for word in "ELEPHANT CAT QUIZZES STRAINERS HOUSED XYLOPHONE".split():
    timed("lookup", lexicon.lookup, word)
solver, random = Solver(), Random(1)
for _ in range(DEALS):
    gc.collect()
    timed("deal", list, deal(lexicon, "en", 5, random, solver, 5000))
timed("below", lambda: [random.below(26) for _ in range(100)])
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

    with unix.micropython() as micropython:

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
            rounds = [[n / cpu_seconds(run, 1) for n, run in runs.values()] for _ in range(ROUNDS)]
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


def solving_on_the_chip(image: Path, deals: dict[int, list[str]]) -> None:
    boards = [(str(size), board) for size, n in CHIP_BOARDS.items() for board in deals[size][:n]]
    hard = {
        "one letter": "E" * 100,
        "two letters": "".join(random.Random(1).choices("ES", k=100)),
        "five letters": ("SENSELT" * 15)[:100],
    }
    runs = [
        measure(SOLVE_ON_CHIP, each, image, ALL=ALL, BOARDS=[*boards, *hard.items()])
        for each in READERS
    ]
    row("Solving on the chip, ms", *READERS)
    for size in CHIP_BOARDS:
        show(runs, f"{size}x{size}, mean", str(size), mean)
        show(runs, "  slowest board", str(size), max)
        show(runs, "  mean slice of 5 ms", f"{size}/slice", mean)
        show(runs, "  longest slice", f"{size}/longest", max)
    for label in hard:
        show(runs, f"10x10 of {label}", label, max)
        show(runs, "  longest slice", f"{label}/longest", max)
    show(runs, "  mean slice of 5 ms", "five letters/slice", mean)
    show(runs, "12 words from the middle of a 10x10 report", "page of 10", mean)
    show(runs, "  longest slice", "page of 10/longest", max)
    for name in "start", "count", "browse":
        show(runs, f"Solver.{name}, slowest", name, max)
    for size in 5, 10:
        show(runs, f"Grid.find_path on {size}x{size}, median", f"path on {size}", median)
        show(runs, "  slowest", f"path on {size}", max)
    row("  bytes of heap in a Solver", *(run["heap"][0] for run in runs))


def opening_on_the_chip() -> None:
    runs = [
        measure(OPEN_ON_CHIP, reader, DEALS=DEALS) | measure(UNPREPARED_ON_CHIP, reader)
        for reader in READERS
    ]
    row("Bundled English on the chip, ms", *READERS)
    show(runs, "Library.open", "open", max)
    show(runs, "Library.prepare", "prepare", max)
    show(runs, "  longest slice of 5 ms", "prepare/longest", max)
    show(runs, "Library.open after it", "open prepared", max)
    show(runs, "Library.open again", "open again", max)
    show(runs, "Lexicon.lookup, mean", "lookup", mean)
    show(runs, "A 5x5 deal, median", "deal", median)
    show(runs, "  slowest", "deal", max)
    show(runs, "Random.below, 100 calls", "below", median)
    row("  bytes of heap in a Library, open", *(run["heap"][0] for run in runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=Path, default=reference.DEBIAN, help="Debian's word lists")
    parser.add_argument("--only", choices=["pc", "chip"], help="where to measure")
    arguments = parser.parse_args()
    words = reference.words("en", arguments.lists)
    with TemporaryDirectory() as folder:
        image = Path(folder, "en.ppd")
        image.write_bytes(pack(dict.fromkeys(words, 0), language="en"))
        weights, dice = open_image(image).frequencies, random.Random(1)
        deals = {
            size: ["".join(dice.choices(ascii_uppercase, weights, k=size**2)) for _ in range(count)]
            for size, count in BOARDS.items()
        }
        if arguments.only != "chip":
            on_a_pc(words, image, deals)
        if arguments.only != "pc":
            solving_on_the_chip(image, deals)
            opening_on_the_chip()


if __name__ == "__main__":
    main()
