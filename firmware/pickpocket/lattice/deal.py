"""Dealing lattices, and the codes that give the same lattice on another device.

A language's deals.txt has three lines: its letters beyond Z, the weights of all its letters, and
for each size the fewest and most words that a dealt lattice may hold. Codes depend on the
language's place, on the weights and on `scatter`, so those never change.
"""

from pickpocket.lattice.grid import MIN_SIZE, Grid
from pickpocket.lexicon.alphabet import ALPHABET, OWN_LETTERS, narrow, widen
from pickpocket.system.assets import language_file, list_assets
from pickpocket.system.chance import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.lexicon.solver import Solver

_A, _Q, _U = b"AQU"
_SEED_LETTERS = 5
_DEALT, _SPELLED, _SPELLED_QU = 0, 8, 16  # a code's first letter is one of these plus the size
# A spelled code with letters beyond Z starts with Y. In it, X and A to F stand for those, XX for X.
_ESCAPED, _ESCAPE = "Y", "X"
_MOST_TRIES = 50
_TRIES_WITH_NO_BAND = 5


def deals_of(language: str) -> "tuple[str, list[int], list[int]]":
    """The three lines of its deals.txt; all empty if it has none."""
    own, weights, bands = (language_file(language, "deals.txt") or b"\n\n").split(b"\n")[:3]
    return own.decode(), list(map(int, weights.split())), list(map(int, bands.split()))


def _number_of(language: str) -> int:
    return int(language_file(language, "place.txt")) - 1


def scatter(weights: "Sequence[int]", size: int, seed: int, own: str = "") -> Grid:
    """Letters by their weights, and a U beside each Q."""
    random = Random(seed)
    tiles, letters = bytearray(size * size), narrow(ALPHABET + own)
    for tile in range(len(tiles)):
        tiles[tile] = letters[random.weighted(weights)]
    for tile in range(len(tiles)):
        if tiles[tile] == _Q:
            beside = _beside(tile, size)
            if not any(tiles[other] == _U for other in beside):
                tiles[beside[random.below(len(beside))]] = _U
    return Grid(widen(tiles), size)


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
    head, letters = chr(_A + kind + grid.size - MIN_SIZE), grid.letters[:length]
    if max(tiles) > 127:
        head, letters = _ESCAPED + head, letters.replace(_ESCAPE, 2 * _ESCAPE)
        for own, plain in zip(OWN_LETTERS, ALPHABET):
            letters = letters.replace(own, _ESCAPE + plain)
    return _checked(head + _veiled(letters, 1))


def _unescaped(letters: str) -> str:
    """Empty if they are not well formed."""
    parts = letters.split(2 * _ESCAPE)
    for own, plain in zip(OWN_LETTERS, ALPHABET):
        parts = [part.replace(_ESCAPE + plain, own) for part in parts]
    return "" if _ESCAPE in "".join(parts) else _ESCAPE.join(parts)


def from_code(code: str) -> "Grid | None":
    escaped = code[:1] == _ESCAPED
    if (
        len(code) < 3 + escaped
        or code.encode().strip(ALPHABET.encode())
        or _checked(code[:-1]) != code
    ):
        return None
    kind, size = (ord(code[escaped]) - _A) & ~7, (ord(code[escaped]) - _A) % 8 + MIN_SIZE
    body = code[1 + escaped : -1]
    if kind in (_SPELLED, _SPELLED_QU):
        letters = _unescaped(_veiled(body, -1)) if escaped else _veiled(body, -1)
        return Grid(letters, size, kind == _SPELLED_QU) if 0 < len(letters) <= size * size else None
    if kind == _DEALT and not escaped and len(body) == 1 + _SEED_LETTERS:
        for language in list_assets("languages"):
            if _number_of(language) == ord(body[0]) - _A:
                own, weights, _ = deals_of(language)
                return scatter(weights, size, int(body[1:], 36), own) if weights else None
    return None


def table_of(lexicon: "Lexicon", name: str) -> "tuple[int, Sequence[int], list[int]]":
    """The language's number in codes, its weights and its bands; or -1, and no bands."""
    if name == lexicon.language:
        own, weights, bands = deals_of(name)
        if weights and own == lexicon.own:
            return _number_of(name), weights, bands
    return -1, lexicon.frequencies, []


def next_seed(random: Random) -> bytes:
    return bytes([_A + random.below(26) for _ in range(_SEED_LETTERS)])


def code_of(grid: Grid, table: int, seed: bytes) -> str:
    """Of a lattice that was scattered from that seed by that language's weights."""
    if table < 0:
        return spelled_code(grid)
    return _checked((bytes((_A + _DEALT + grid.size - MIN_SIZE, _A + table)) + seed).decode())


def deal(
    lexicon: "Lexicon", name: str, size: int, random: Random, solver: "Solver", budget: int
) -> "Iterator[tuple[Grid, str] | None]":
    """Yields None after each slice of work, and at last a lattice, with its code, that `solver`
    has counted.

    A user's own dictionary (`name` has no deals.txt) has no band, so it gets the second richest
    of a few lattices, and a spelled code.
    """
    table, weights, bands = table_of(lexicon, name)
    band = bands[2 * (size - MIN_SIZE) :] or [1, 0]
    tried = []
    for _ in range(_MOST_TRIES if bands else _TRIES_WITH_NO_BAND):
        seed = next_seed(random)
        grid = scatter(weights, size, int(seed, 36), lexicon.own)
        yield None
        solver.start(lexicon, grid)
        while solver.step(budget):
            yield None
        if band[0] <= solver.words <= band[1]:
            break
        tried.append((solver.words, seed))
    else:
        tried.sort()
        seed = tried[-2 if tried[-2][0] else -1][1]
        grid = scatter(weights, size, int(seed, 36), lexicon.own)
        solver.start(lexicon, grid)
        while solver.step(budget):
            yield None
    yield grid, code_of(grid, table, seed)
