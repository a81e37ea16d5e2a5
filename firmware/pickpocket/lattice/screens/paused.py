"""A pause, which hides the letters. A game comes back like this after the power was off."""

from pickpocket.ui.colours import WHITE
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.play import Play
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_LINES = (44, 24)  # the height of the text over the code, by layout


class Paused(Screen):
    hints = ("ENTER go_on", "S stop", "HELP help", "BREAK menu", "D drop")

    def __init__(self, play: "Play") -> None:
        super().__init__(play.app)
        self.play = play

    def key(self, key: "Key") -> None:
        self.play.catch_up()
        if key.code in ("ENTER", "PAUSE", "SPACE", "END", "S"):
            self.screens.pop()
            if key.code in ("END", "S"):
                self.play.stop()
        elif key.code == "D":
            ask = Confirm(self.app, self.say("paused"), self.say("discard"), self.play.discard)
            self.screens.push(ask)
        elif key.code == "HELP":
            self.app.show_help()
        elif key.code == "BREAK":
            self.screens.close_all()

    def work(self) -> bool:
        return self.play.work()

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say("paused"))
        if c.area(rect, None):
            code = self.play.game.code
            line = _LINES[c.layout]
            c.write(self.say("share"), (6, y + 2, width - 12, line), WHITE, c.body)
            c.word(code, (6, y + line + 2, width - 12, height - line - 6))
