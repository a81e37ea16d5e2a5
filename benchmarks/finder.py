"""The play finder and the root referee: their times and memory on the emulated RP2040."""

import random
from contextlib import closing
from pathlib import Path
from statistics import mean
from string import ascii_uppercase

from on_chip import READERS, measure, show
from reference import row

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.snaffle.rules import without
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import entries, open_image

IMAGE = bundled_path("en")
TABLES, FRESH_TABLES = 10, 3
WORDS, POOL = 30, 20

SEARCH = """
from pickpocket.lexicon.finder import Finder
lexicon = new_library().open("en")
before = used()
finder = Finder()
print("heap", used() - before)
plays = 0

def count(word, marks, old):
    global plays
    plays += 1

for label, everyday, table in SEARCHES:
    pool, *olds = table.split(",")
    plays = 0
    gc.collect()
    timed("start", lambda: finder.start(lexicon, pool, olds, count, everyday_only=everyday))
    finish(label, finder.step)
    print(label + "/plays", plays)
"""
JUDGE = """
lexicon = new_library().open("en")
before = used()
from pickpocket.snaffle.roots import judge
timed("first", judge, "CAT", "CATS", lexicon)
print("heap", used() - before)
for pair in PAIRS.split():
    old, new = pair.split(",")
    gc.collect()
    began = ticks_us()
    reason = judge(old, new, lexicon)[1]
    print(reason, ticks_diff(ticks_us(), began))
from pickpocket.snaffle.store import shuffled_store
for seed in range(5):
    timed("store", shuffled_store, lexicon, seed)
"""
REASONS = "ending", "prefix", "compound", "form", "lookalike", "rearranged"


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


def searches(kinds: dict[str, list[str]]) -> None:
    wanted = [(name, False, table) for name, tables in kinds.items() for table in tables]
    wanted += [(f"{name}, everyday only", True, table) for name, _, table in wanted[:TABLES]]
    runs = [measure(SEARCH, reader, SEARCHES=wanted) for reader in READERS]
    row("The finder on the chip, ms", *READERS)
    for label in dict.fromkeys(label for label, _, _ in wanted):
        show(runs, f"{label}, mean", label, mean)
        show(runs, "  slowest table", label, max)
        show(runs, "  mean slice of 5 ms", label + "/slice", mean)
        show(runs, "  longest slice", label + "/longest", max)
        row("    plays a table", *(mean(run[label + "/plays"]) for run in runs))
    show(runs, "Finder.start, slowest", "start", max)
    row("  bytes of heap in a Finder", *(run["heap"][0] for run in runs))


def referee() -> None:
    cases = Path(__file__).parent.parent / "tests/referee/pairs-held-out.tsv"
    lines = [line.split() for line in cases.read_text().splitlines() if line[0] != "#"]
    pairs = " ".join(f"{old},{new}" for old, new, _ in lines[::3])
    runs = [measure(JUDGE, reader, PAIRS=pairs) for reader in READERS]
    row("The referee on the chip, ms", *READERS)
    show(runs, "The first judgement, which opens its files", "first", max)
    for reason in REASONS:
        if reason in runs[0]:
            show(runs, f"{reason}, mean", reason, mean)
            show(runs, "  slowest", reason, max)
    row("  bytes of heap, with its code", *(run["heap"][0] for run in runs))
    show(runs, "shuffled_store, slowest", "store", max)


def main() -> None:
    with closing(open_image(IMAGE)) as lexicon:
        words = [word for word, marks in entries(lexicon) if marks & EVERYDAY and len(word) < 6]
    dice, weights = random.Random(1), lexicon.frequencies
    kinds = {
        "left-over pool": [played(dice, weights, words) for _ in range(TABLES)],
        "fresh pool": [dealt(dice, weights, words) for _ in range(FRESH_TABLES)],
    }
    searches(kinds)
    referee()


if __name__ == "__main__":
    main()
