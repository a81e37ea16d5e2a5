"""The standings, a page at a time."""

from pickpocket.snaffle.standings import COMPUTER, EVENING, EVER, Standings
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import MIST, PANEL, WHITE, YELLOW
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

ROWS = 7


class StandingsTable(Screen):
    hints = ("LEFTRIGHT page", "R reset", "BREAK back")

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.standings = Standings(app.storage, app.clock.calendar())
        self.name = EVENING
        self.first = 0

    def key(self, key: "Key") -> None:
        if key.nav in ("LEFT", "RIGHT", "UP", "DOWN"):
            self.first += ROWS
            if self.first >= len(self.standings.ranked(self.name)):
                self.name, self.first = EVER if self.name == EVENING else EVENING, 0
        elif key.code == "R":
            self.screens.push(
                Confirm(self.app, self.say(self.name), self.say("reset_ask"), self._reset)
            )
        elif key.nav in ("BREAK", "ENTER"):
            self.screens.pop()

    def _reset(self) -> None:
        self.standings.reset(self.name)
        self.first = 0

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say(self.name))
        if not c.area(rect, (self.name, self.first)):
            return
        rows: list[tuple[object, ...]] = [
            ("", self.say("wins"), self.say("games"), self.say("total"))
        ]
        for tally in self.standings.ranked(self.name)[self.first : self.first + ROWS]:
            name = tally.initials.rstrip(COMPUTER)
            name = name if name == tally.initials else self.say("computer", name)
            rows.append((name, tally.wins, tally.games, tally.points))
        pitch, span = height // (ROWS + 1), width * 2 // 9
        for index, row in enumerate(rows):
            if index % 2:
                c.fill(0, y + index * pitch, width, pitch, PANEL)
            for column, value in enumerate(row):
                colour = MIST if index == 0 else YELLOW if column == 1 else WHITE
                wide = span if column else width - 3 * span
                cell = (width - (3 - column) * span - wide + 3, y + index * pitch, wide - 6, pitch)
                c.write(str(value), cell, colour, c.body, RIGHT if column else LEFT)
