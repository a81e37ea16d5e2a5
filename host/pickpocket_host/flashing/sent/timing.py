"""Sent to a flashed board's REPL by `device doctor`, to time the firmware's solver there."""

import time

from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver


def solve(image: str, cache: int, letters: str, size: int) -> "tuple[int, int, int]":
    """The words found, and the microseconds of the whole search and of its longest slice."""
    lexicon = Lexicon(image, bytearray(cache))
    solver = Solver()
    solver.start(lexicon, Grid(letters, size))
    total = longest = 0
    going = True
    while going:
        began = time.ticks_us()  # type: ignore[attr-defined]
        going = solver.step()
        spent = time.ticks_diff(time.ticks_us(), began)  # type: ignore[attr-defined]
        total, longest = total + spent, max(longest, spent)
    lexicon.close()
    return solver.words, total, longest
