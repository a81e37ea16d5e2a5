"""Tables of scores, and the list of saved reports."""

from pickpocket.lattice import MOST_BEST
from pickpocket.lattice.rules import percent
from pickpocket.lattice.saving import REPORT, report_numbers
from pickpocket.lattice.scores import (
    BEST,
    DAY,
    DAY_ROWS,
    TONIGHT,
    BestTables,
    Score,
    ranked,
)
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import MIST, PANEL, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.menu import Menu
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas


class BestScores(Screen):
    """A page for each category, the active one first. A page is a save, and a table in it."""

    hints = ("LEFTRIGHT category", "R reset", "BREAK back")

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app)
        first, others = self.pages(lobby.table())
        self._pages = [first] + [page for page in others if page != first]
        self._open(0)

    def pages(self, active: str) -> "tuple[tuple[str, str], list[tuple[str, str]]]":
        self._tables = BestTables(self.app.storage)
        return (BEST, active), [(BEST, table) for table in sorted(self._tables.lines)]

    def read(self, name: str, table: str) -> "tuple[str, list[Score]]":
        return self.say("best"), self._tables.scores(table)

    def reset(self, name: str, table: str) -> None:
        self._tables.put(table, [])
        if not self.app.storage.together(self._tables.save):
            self._tables = BestTables(self.app.storage)

    def _open(self, index: int) -> None:
        self._index = index % len(self._pages)
        self._title, self._scores = self.read(*self._pages[self._index])
        self._first = 0

    def _reset(self) -> None:
        self.reset(*self._pages[self._index])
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
        category, _, words = self._pages[self._index][1].partition("@")
        _, y, width, height = rect = heading(c, self._title, category + " " + words[:6].upper())
        if not c.area(rect, (self._index, self._first, len(self._scores))):
            return
        if not self._scores:
            c.write(self.say("no_scores"), rect, MIST, c.body)
        pitch, unit = (height - 2) // MOST_BEST, width // 20
        shown = self._scores[self._first : self._first + MOST_BEST]
        for index, score in enumerate(shown):
            top = y + 1 + index * pitch
            if index % 2 == 0:
                c.fill(0, top, width, pitch, PANEL)
            place = "%d  %s" % (self._first + index + 1, score.name)
            c.write(place, (4, top, unit * 8, pitch), WHITE, c.body, LEFT)
            c.write(
                percent(score.found, score.hidden),
                (unit * 8 + 4, top, unit * 3, pitch),
                YELLOW,
                c.body,
                RIGHT,
            )
            c.write(
                str(score.points), (unit * 11 + 4, top, unit * 3 - 4, pitch), WHITE, c.body, RIGHT
            )
            note = self.say("with_hints") if score.helped else score.date
            c.write(note, (unit * 14 + 2, top, unit * 6 - 5, pitch), MIST, c.small, RIGHT)


class DayScores(BestScores):
    """Today's games in the active category; then its other categories, and earlier days."""

    def pages(self, active: str) -> "tuple[tuple[str, str], list[tuple[str, str]]]":
        storage = self.app.storage
        self._today = DAY + (self.app.clock.date() or TONIGHT)
        days = sorted(storage.names(DAY), key=lambda day: (day == self._today, day))
        others = [
            (day, table)
            for day in reversed(days)
            for table in sorted({row[0] for row in storage.load(day, DAY_ROWS) or ()})
        ]
        return (self._today, active), others

    def read(self, name: str, table: str) -> "tuple[str, list[Score]]":
        title = name[len(DAY) :]
        if title == TONIGHT:
            title = self.say("tonight")
        elif name == self._today:
            title = self.say("today")
        rows = self.app.storage.load(name, DAY_ROWS) or []
        return title, ranked([Score(*row[1:]) for row in rows if row[0] == table])

    def reset(self, name: str, table: str) -> None:
        storage = self.app.storage
        storage.save(name, [row for row in storage.load(name, DAY_ROWS) or () if row[0] != table])


class SavedReports(Menu):
    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app, lobby.say("reports"))
        self._lobby = lobby
        self._rows: list[tuple[str, str]] = []
        self._saves: list[str] = []  # by row
        for number in reversed(report_numbers(self.app.storage)):
            name = REPORT + str(number)
            game = lobby.load(name)
            if game:
                label = "%d  %s  %s" % (number, game.name, game.category())
                self._rows.append((label, game.date))
                self._saves.append(name)

    def count(self) -> int:
        return len(self._rows) or 1

    def row(self, index: int) -> "tuple[str, str]":
        return self._rows[index] if self._rows else (self.say("no_reports"), "")

    def choose(self, index: int) -> None:
        game = self._lobby.load(self._saves[index]) if self._saves else None
        if not game:
            self.back()
        elif game.dictionary != self._lobby.words:
            self.app.notify(self.say("other_words", game.dictionary.upper()))
        else:
            self.screens.replace(self._lobby.show_result, game, False)
