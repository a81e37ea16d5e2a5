"""Lies under all of Snaffle's screens, and loads each stage of a game as it is reached."""

from pickpocket.snaffle.rules import Game, Player
from pickpocket.storage import Settings
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon


def open_game(app: "App", lexicon: "Lexicon") -> None:
    lobby = Lobby(app, lexicon)
    app.push(lobby)
    lobby.set_up([])


class Lobby(Screen):
    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        super().__init__(app)
        self.lexicon = lexicon
        defaults = {"quick": True, "referee": False, "pick": app.keys.pick}
        self.settings = Settings(app.storage, "snaffle-settings", defaults)

    def uncovered(self) -> None:
        self.app.pop()

    def set_up(self, players: "list[Player]") -> None:
        """With `players`, a rematch."""
        self.app.pop_to(self)
        from pickpocket.snaffle.setup import Briefing, HowMany

        self.app.push(HowMany(self))
        if players:
            self.app.push(Briefing(self, players))

    def play(self, game: Game) -> None:
        self.app.pop_to(self)
        from pickpocket.snaffle.table import Table

        self.app.push(Table(self, game))

    def finish(self, game: Game) -> None:
        self.app.pop_to(self)
        from pickpocket.snaffle.winner import Winner

        self.app.push(Winner(self, game))
