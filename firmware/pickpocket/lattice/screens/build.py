"""Lattices that are typed in: letter by letter, or as a code."""

from pickpocket.lattice.deal import from_code, spelled_code
from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE, Grid
from pickpocket.lattice.screens.board import Board, side_of
from pickpocket.lattice.screens.starting import begin
from pickpocket.ui.colours import CREAM, WHITE, YELLOW
from pickpocket.ui.prompt import Prompt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_HINTS = ("ENTER start", "DELETE delete", "LEFTRIGHT resize", "BREAK back")


class Build(Prompt):
    types_words = True

    def __init__(self, lobby: "Lobby") -> None:
        self._size: int = lobby.settings["size"]
        super().__init__(lobby.app, "", "", self._size**2, self._start)
        self._lobby = lobby
        self.hints = lobby.app.input.letter_hints() + _HINTS
        self._preview()

    def _grid(self) -> Grid:
        return Grid(self.typed or "X", self._size, self._lobby.settings["qu"])

    def _start(self, typed: str) -> str:
        if not typed:
            return self.say("no_letters")
        begin(self._lobby, self._grid(), spelled_code(self._grid()), True, {})
        return ""

    def key(self, key: "Key") -> None:
        super().key(key)
        size = self._size + {"LEFT": -1, "RIGHT": 1}.get(key.nav, 0)
        if MIN_SIZE <= size <= MAX_SIZE and len(self.typed) <= size * size:
            self._size, self.limit = size, size * size
        self._preview()

    def _preview(self) -> None:
        grid = self._grid()
        if not self.typed:
            grid.letters = "?" * self.limit
        following = [len(self.typed)] if len(self.typed) < self.limit else []
        self._board = Board(grid, self._lobby.settings, following)

    def draw(self, c: "Canvas") -> None:
        side = side_of(c)
        self._board.draw(c, side)
        rect = x, _, width, height = (side + 4, 0, c.width - side - 6, c.height)
        if c.area(rect, (len(self.typed), self.limit, self.complaint)):
            count = "%d/%d" % (len(self.typed), self.limit)
            c.write(count, (x, 0, width, height // 4), WHITE, c.heading)
            text, colour = (self.complaint, YELLOW) if self.complaint else (self.say("fill"), WHITE)
            c.write(text, (x, height // 4, width, height * 3 // 4), colour, c.body)


class EnterCode(Prompt):
    colour = CREAM

    def __init__(self, lobby: "Lobby") -> None:
        longest = 2 * MAX_SIZE**2 + 3
        super().__init__(lobby.app, lobby.say("code"), lobby.say("code_ask"), longest, self._start)
        self._lobby = lobby

    def _start(self, code: str) -> str:
        grid = from_code(code)
        if not grid:
            return self.say("bad_code")
        if not self._lobby.lexicon.spells(grid.letters):
            return self.say("other_letters")
        begin(self._lobby, grid, code, True, {})
        return ""
