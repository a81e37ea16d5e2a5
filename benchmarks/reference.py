"""The reference word lists, and what the benchmarks on them share.

The lists are made from Debian's, and are for measuring only: two of them are GPL.
"""

import argparse
import re
import resource
import sys
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path

DEBIAN = Path("/usr/share/dict")
FILES = {"en": "american-english-large", "fr": "french", "nl": "dutch", "de": "ngerman"}
_LIGATURES = str.maketrans({"ß": "ss", "œ": "oe", "æ": "ae", "ĳ": "ij"})


def words(language: str, folder: Path) -> list[str]:
    """Lower-case entries of three letters or more, folded; English drops those with accents."""
    path = folder / FILES[language]
    if not path.exists():
        sys.exit(f"{path} is missing: apt install wamerican-large wfrench wdutch wngerman")
    text = path.read_text(encoding="utf-8").translate(_LIGATURES)
    if language != "en":
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return sorted({word.upper() for word in re.findall("^[a-z]{3,}$", text, re.MULTILINE)})


def folder_from_arguments(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--lists", type=Path, default=DEBIAN, help="where Debian's lists are")
    folder: Path = parser.parse_args().lists
    return folder


def cpu_seconds(work: Callable[[], object], runs: int = 3) -> float:
    """The least CPU time that `work` takes, that of its child processes included."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    times = []
    for _ in range(runs):
        start = now()
        work()
        times.append(now() - start)
    return min(times)


def row(name: str, *cells: object) -> None:
    texts = (f"{cell:,.0f}" if isinstance(cell, int | float) else str(cell) for cell in cells)
    print(name.ljust(48) + "".join(text.rjust(12) for text in texts), flush=True)
