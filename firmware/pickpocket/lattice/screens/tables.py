"""Tables of scores."""

from pickpocket.lattice import MOST_BEST
from pickpocket.lattice.best import BEST, BestTable, table_names
from pickpocket.lattice.days import DAY, DAY_ROWS, TONIGHT
from pickpocket.lattice.parties import PARTIES, Parties, by_wins
from pickpocket.lattice.rules import PARTY, percent
from pickpocket.lattice.scores import Score, ranked
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import MIST, PANEL, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

    Row = tuple[str, str, int, str]  # a name, a figure, points and a note


class BestScores(Screen):
    """A page for each table, the active one first. Only one save's tables are listed at a time."""

    hints = ("LEFTRIGHT category", "R reset", "BREAK back")

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app)
        self._active = lobby.table()
        self._saves = self.saves()
        self._list(0)
        self._open(0)

    def saves(self) -> "list[str]":
        if PARTY in self._active:
            return [PARTIES, BEST]
        return [BEST, PARTIES] if self._parties().ever else [BEST]

    def _parties(self) -> Parties:
        return Parties(self.app.storage, self.app.clock.calendar())

    def tables(self, name: str) -> "list[str]":
        if name == PARTIES:
            return [""]
        others = table_names(self.app.storage)
        return others if PARTY in self._active else self.led(others)

    def led(self, tables: "list[str]") -> "list[str]":
        return [self._active] + [table for table in tables if table != self._active]

    def read(self, name: str, table: str) -> "tuple[str, list[Row]]":
        if name == BEST:
            return self.say("best"), self.rows_of(BestTable(self.app.storage, table).scores)
        return self.say("standings"), [
            (player, "★ %d" % wins, points, self.say("won_of", wins, rounds))
            for player, wins, rounds, points in by_wins(self._parties().ever)
        ]

    def rows_of(self, scores: "list[Score]") -> "list[Row]":
        hints = self.say("with_hints")
        return [
            (s.name, percent(s.found, s.hidden), s.points, hints if s.helped else s.date)
            for s in scores
        ]

    def reset(self, name: str, table: str) -> None:
        if name == BEST:
            best = BestTable(self.app.storage, table)
            best.scores = []
            best.save()
        else:
            parties = self._parties()
            parties.ever = []
            parties.save()

    def _list(self, number: int) -> None:
        self._tables: list[str] = []  # to make room
        self._number = number % len(self._saves)
        self._tables = self.tables(self._saves[self._number])

    def _open(self, index: int) -> None:
        """Past either end of a save's tables lie the next save's."""
        while not 0 <= index < len(self._tables):
            self._list(self._number + (-1 if index < 0 else 1))
            index = len(self._tables) - 1 if index < 0 else 0
        self._index, self._page = index, (self._saves[self._number], self._tables[index])
        self._title, self._scores = self.read(*self._page)
        self._first = 0

    def _reset(self) -> None:
        self.reset(*self._page)
        self._open(self._index)

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT"):
            self._open(self._index + (1 if key.nav == "RIGHT" else -1))
        elif key.nav in ("UP", "DOWN"):
            first = self._first + (1 if key.nav == "DOWN" else -1)
            self._first = max(0, min(first, len(self._scores) - MOST_BEST))
        elif key.code == "R" and self._scores:
            self.screens.push(Confirm(self.app, self._title, self.say("reset_ask"), self._reset))
        elif key.nav in ("BREAK", "ENTER"):
            self.screens.pop()

    def draw(self, c: "Canvas") -> None:
        category, _, words = self._page[1].partition("@")
        _, y, width, height = rect = heading(c, self._title, category + " " + words[:6].upper())
        if not c.area(rect, (self._page, self._first, len(self._scores))):
            return
        if not self._scores:
            c.write(self.say("no_scores"), rect, MIST, c.body)
        pitch, unit = (height - 2) // MOST_BEST, width // 20
        shown = self._scores[self._first : self._first + MOST_BEST]
        for index, (name, figure, points, note) in enumerate(shown):
            top = y + 1 + index * pitch
            if index % 2 == 0:
                c.fill(0, top, width, pitch, PANEL)
            place = "%d  %s" % (self._first + index + 1, name)
            c.write(place, (4, top, unit * 8, pitch), WHITE, c.body, LEFT)
            c.write(figure, (unit * 8 + 4, top, unit * 3, pitch), YELLOW, c.body, RIGHT)
            c.write(str(points), (unit * 11 + 4, top, unit * 3 - 4, pitch), WHITE, c.body, RIGHT)
            c.write(note, (unit * 14 + 2, top, unit * 6 - 5, pitch), MIST, c.small, RIGHT)


class DayScores(BestScores):
    """Today's games in the active category; then its other categories, and earlier days."""

    def saves(self) -> "list[str]":
        self._today = DAY + (self.app.clock.date() or TONIGHT)
        others = [day for day in self.app.storage.names(DAY) if day != self._today]
        return [self._today] + sorted(others, reverse=True)

    def tables(self, name: str) -> "list[str]":
        tables = sorted({row[0] for row in self.app.storage.load(name, DAY_ROWS) or ()})
        return self.led(tables) if name == self._today else tables

    def read(self, name: str, table: str) -> "tuple[str, list[Row]]":
        title = name[len(DAY) :]
        if title == TONIGHT:
            title = self.say("tonight")
        elif name == self._today:
            title = self.say("today")
        rows = self.app.storage.load(name, DAY_ROWS) or []
        scores = [Score(*row[1:]) for row in rows if row[0] == table]
        return title, self.rows_of(ranked(scores, PARTY in table))

    def reset(self, name: str, table: str) -> None:
        storage = self.app.storage
        storage.save(name, [row for row in storage.load(name, DAY_ROWS) or () if row[0] != table])
