"""Snaffle's first screen, which lies under all its others and loads each when it is needed."""

from pickpocket.snaffle.rules import Game, Player
from pickpocket.storage import Settings
from pickpocket.ui.colours import CREAM, MIST, NIGHT, SLATE, WHITE
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.keys import Key
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.ui.canvas import Canvas


def open_game(app: "App", lexicon: "Lexicon") -> None:
    app.push(Lobby(app, lexicon))


class Lobby(Screen):
    hints = ("2-4 players", "ENTER ok", "S settings_key", "HELP help", "BREAK back")

    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        super().__init__(app)
        self.lexicon = lexicon
        defaults = {"quick": True, "referee": False, "pick": app.keys.pick}
        self.settings = Settings(app.storage, "snaffle-settings", defaults)
        self._count = 2

    def key(self, key: "Key") -> None:
        app = self.app
        if key.code in ("2", "3", "4"):
            self._count = int(key.code)
        elif key.nav in ("LEFT", "RIGHT"):
            self._count = max(2, min(4, self._count + (1 if key.nav == "RIGHT" else -1)))
        elif key.code == "ENTER":
            from pickpocket.snaffle.setup import Initials

            app.push(Initials(self, self._count))
        elif key.code == "S":
            from pickpocket.snaffle.options import HouseRules

            app.push(HouseRules(app, self.say("house_rules"), self.settings))
        elif key.code == "HELP":
            app.show_help("snaffle")
        elif key.nav == "BREAK":
            self.leave()

    def brief(self, players: "list[Player]") -> None:
        self.app.pop_to(self)
        from pickpocket.snaffle.setup import Briefing

        self.app.push(Briefing(self, players))

    def play(self, game: Game) -> None:
        self.app.pop_to(self)
        from pickpocket.snaffle.table import Table

        self.app.push(Table(self, game))

    def finish(self, game: Game) -> None:
        self.app.pop_to(self)
        from pickpocket.snaffle.winner import Winner

        self.app.push(Winner(self, game))

    def leave(self) -> None:
        self.app.pop_to(self)
        self.app.pop()

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say("snaffle"))
        if not c.area(rect, self._count):
            return
        size, line = (44, 26) if c.compact else (60, 50)
        top = y + (height - size) // 2
        c.write(self.say("how_many"), (4, top - line, width - 8, line), WHITE, c.heading)
        for count in (2, 3, 4):
            x = (width - size) // 2 + (count - 3) * (size + 12)
            chosen = count == self._count
            c.tile(str(count), x, top, size, CREAM if chosen else SLATE, NIGHT if chosen else MIST)
            c.button((x, top, size, size), str(count), "ENTER")
        c.write(self.say("snaffle_about"), (8, top + size, width - 16, line), MIST, c.body)
