"""Draws a lattice in the player's chosen look."""

from pickpocket.ui.colours import CLEAR, NAMED_COLOURS, YELLOW
from pickpocket.ui.motion import WHOLE
from pickpocket.ui.records import SLANT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.lattice.grid import Grid
    from pickpocket.system.storage import Settings
    from pickpocket.ui.canvas import Canvas

BAR_SIZES = ("", "small", "large")  # the setting, by a screen's `hint_size`
_SMALLEST_TILE = 12
_SIXTHS = {"large": 6, "medium": 5, "small": 4}  # of the room that a tile could have
_FAMILIES = {"sans": ("plain", "bold"), "serif": ("serif", "serifbold")}
_SMALLEST_NUMBERED = 30
_LAYOUTS = ((216, 24), (999, 0))  # the lattice's greatest side, and the room to leave under it
TILE_CODE = "TILE"  # and then its number: the code of a click on a tile
TRACE_CODE = "TRACE"  # the pointer is being dragged from the tile that it last clicked


def side_of(c: "Canvas") -> int:
    """The room that the lattice gets, in the top left corner."""
    most, under = _LAYOUTS[c.layout]
    return min(most, c.height - under)


class Board:
    """A grid as it is shown: turned by `turns` clockwise quarters, and with the path `lit`."""

    clickable = False

    def __init__(self, grid: "Grid", look: "Settings", lit: "Sequence[int]" = ()) -> None:
        self.grid = grid
        self._ink = NAMED_COLOURS[look["letters"]]
        self._word = NAMED_COLOURS[look["word"]]
        self._face = NAMED_COLOURS[look["tiles"]]
        self._family = _FAMILIES[look["font"]][look["bold"]]
        self._slant = SLANT if look["italic"] else 0
        self._sixths = _SIXTHS[look["scale"]]
        self._look = (grid.letters, self._ink + self._slant, self._word, self._face, self._family)
        self._side = 0
        self.turns = 0
        self.light(lit)

    def _place(self, tile: int, turns: int) -> "tuple[int, int]":
        row, column = divmod(tile, self.grid.size)
        for _ in range(turns):
            row, column = column, self.grid.size - 1 - row
        return row, column

    def light(self, path: "Sequence[int]") -> None:
        """Its tiles are numbered in order. If they are too small for that, the first has a dot."""
        self.lit = path
        size = self.grid.size
        self._steps = [bytes(size)] * size  # by row and column: a tile's number in the path, or 0
        for step, tile in enumerate(path, 1):
            row, column = self._place(tile, self.turns)
            steps = bytearray(self._steps[row])
            steps[column] = step
            self._steps[row] = bytes(steps)

    def turn(self, quarters: int) -> None:
        self.turns = (self.turns + quarters) % 4
        self.light(self.lit)

    def lay_out(self, side: int, left: int = 0, top: int = 0) -> None:
        """Before it is drawn with that side, if it is not to lie in the top left corner."""
        size = self.grid.size
        self._side = side
        self._cell = cell = min(max(side // size * self._sixths // 6, _SMALLEST_TILE), side // size)
        margin = min((side - cell * size + 1 + cell // 20) // 2, side - cell * size)
        self._left, self._top = left + margin, top + margin
        self._rows = [(left, self._top + row * cell, side, cell) for row in range(size)]

    def draw(self, c: "Canvas", side: int) -> None:
        if side != self._side:
            self.lay_out(side)
        for row, rect in enumerate(self._rows):
            if c.area(rect, (self._look, self._steps[row], self.turns)):
                self._draw_row(c, row, rect[1])

    def draw_trace(self, c: "Canvas", part: int) -> None:
        """A spot that runs along the lit path, by the tiles' corners, where it hides nothing."""
        whole = self._cell * self.grid.size
        if (
            c.area((self._left, self._top, whole, whole), part, CLEAR)
            and part < WHOLE
            and self.lit[1:]
        ):
            step, way = divmod(part * (len(self.lit) - 1), WHOLE)
            row, column = self._place(self.lit[step], self.turns)
            to_row, to_column = self._place(self.lit[step + 1], self.turns)
            cell, spot = self._cell, max(3, self._cell // 6)
            x = self._left + (column * WHOLE + (to_column - column) * way) * cell // WHOLE
            y = self._top + (row * WHOLE + (to_row - row) * way) * cell // WHOLE
            c.fill(x + cell - spot - 3, y + cell - spot - 3, spot, spot, YELLOW)

    def _draw_row(self, c: "Canvas", row: int, top: int) -> None:
        grid, cell, steps = self.grid, self._cell, self._steps[row]
        look, old_steps, turns = c.before or (None, steps, 0)
        alike = look is self._look and turns == self.turns
        column = 0
        while column < grid.size:
            end = column  # of a run of tiles that are as they were
            while alike and end < grid.size and (steps[end] > 0) == (old_steps[end] > 0):
                end += 1
            if end > column and c.keep_tiles(end - column):
                column = end
                continue
            y, x = self._place(row * grid.size + column, -self.turns % 4)
            letter = grid.letters[y * grid.size + x]
            left = self._left + column * cell
            tile, pen = (self._word, self._face) if steps[column] else (self._face, self._ink)
            text = "Qu" if grid.qu and letter == "Q" else letter
            c.tile(text, left, top, cell, tile, pen + self._slant, self._family)
            if self.clickable and c.takes_clicks:
                c.button((left, top, cell, cell), TILE_CODE + str(y * grid.size + x))
            column += 1
        left = self._left - cell
        for step in steps:
            left += cell
            if step and cell >= _SMALLEST_NUMBERED:
                c.mark(str(step), left + 2, top + 2, self._face)
            elif step == 1:
                c.fill(left + 1, top + 1, 1 + cell // 8, 1 + cell // 8, self._face)
