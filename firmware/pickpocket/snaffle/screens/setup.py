"""Counting the players."""

from pickpocket.ui.colours import CREAM, MIST, NIGHT, SLATE, WHITE
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Player
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_LAYOUTS = ((60, 50), (44, 26))  # a tile's size, and the height of the lines over and under it


class HowMany(Screen):
    hints = ("1-4 players", "ENTER ok", "S settings_key", "T standings", "HELP help", "BREAK back")

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._count = 2

    def key(self, key: "Key") -> None:
        app = self.app
        if key.code in ("1", "2", "3", "4"):
            self._count = int(key.code)
        elif key.nav in ("LEFT", "RIGHT"):
            self._count = max(1, min(4, self._count + (1 if key.nav == "RIGHT" else -1)))
        elif key.code == "ENTER":
            app.screens.soon(self._ask_initials)
        elif key.code == "S":
            app.screens.soon(self._show_settings)
        elif key.code == "T":
            app.screens.soon(self._lobby.show_standings)
        elif key.code == "HELP":
            app.show_help()
        elif key.nav == "BREAK":
            app.screens.pop()

    def _ask_initials(self) -> None:
        from pickpocket.snaffle.screens.seats import Initials

        self.screens.push(Initials(self._lobby, self._count))

    def brief(self, players: "list[Player]") -> None:
        from pickpocket.snaffle.screens.seats import Briefing

        self.screens.push(Briefing(self._lobby, players))

    def _show_settings(self) -> None:
        from pickpocket.snaffle.screens.options import RuleSettings

        self.screens.push(RuleSettings(self._lobby))

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say("snaffle"))
        if not c.area(rect, self._count):
            return
        size, line = _LAYOUTS[c.layout]
        top = y + (height - size) // 2
        c.write(self.say("how_many"), (4, top - line, width - 8, line), WHITE, c.heading)
        for count in (1, 2, 3, 4):
            x = width // 2 + (count - 3) * (size + 10) + 5
            chosen = count == self._count
            c.tile(str(count), x, top, size, CREAM if chosen else SLATE, NIGHT if chosen else MIST)
            c.button((x, top, size, size), str(count), "ENTER")
        about = self.say("alone" if self._count == 1 else "snaffle_about")
        c.write(about, (8, top + size, width - 16, line), MIST, c.body)
