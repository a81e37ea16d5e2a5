"""The games that have been left unfinished, in any dictionary."""

from pickpocket.games import GAMES
from pickpocket.home.dictionaries import dictionary_name, dictionary_order
from pickpocket.lexicon.reader import ImageError
from pickpocket.ui.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App

    Waiting = tuple[str, str]  # a game, and its dictionary


def waiting_games(app: "App") -> "list[Waiting]":
    saves = [name for name in app.storage.names("") if "-game-" in name]
    order = dictionary_order(app) if saves else []  # which reads a file of each language
    games = GAMES + ("party",) if app.network else GAMES
    return [(game, words) for game in games for words in order if game + "-game-" + words in saves]


def open_game(app: "App", game: str, words: str) -> None:
    """That dictionary becomes the chosen one."""
    try:
        lexicon = app.library.open(words)
    except ImageError as error:
        app.notify(app.say("image_" + error.reason))
    except (KeyError, OSError):
        app.notify(app.say("image_missing"))
    else:
        if words != app.settings["words"]:
            app.settings["words"] = words
            app.settings.save()
        app.start_game(game, lexicon)


class WaitingGames(Menu):
    def __init__(self, app: "App", games: "list[Waiting]") -> None:
        super().__init__(app, app.say("waiting_games", len(games)))
        self._games = games

    def count(self) -> int:
        return len(self._games)

    def row(self, index: int) -> "tuple[str, str]":
        game, words = self._games[index]
        return self.say(game), dictionary_name(words)

    def choose(self, index: int) -> None:
        open_game(self.app, *self._games[index])
