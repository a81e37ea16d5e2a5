"""Solve lattices with the firmware's solver, on whichever interpreter imports this."""

import sys

from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import ImageError, Lexicon
from pickpocket.lexicon.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_SIZES = {size * size: size for size in range(11)}
_LONG_SLICE = 1_000_000  # still short enough on a PC for Ctrl-C to work


def answers(
    lexicon: Lexicon, lattices: "Iterable[str]", min_length: int, qu: bool, listed: bool
) -> "Iterator[str]":
    """A line for each: `WORDS POINTS COMPLETE`, and if `listed`, each `,WORD MARKS TILE...`."""
    solver = Solver()
    words = []

    def note(word: str, marks: int, path: list[int]) -> None:
        words.append(",%s %d %s" % (word, marks, " ".join(map(str, path))))

    for letters in lattices:
        grid = Grid(letters, _SIZES[len(letters)], qu)
        solver.start(lexicon, grid, min_length, note if listed else None)
        while solver.step(_LONG_SLICE):
            pass
        yield "%d %d %d%s" % (solver.words, solver.points, solver.complete, "".join(words))
        words.clear()


def main() -> None:
    """Arguments: the image, then the cache's size, `min_length`, `qu` and `listed` as numbers.

    Reads lattices from stdin. If the image fails, the last line is `!` and the reason.
    """
    cache, min_length, qu, listed = map(int, sys.argv[2:])
    lattices = sys.stdin.buffer.read().decode().split()
    try:
        lexicon = Lexicon(sys.argv[1], bytearray(cache))
        print("\n".join(answers(lexicon, lattices, min_length, bool(qu), bool(listed))))
    except ImageError as error:
        print("!" + error.reason)
