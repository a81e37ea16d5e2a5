"""A pause, which hides the letters. A game comes back like this after the power was off."""

from pickpocket.ui.colours import NIGHT, SEATS
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.screens.table import Table
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas


class Paused(Screen):
    hints = ("ENTER go_on", "D new_game", "END end", "BREAK menu")

    def __init__(self, table: "Table") -> None:
        super().__init__(table.app)
        self.table = table

    def key(self, key: "Key") -> None:
        app = self.app
        if key.code in ("ENTER", "PAUSE", "SPACE"):
            app.screens.pop()
        elif key.code == "END":
            self.table.ask_to_end()
        elif key.code == "D":
            app.screens.push(
                Confirm(app, self.say("snaffle"), self.say("discard"), self._start_again)
            )
        elif key.code == "BREAK":
            app.screens.close_all()

    def _start_again(self) -> None:
        lobby = self.table.lobby
        lobby.saved.discard()
        lobby.set_up([])

    def draw(self, c: "Canvas") -> None:
        game = self.table.game
        _, y, width, height = rect = heading(c, self.say("paused"))
        if c.area(rect, None):
            tall, wide = height // 2 - 5, width // 2 - 8
            for seat, player in enumerate(game.players):
                x = width // 2 + 2 if seat in (1, 2) else 6
                rect = (x, y + 4 + (tall + 3 if seat > 1 else 0), wide, tall)
                c.box(x, rect[1], wide, tall, SEATS[player.colour])
                c.write("%s  %d" % (player.initials, player.score()), rect, NIGHT, ("bold19",))
