"""The dictionary image beside marisa-trie and DAWG2: size, build time, look-ups, heap, scaling."""

import random
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory
from typing import Any

import dawg  # type: ignore[import-not-found, import-untyped, unused-ignore]
import marisa_trie  # type: ignore[import-not-found, import-untyped, unused-ignore]
import reference
from reference import cpu_seconds, row

from pickpocket_dict.image import entries, open_image
from pickpocket_dict.pack import pack
from pickpocket_host.emulator import unix

I386 = Path(__file__).parent.parent / ".tools" / "micropython-i386"
TARGETS = {"en": 183_000, "fr": 143_000, "nl": 680_000, "de": 97_000}
PROBES = 20_000

LOOK_UP = """
from pickpocket.lexicon.reader import Lexicon
lookup = Lexicon(sys.argv[1], bytearray(1 << 20)).lookup
def run(words, rounds):
    for _ in range(rounds):
        for word in words:
            lookup(word)
run(sys.stdin.buffer.read().decode().split(), int(sys.argv[2]))
"""
HEAP = """
import gc
from pickpocket.lexicon.reader import Lexicon
gc.collect()
before = gc.mem_alloc()
lexicon = Lexicon(sys.argv[1], bytearray(16384))
gc.collect()
print(gc.mem_alloc() - before)
"""
BUILD = """
import sys, time, tracemalloc
from pickpocket_dict.pack import pack
words = dict.fromkeys(sys.stdin.read().split(), 0)
start = time.process_time()
pack(words, language="xx")
seconds = time.process_time() - start
tracemalloc.start()
pack(words, language="xx")
print(seconds, tracemalloc.get_traced_memory()[1])
"""


def measure(language: str, words: list[str], image: Path) -> dict[str, object]:
    """One language's column of the table."""
    sample = random.Random(1).sample(words, PROBES // 2)
    probes = sample + [word[:-1] + "AE"[word[-1] == "A"] for word in sample]  # and near misses
    built: dict[str, Any] = {}
    builders: dict[str, Callable[[], Any]] = {
        "Pickpocket": lambda: pack(dict.fromkeys(words, 0), language=language),
        "marisa-trie": lambda: marisa_trie.Trie(words, cache_size=marisa_trie.TINY_CACHE),
        "DAWG2": lambda: dawg.DAWG(words),
    }

    def build(name: str) -> None:
        built[name] = builders[name]()

    seconds = {name: cpu_seconds(partial(build, name), runs=1) for name in builders}
    image.write_bytes(built.pop("Pickpocket"))
    lexicon = open_image(image)
    if [word for word, _ in entries(lexicon)] != words:
        sys.exit(f"The {language} image does not give its words back.")

    def rate(lookup: Callable[[str], object]) -> float:
        return PROBES / cpu_seconds(lambda: list(map(lookup, probes)))

    with unix.micropython() as micropython:
        run = partial(micropython.run, LOOK_UP, str(image), stdin="\n".join(probes))
        on_micropython = (
            10 * PROBES / (cpu_seconds(partial(run, "11")) - cpu_seconds(partial(run, "1")))
        )
        heap: object = "-"
        if I386.exists():
            heap = int(unix.MicroPython(str(I386), micropython.folder).run(HEAP, str(image)))
    return {
        "Words": len(words),
        "Bytes, target": TARGETS[language],
        "Bytes, Pickpocket": image.stat().st_size,
        **{f"Bytes, {name}": len(peer.tobytes()) for name, peer in built.items()},
        **{f"Seconds to build, {name}": f"{taken:.2f}" for name, taken in seconds.items()},
        "Look-ups a second, Pickpocket on MicroPython": on_micropython,
        "Look-ups a second, Pickpocket on CPython": rate(lexicon.lookup),
        **{f"Look-ups a second, {name}": rate(peer.__contains__) for name, peer in built.items()},
        "32-bit heap held, with a 16 KB cache": heap,
    }


def scaling(name: str, words: list[str]) -> None:
    """Pack a random tenth of the words, then all, each in a process of its own."""
    costs = []
    for some in random.Random(1).sample(words, len(words) // 10), words:
        printed = subprocess.check_output(
            [sys.executable, "-c", BUILD], input=" ".join(some).encode()
        )
        costs.append([float(number) for number in printed.split()])
    (few_seconds, few_bytes), (seconds, peak) = costs
    row(name, len(words) // 10, len(words), "ratio")
    row("  seconds", f"{few_seconds:.1f}", f"{seconds:.1f}", f"{seconds / few_seconds:.1f}")
    row("  peak MB", few_bytes / 1e6, peak / 1e6, f"{peak / few_bytes:.1f}")


def main() -> None:
    folder = reference.folder_from_arguments(__doc__)
    lists = {language: reference.words(language, folder) for language in TARGETS}
    with TemporaryDirectory() as scratch:
        columns = [measure(*each, Path(scratch, "words.ppd")) for each in lists.items()]
    row("", *lists)
    for name in columns[0]:
        row(name, *(column[name] for column in columns))
    scaling("Scaling, the four lists together", sorted(set().union(*lists.values())))
    dice = random.Random(1)
    strings = ["".join(dice.choices(ascii_uppercase, k=10)) for _ in range(100_000)]
    scaling("Scaling, random strings", strings)


if __name__ == "__main__":
    main()
