"""The play finder and the root referee: their work and memory, and estimates for a Pico."""

import random
from contextlib import closing
from pathlib import Path
from statistics import mean
from string import ascii_uppercase
from tempfile import TemporaryDirectory

import pico
from reference import row

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.snaffle.rules import without
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import entries, open_image
from pickpocket_host import runtime

IMAGE = bundled_path("en")
I386 = pico.ARMHF.with_name("micropython-i386")
TABLES = 10
WORDS, POOL = 30, 20

OPEN = """
from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import Lexicon
finder, lexicon = Finder(), Lexicon(sys.argv[1], bytearray(16384))
everyday = sys.argv[2] == "True"
tables = [table.split(",") for table in sys.argv[3:]]
plays = []
"""
COUNT = """
for table in tables:
    plays.clear()
    reads, slices = lexicon.reads, 1
    finder.start(lexicon, table[0], table[1:], lambda *_: plays.append(0), everyday_only=everyday)
    while finder.step(5000):
        slices += 1
    print(len(plays), lexicon.reads - reads, slices)
"""
# Tracing a whole search takes qemu minutes, so it times the first slices from several letters.
SAMPLE = """
for first, table in enumerate(tables[:4]):
    lap("-")
    finder.start(
        lexicon, table[0], table[1:], lambda word, marks, old: None,
        everyday_only=everyday, first=first * 6,
    )
    lap("start")
    for number in range(14):
        finder.step(5000)
        lap("slice" if number > 4 else "setting-up")
"""
JUDGE = """
from pickpocket.lexicon.reader import Lexicon
from pickpocket.snaffle.roots import judge
lexicon = Lexicon(sys.argv[1], bytearray(16384))
judge("CAT", "CATS", lexicon)
pairs = [pair.split(",") for pair in sys.argv[2:]]
lap("-")
for old, new in pairs:
    lap(judge(old, new, lexicon)[1])
"""
HEAP = """
import gc
from pickpocket.lexicon.reader import Lexicon
import pickpocket.snaffle
lexicon = Lexicon(sys.argv[1], bytearray(16384))
def used():
    gc.collect()
    return gc.mem_alloc()
a = b = c = finder = Finder = judge = 0
a = used()
from pickpocket.snaffle.roots import judge
judge("CAT", "CATS", lexicon)
b = used()
from pickpocket.lexicon.finder import Finder
c = used()
finder = Finder()
print(b - a, c - b, used() - c)
"""


def dealt(dice: random.Random, weights: tuple[int, ...], words: list[str]) -> str:
    """Random words, and a pool that nobody has touched: far richer than any in a real game."""
    pool = "".join(dice.choices(ascii_uppercase, weights, k=POOL))
    return ",".join([pool, *dice.sample(words, WORDS)])


def played(dice: random.Random, weights: tuple[int, ...], words: list[str]) -> str:
    """The words claimed at random from a run of letters, and the letters that were left over."""
    while True:
        pool = "".join(dice.choices(ascii_uppercase, weights, k=5 * WORDS))
        olds = []
        for word in dice.sample(words, len(words)):
            if len(pool) - len(word) >= POOL and not without(word, pool):
                pool = without(pool, word)
                olds.append(word)
        if (len(olds), len(pool)) == (WORDS, POOL):
            return ",".join([pool, *olds])


def searches(kinds: dict[str, list[str]], micropython: runtime.MicroPython) -> None:
    row("Means of a table", "plays", "page reads", "Pico ms", "worst table", "top slice")
    for name, tables in kinds.items():
        for everyday in (False, True):
            arguments = str(IMAGE), str(everyday), *tables
            lines = micropython.run(OPEN + COUNT, *arguments).splitlines()
            plays, reads, slices = zip(*(map(int, line.split()) for line in lines), strict=True)
            laps = pico.laps(OPEN + SAMPLE, *arguments)
            times = [lap.ms for lap in laps if lap.label == "slice"]
            top = max(lap.ms for lap in laps if lap.label != "-")
            totals = [count * mean(times) for count in slices]
            label = f"  {name}, {'everyday' if everyday else 'all'} words"
            row(label, mean(plays), mean(reads), mean(totals), max(totals), f"{top:.1f}")


def referee() -> None:
    cases = Path(__file__).parent.parent / "tests/referee/pairs-held-out.tsv"
    lines = [line.split() for line in cases.read_text().splitlines() if line[0] != "#"]
    laps = pico.laps(JUDGE, str(IMAGE), *(f"{old},{new}" for old, new, _ in lines[::3]))[1:]
    row("One judgement on a Pico, ms", "mean", "most")
    for reason in sorted({lap.label for lap in laps}):
        times = [lap.ms for lap in laps if lap.label == reason]
        row("  " + reason, f"{mean(times):.1f}", f"{max(times):.1f}")


def memory() -> None:
    with TemporaryDirectory() as folder:
        runtime.stage(Path(folder), "x86")
        used = runtime.MicroPython(str(I386), Path(folder)).run(HEAP, str(IMAGE))
    source = runtime.FIRMWARE / "lexicon/sweep.py"
    native = (len(runtime.compile_module(source, arch)) for arch in ("armv6m", "x86"))
    row("Bytes of 32-bit heap", "referee", "finder", "a Finder()", "viper, Pico", "viper, x86")
    row("", *map(int, used.split()), *native)


def main() -> None:
    with closing(open_image(IMAGE)) as lexicon:
        words = [word for word, marks in entries(lexicon) if marks & EVERYDAY and len(word) < 6]
    dice, weights = random.Random(1), lexicon.frequencies
    kinds = {
        "left-over pool": [played(dice, weights, words) for _ in range(TABLES)],
        "fresh pool": [dealt(dice, weights, words) for _ in range(TABLES)],
        "105 in the pool": ["".join(dice.choices(ascii_uppercase, weights, k=105))],
    }
    memory()
    with runtime.micropython() as micropython:
        searches(kinds, micropython)
    referee()


if __name__ == "__main__":
    main()
