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

_A, _Q, _U = b"AQU"
_SEED_LETTERS = 5
_DEALT, _SPELLED, _SPELLED_QU = 0, 8, 16  # a code's first letter is one of these plus the size
_MOST_TRIES = 50
_TRIES_WITH_NO_BAND = 5


def _lines() -> "list[bytes]":
    with open_asset("lattice/deals.txt") as file:
        return file.read().strip().split(b"\n")


def _numbers(line: bytes) -> "list[int]":
    return list(map(int, line.split()[1:]))


def tables() -> "list[tuple[str, list[int]]]":
    return [(line.split()[0].decode(), _numbers(line)) for line in _lines()]


def scatter(weights: "Sequence[int]", size: int, seed: int) -> Grid:
    """Letters by their weights, and a U beside each Q."""
    random = Random(seed)
    tiles = bytearray(size * size)
    for tile in range(len(tiles)):
        tiles[tile] = _A + random.weighted(weights)
    for tile in range(len(tiles)):
        if tiles[tile] == _Q:
            beside = _beside(tile, size)
            if not any(tiles[other] == _U for other in beside):
                tiles[beside[random.below(len(beside))]] = _U
    return Grid(tiles.decode(), size)


def _beside(tile: int, size: int) -> "list[int]":
    row, column = divmod(tile, size)
    return [
        y * size + x
        for y in range(max(row - 1, 0), min(row + 2, size))
        for x in range(max(column - 1, 0), min(column + 2, size))
        if y != row or x != column
    ]


def _checked(body: str) -> str:
    """With a last letter that catches any one wrong letter: the weights are prime to 26."""
    total = 0
    for at, code in enumerate(body.encode()):
        total += code * (1, 3, 5, 7, 9, 11)[at % 6]
    return body + chr(_A + total % 26)


def _veiled(letters: str, way: int) -> str:
    """Each letter shifted by its place, so that the code on the pause screen gives nothing away."""
    codes = enumerate(letters.encode())
    return bytes(_A + (code - _A + way * (7 * at + 3)) % 26 for at, code in codes).decode()


def spelled_code(grid: Grid) -> str:
    """The code of any lattice: its letters, up to where they start to repeat."""
    tiles = grid.tiles
    length = next(n for n in range(1, len(tiles) + 1) if tiles.startswith(tiles[n:]))
    kind = _SPELLED_QU if grid.qu else _SPELLED
    return _checked(chr(_A + kind + grid.size - MIN_SIZE) + _veiled(grid.letters[:length], 1))


def from_code(code: str) -> "Grid | None":
    if len(code) < 3 or _checked(code[:-1]) != code:
        return None
    kind, size = (ord(code[0]) - _A) & ~7, (ord(code[0]) - _A) % 8 + MIN_SIZE
    body = code[1:-1]
    if kind in (_SPELLED, _SPELLED_QU) and len(body) <= size * size:
        return Grid(_veiled(body, -1), size, kind == _SPELLED_QU)
    known = _lines()
    if kind != _DEALT or len(body) != 1 + _SEED_LETTERS or ord(body[0]) - _A >= len(known):
        return None
    return scatter(_numbers(known[ord(body[0]) - _A])[:26], size, int(body[1:], 36))


def table_of(lexicon: "Lexicon", name: str) -> "tuple[int, Sequence[int], list[int]]":
    """The number of that line of deals.txt, its weights and its bands; or -1, and no bands."""
    for index, line in enumerate(_lines() if name == lexicon.language else ()):
        if line.startswith(name.encode() + b" "):
            row = _numbers(line)
            return index, row[:26], row[26:]
    return -1, lexicon.frequencies, []


def next_seed(random: Random) -> bytes:
    return bytes([_A + random.below(26) for _ in range(_SEED_LETTERS)])


def code_of(grid: Grid, table: int, seed: bytes) -> str:
    """Of a lattice that was scattered from that seed by that line's weights."""
    if table < 0:
        return spelled_code(grid)
    return _checked((bytes((_A + _DEALT + grid.size - MIN_SIZE, _A + table)) + seed).decode())


def deal(
    lexicon: "Lexicon", name: str, size: int, random: Random, solver: "Solver", budget: int
) -> "Iterator[tuple[Grid, str] | None]":
    """Yields None after each slice of work, and at last a lattice with its code.

    A user's own dictionary (`name` is not in deals.txt) has no band, so it gets the second richest
    of a few lattices, and a spelled code.
    """
    table, weights, bands = table_of(lexicon, name)
    band = bands[2 * (size - MIN_SIZE) :] or [1, 0]
    tried = []
    for _ in range(_MOST_TRIES if bands else _TRIES_WITH_NO_BAND):
        seed = next_seed(random)
        grid = scatter(weights, size, int(seed, 36))
        solver.start(lexicon, grid)
        while solver.step(budget):
            yield None
        if band[0] <= solver.words <= band[1]:
            break
        tried.append((solver.words, seed))
    else:
        seed = sorted(tried)[-2][1]
        grid = scatter(weights, size, int(seed, 36))
    yield grid, code_of(grid, table, seed)
