"""Draws a lattice in the player's chosen look."""

from pickpocket.ui import colours
from pickpocket.ui.canvas import SLANT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lattice.grid import Grid
    from pickpocket.system.storage import Settings
    from pickpocket.ui.canvas import Canvas

_SMALLEST_TILE = 12
BAR_SIZES = ("", "small", "large")


def side_of(c: "Canvas") -> int:
    """The room that the lattice gets, in the top left corner."""
    return c.height if c.compact else min(216, c.height - 24)


def draw_board(
    c: "Canvas", look: "Settings", grid: "Grid", lit: "Sequence[int]", side: int, turns: int = 0
) -> None:
    """`lit` is a path, whose first tile stands out. `turns` counts clockwise quarters."""
    size = grid.size
    cell = side // size
    cell = max(cell * {"large": 6, "medium": 5, "small": 4}[look["scale"]] // 6, _SMALLEST_TILE)
    cell = min(cell, side // size)
    margin = (side - cell * size + 1 + cell // 20) // 2
    margin = min(margin, side - cell * size)
    ink, word, face = (getattr(colours, look[n].upper()) for n in ("letters", "word", "tiles"))
    family = ("plain", "bold", "serif", "serifbold")[(look["font"] == "serif") * 2 + look["bold"]]
    slant = SLANT * look["italic"]
    c.area((0, 0, side, side), (cell, size))
    for row in range(size):
        tiles = []
        for column in range(size):
            y, x = row, column
            for _ in range(turns):
                y, x = size - 1 - x, y
            tiles.append(y * size + x)
        letters = "".join(grid.letters[tile] for tile in tiles)
        states = bytes((tile in lit) + (tile in lit[:1]) for tile in tiles)
        top = margin + row * cell
        if c.area((0, top, side, cell), (letters, states, ink, word, face, family, slant)):
            for column, letter in enumerate(letters):
                left, state = margin + column * cell, states[column]
                text = "Qu" if grid.qu and letter == "Q" else letter
                tile, pen = (word, face) if state else (face, ink)
                c.tile(text, left, top, cell, tile, pen + slant, family)
                if state > 1:
                    c.fill(left + 1, top + 1, 1 + cell // 8, 1 + cell // 8, face)
