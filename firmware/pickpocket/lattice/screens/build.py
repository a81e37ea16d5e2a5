"""Lattices that are typed in: letter by letter, or as a code."""

from pickpocket.lattice.daily import SECONDS, SHORTEST
from pickpocket.lattice.deal import from_code, spelled_code
from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE, Grid
from pickpocket.lattice.rules import CLASSIC
from pickpocket.lattice.screens.board import Board, side_of
from pickpocket.lattice.screens.links import day_with
from pickpocket.lattice.screens.wording import way_of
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
        self._lobby.begin(self._grid(), spelled_code(self._grid()), {"built": True})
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
        self.board = Board(grid, self._lobby.settings, following)

    def draw(self, c: "Canvas") -> None:
        side = side_of(c)
        self.board.draw(c, side)
        rect = x, _, width, height = (side + 4, 0, c.width - side - 6, c.height)
        if c.area(rect, (len(self.typed), self.limit, self.complaint)):
            count = "%d/%d" % (len(self.typed), self.limit)
            c.write(count, (x, 0, width, height // 4), WHITE, c.heading)
            text, colour = (self.complaint, YELLOW) if self.complaint else (self.say("fill"), WHITE)
            c.write(text, (x, height // 4, width, height * 3 // 4), colour, c.body)


class EnterCode(Prompt):
    """As soon as the code is whole, it shows the rules that it will be played under."""

    colour = CREAM
    _is_due = False

    def __init__(self, lobby: "Lobby") -> None:
        longest = 2 * MAX_SIZE**2 + 3
        super().__init__(lobby.app, lobby.say("code"), lobby.say("code_ask"), longest, self._start)
        self._lobby = lobby

    def key(self, key: "Key") -> None:
        super().key(key)
        if key.code != "ENTER":
            self.note, self._is_due = "", True

    def work(self) -> bool:
        grid = self._is_due and from_code(self.typed)
        self._is_due = False
        if grid and self._lobby.lexicon.spells(grid.letters):
            settings, date = self._lobby.settings, day_with(self._lobby, grid)
            way = way_of(self.say, settings["mode"], settings["seconds"])
            if date:
                way = self.say("daily") + ", " + way_of(self.say, CLASSIC, SECONDS)
            shortest = SHORTEST if date else settings["shortest"]
            self.note = self.say("code_rules", grid.size, way, shortest)
            self.app.renderer.redraw()
        return False

    def _start(self, code: str) -> str:
        grid = from_code(code)
        if not grid:
            return self.say("bad_code")
        if not self._lobby.lexicon.spells(grid.letters):
            return self.say("other_letters")
        self.screens.soon(self._lobby.start, code)
        return ""
