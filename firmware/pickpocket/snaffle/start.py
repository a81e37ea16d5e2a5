"""Lies under all of Snaffle's screens, and loads each stage of a game as it is reached."""

from pickpocket.errors import PickpocketError
from pickpocket.snaffle.rules import Game, Player
from pickpocket.snaffle.saving import SavedGame
from pickpocket.system.storage import Settings
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon


def open_game(app: "App", lexicon: "Lexicon") -> None:
    lobby = Lobby(app, lexicon)
    app.push(lobby)
    app.switch(lobby, lobby.resume)


class Lobby(Screen):
    """Its stages are reached through `app.switch`."""

    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        super().__init__(app)
        self.lexicon = lexicon
        self.saved = SavedGame(app.storage, app.settings["words"])
        self.house_words = "snaffle-words-" + app.settings["words"]
        defaults = {
            "quick": True, "referee": False, "rearrange": False, "short": False, "limit": 0,
            "auto": 0, "hints": False, "pick": app.keys.pick,
        }  # fmt: skip
        self.settings = Settings(app.storage, "snaffle-settings", defaults)

    def uncovered(self) -> None:
        self.app.pop()

    def resume(self) -> None:
        """Reading, importing and replaying take turns: nested, they would fill a Pico's C stack."""
        parts = self.saved.load()
        if parts:
            try:
                game = self.replay(line for part in parts for line in part.split("\n"))
            except PickpocketError:
                self.app.storage.set_aside(self.saved.name)
            else:
                self.app.switch(self, self.play, game, "")
                return
        self.app.switch(self, self.set_up, [])

    def replay(self, lines: "Iterable[str]") -> Game:
        from pickpocket.snaffle.layout import Layout
        from pickpocket.snaffle.record import replay

        game = replay(lines, self.lexicon, lambda seats: Layout(self.app, seats).fits)
        game.fits = None  # so that the code imported here can go
        self.app.unload()
        return game

    def undo(self, game: Game) -> None:
        game = self.replay(game.lines(undone=True))
        self.saved.save(game, undone=True)
        self.app.switch(self, self.play, game, "undone")

    def set_up(self, players: "list[Player]") -> None:
        """With `players`, a rematch."""
        from pickpocket.snaffle.setup import Briefing, HowMany

        self.app.push(HowMany(self))
        if players:
            self.app.push(Briefing(self, players))

    def play(self, game: Game, news: str) -> None:
        """With no `news`, the game comes back paused."""
        if game.is_over():
            game.fits = None
            from pickpocket.snaffle.winner import Winner

            self.app.push(Winner(self, game))
            return
        from pickpocket.snaffle.table import Table

        table = Table(self, game, news or "how_to_claim")
        self.app.push(table)
        if not news:
            table.pause()
