"""Games, wins and points for each player: this evening, and of all time."""

from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import MIST, PANEL, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.snaffle.rules import Game
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_FILE = "snaffle-standings"
_MOST_PLAYERS = 40
_EVENING_GAP_HOURS = 8  # an evening may run past midnight, and ends with a break as long as this
_ROWS = 7


def _hour(app: "App") -> int:
    """Hours since a fixed day, or 0 if the board does not know the date."""
    calendar = app.clock.calendar()
    if not calendar:
        return 0
    year, month, day, hour, _ = calendar
    year, month = (year - 1, month + 9) if month < 3 else (year, month - 3)
    return (year * 1461 // 4 + (153 * month + 2) // 5 + day) * 24 + hour


def _load(app: "App") -> "dict[str, Any]":
    tables: dict[str, Any] = app.storage.load(_FILE) or {"hour": 0, "evening": [], "ever": []}
    if abs(_hour(app) - tables["hour"]) >= _EVENING_GAP_HOURS and _hour(app):
        tables["evening"] = []
    return tables


def file_result(app: "App", game: "Game") -> None:
    """A row is initials, wins, games and points. The last to have played come first."""
    tables = _load(app)
    tables["hour"] = _hour(app) or tables["hour"]
    for name in ("evening", "ever"):
        rows = tables[name]
        for player in game.players:
            old = next(r for r in rows + [[player.initials, 0, 0, 0]] if r[0] == player.initials)
            new = [old[0], old[1] + (player in game.winners()), old[2] + 1, old[3] + player.score()]
            rows = [new] + [row for row in rows if row is not old]
        tables[name] = rows[:_MOST_PLAYERS]
    app.storage.save(_FILE, tables)


class Standings(Screen):
    hints = ("LEFTRIGHT page", "R reset", "BREAK back")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._tables = _load(app)
        self._name = "evening"
        self._first = 0

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT", "UP", "DOWN"):
            self._first += _ROWS
            if self._first >= len(self._tables[self._name]):
                self._name, self._first = "ever" if self._name == "evening" else "evening", 0
        elif key.code == "R":
            self.app.push(
                Confirm(self.app, self.say(self._name), self.say("reset_ask"), self._reset)
            )
        elif key.nav in ("BREAK", "ENTER"):
            self.app.pop()

    def _reset(self) -> None:
        self._tables[self._name], self._first = [], 0
        self.app.storage.save(_FILE, self._tables)

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say(self._name))
        if not c.area(rect, (self._name, self._first)):
            return
        rows = sorted(self._tables[self._name], key=lambda row: (-row[1], -row[3], row[0]))
        titles = ["", self.say("wins"), self.say("games"), self.say("total")]
        pitch, span = height // (_ROWS + 1), width // 4
        for index, row in enumerate([titles] + rows[self._first : self._first + _ROWS]):
            if index % 2:
                c.fill(0, y + index * pitch, width, pitch, PANEL)
            for column, value in enumerate(row):
                colour = MIST if index == 0 else YELLOW if column == 1 else WHITE
                cell = (column * span + 6, y + index * pitch, span - 12, pitch)
                c.write(str(value), cell, colour, c.body, RIGHT if column else LEFT)
