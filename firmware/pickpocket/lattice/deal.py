"""Dealing lattices, and the codes that give the same lattice on another device.

deals.txt holds a line for each bundled language: its name, the weights of its 26 letters, and for
each size the fewest and most words that a dealt lattice may hold. Codes depend on the order of the
lines, on the weights and on `scatter`, so those never change; new languages go at the end.
"""

from pickpocket.lattice.grid import MIN_SIZE, Grid
from pickpocket.system.assets import open_asset
from pickpocket.system.chance import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.lexicon.solver import Solver

_SEED_LETTERS = 5
_DEALT, _SPELLED, _SPELLED_QU = 0, 8, 16  # a code's first letter is one of these plus the size
_MOST_TRIES = 50
_TRIES_WITH_NO_BAND = 5


def tables() -> "list[tuple[str, list[int]]]":
    with open_asset("lattice/deals.txt") as file:
        rows = [line.decode().split() for line in file]
    return [(row[0], [int(field) for field in row[1:]]) for row in rows]


def scatter(weights: "Sequence[int]", size: int, seed: int) -> Grid:
    """Letters by their weights, and a U beside each Q."""
    random = Random(seed)
    tiles = [chr(65 + random.weighted(weights)) for _ in range(size * size)]
    for tile in range(size * size):
        if tiles[tile] == "Q":
            beside = [
                other
                for other in range(size * size)
                if max(abs(other // size - tile // size), abs(other % size - tile % size)) == 1
            ]
            if not any(tiles[other] == "U" for other in beside):
                tiles[beside[random.below(len(beside))]] = "U"
    return Grid("".join(tiles), size)


def _checked(body: str) -> str:
    """With a last letter that catches any one wrong letter: the weights are prime to 26."""
    total = sum(ord(letter) * (1, 3, 5, 7, 9, 11)[at % 6] for at, letter in enumerate(body))
    return body + chr(65 + total % 26)


def _veiled(letters: str, way: int) -> str:
    """Each letter shifted by its place, so that the code on the pause screen gives nothing away."""
    return "".join(chr(65 + (ord(c) - 65 + way * (7 * n + 3)) % 26) for n, c in enumerate(letters))


def spelled_code(grid: Grid) -> str:
    """The code of any lattice: its letters, up to where they start to repeat."""
    letters = grid.letters
    length = next(n for n in range(1, 101) if letters[n:] == letters[: len(letters) - n])
    kind = _SPELLED_QU if grid.qu else _SPELLED
    return _checked(chr(65 + kind + grid.size - MIN_SIZE) + _veiled(letters[:length], 1))


def from_code(code: str) -> "Grid | None":
    if len(code) < 3 or _checked(code[:-1]) != code:
        return None
    kind, size = (ord(code[0]) - 65) & ~7, (ord(code[0]) - 65) % 8 + MIN_SIZE
    body = code[1:-1]
    if kind in (_SPELLED, _SPELLED_QU) and len(body) <= size * size:
        return Grid(_veiled(body, -1), size, kind == _SPELLED_QU)
    known = tables()
    if kind != _DEALT or len(body) != 1 + _SEED_LETTERS or ord(body[0]) - 65 >= len(known):
        return None
    return scatter(known[ord(body[0]) - 65][1][:26], size, int(body[1:], 36))


def deal(
    lexicon: "Lexicon", name: str, size: int, random: Random, solver: "Solver", budget: int
) -> "Iterator[tuple[Grid, str] | None]":
    """Yields None after each slice of work, and at last a lattice with its code.

    A user's own dictionary (`name` is not in deals.txt) has no band, so it gets the second richest
    of a few lattices, and a spelled code.
    """
    weights: Sequence[int] = lexicon.frequencies
    table, band = -1, [1, 0]
    for index, (language, row) in enumerate(tables()):
        if language == name == lexicon.language:
            table, weights, band = index, row[:26], row[26 + 2 * (size - MIN_SIZE) :]
    tried = []
    for _ in range(_MOST_TRIES if table >= 0 else _TRIES_WITH_NO_BAND):
        seed = "".join(chr(65 + random.below(26)) for _ in range(_SEED_LETTERS))
        solver.start(lexicon, scatter(weights, size, int(seed, 36)))
        while solver.step(budget):
            yield None
        if band[0] <= solver.words <= band[1]:
            break
        tried.append((solver.words, seed))
    else:
        seed = sorted(tried)[-2][1]
    grid = scatter(weights, size, int(seed, 36))
    head = chr(65 + _DEALT + size - MIN_SIZE) + chr(65 + table)
    yield grid, _checked(head + seed) if table >= 0 else spelled_code(grid)
