"""Tables of scores."""

from pickpocket.lattice import MOST_BEST
from pickpocket.lattice.rules import percent
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import MIST, PANEL, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.scores import Score
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

    Row = tuple[str, str, int, str]  # a name, a figure, points and a note


class Tables(Screen):
    """A page for each table, the active one first. Only the page in view is kept."""

    hints = ("LEFTRIGHT category", "R reset", "BREAK back")

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app)
        self._active = lobby.table()
        self._saves = self.saves()
        self._number = 0  # of the save in view
        self._open(0)

    def saves(self) -> "list[str]":
        raise NotImplementedError

    def tables(self, name: str) -> "list[str]":
        raise NotImplementedError

    def read(self, name: str, table: str) -> "tuple[str, list[Row]]":
        """With the page's title."""
        raise NotImplementedError

    def reset(self, name: str, table: str) -> None:
        raise NotImplementedError

    def led(self, tables: "list[str]") -> "list[str]":
        return [self._active] + [table for table in tables if table != self._active]

    def rows_of(self, scores: "list[Score]") -> "list[Row]":
        hints = self.say("with_hints")
        return [
            (s.name, percent(s.found, s.hidden), s.points, hints if s.helped else s.date)
            for s in scores
        ]

    def _open(self, index: int) -> None:
        """Past either end of a save's tables lie the next save's."""
        self.scores: list[Row] = []
        tables = self.tables(self._saves[self._number])
        while not 0 <= index < len(tables):
            self._number = (self._number + (-1 if index < 0 else 1)) % len(self._saves)
            tables = self.tables(self._saves[self._number])
            index = len(tables) - 1 if index < 0 else 0
        self._index, self.page = index, (self._saves[self._number], tables[index])
        tables.clear()  # to make room
        self.title, self.scores = self.read(*self.page)
        self._first = 0

    def _reset(self) -> None:
        self.reset(*self.page)
        self.title, self.scores = self.read(*self.page)
        self._first = 0

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT"):
            self._open(self._index + (1 if key.nav == "RIGHT" else -1))
        elif key.nav in ("UP", "DOWN"):
            first = self._first + (1 if key.nav == "DOWN" else -1)
            self._first = max(0, min(first, len(self.scores) - MOST_BEST))
        elif key.code == "R" and self.scores:
            self.screens.push(Confirm(self.app, self.title, self.say("reset_ask"), self._reset))
        elif key.nav in ("BREAK", "ENTER"):
            self.screens.pop()

    def category(self) -> str:
        category, _, words = self.page[1].partition("@")
        return category + " " + words[:6].upper()

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.title, self.category())
        if not c.area(rect, (self.page, self._first, len(self.scores))):
            return
        if not self.scores:
            c.write(self.say("no_scores"), rect, MIST, c.body)
        pitch, unit = (height - 2) // MOST_BEST, width // 20
        shown = self.scores[self._first : self._first + MOST_BEST]
        for index, (name, figure, points, note) in enumerate(shown):
            top = y + 1 + index * pitch
            if index % 2 == 0:
                c.fill(0, top, width, pitch, PANEL)
            place = "%d  %s" % (self._first + index + 1, name)
            c.write(place, (4, top, unit * 8, pitch), WHITE, c.body, LEFT)
            c.write(figure, (unit * 8 + 4, top, unit * 3, pitch), YELLOW, c.body, RIGHT)
            c.write(str(points), (unit * 11 + 4, top, unit * 3 - 4, pitch), WHITE, c.body, RIGHT)
            c.write(note, (unit * 14 + 2, top, unit * 6 - 5, pitch), MIST, c.small, RIGHT)
