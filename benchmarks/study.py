"""The CPU time of `pickpocket puzzle` and `pickpocket dict find`, start-up included.

Exits with 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SPELLING = """because friend people believe different enough February island knowledge library
minute often question remember separate special straight surprise thought Wednesday"""
# Here the size is chosen among tighter ones.
SHORTER = """about after again every first found great house large learn never other place plant
point right small sound spell still"""
SHEETS = "puzzle --count 25 --seed 1 -o sheets.pdf"
TARGETS = {
    f"{SHEETS} --words spelling.txt": 20,
    f"{SHEETS} --words shorter.txt": 20,
    SHEETS: 20,
    "dict find --anagram RETAIN?": 2,
    "dict find --pattern Q?A*S": 2,
    "dict find --steals MAPLE": 2,
    "dict find --steals EAT --json": 2,
    "dict find --pattern * --json": 2,
}


def seconds(line: str, folder: str) -> float:
    before = os.times()
    command = [sys.executable, "-m", "pickpocket_host", *line.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def main() -> None:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, words in ("spelling.txt", SPELLING), ("shorter.txt", SHORTER):
            Path(folder, name).write_text("\n".join(words.split()))
        for line, target in TARGETS.items():
            taken = seconds(line, folder)
            missed |= taken >= target
            print(f"| `{line}` | {target} | {taken:.1f} |", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
