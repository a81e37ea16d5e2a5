"""What all of Snaffle's screens share, and the jobs that lead from one to the next."""

from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.library import meaning_of
from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket.snaffle.saving import SavedGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Game, Player
    from pickpocket.snaffle.screens.table import Table
    from pickpocket.system.storage import Settings


class Lobby:
    house_words: "list[str]"
    settings: "Settings"

    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        self.app = app
        self.say = app.say
        self.screens = app.screens
        self.lexicon = lexicon
        self.finder = Finder()  # made while the heap still has large holes
        self.saved = SavedGame(app.storage, app.settings["words"])
        self.words_name = "snaffle-words-" + app.settings["words"]

    def save_words(self) -> None:
        self.app.storage.save(self.words_name, self.house_words)

    def meaning(self, word: str) -> str:
        """Ask for it in a job. An offensive word has none."""
        return "" if self.lexicon.lookup(word) & OFFENSIVE else meaning_of(self.lexicon, word)

    def open(self) -> None:
        from pickpocket.snaffle.screens.opening import open_lobby

        open_lobby(self)

    def undo(self, game: "Game") -> None:
        self.screens.replace(self.resume, game.lines(undone=True), "undone")

    def resume(self, parts: "Iterable[str]", news: str) -> None:
        from pickpocket.snaffle.screens.resuming import resume

        resume(self, parts, news)

    def set_up(self, players: "list[Player]") -> None:
        """With `players`, a rematch."""
        self.screens.replace(self._show_set_up, players)

    def _show_set_up(self, players: "list[Player]") -> None:
        from pickpocket.snaffle.screens.setup import HowMany

        screen = HowMany(self)
        self.screens.push(screen)
        if players:
            self.screens.soon(screen.brief, players)

    def play(self, game: "Game", news: str) -> None:
        """With no `news`, the game comes back paused."""
        if game.is_over():
            self.screens.replace(self.show_winner, game)
        else:
            self.saved.save(game)
            self.screens.replace(self._show_table, game, news)

    def _show_table(self, game: "Game", news: str) -> None:
        from pickpocket.snaffle.screens.table import Table

        self._open_table(Table(self, game, news or "how_to_claim"), news)

    def _open_table(self, table: "Table", news: str) -> None:
        self.screens.push(table)
        self.screens.soon(table.arrange)
        if news:
            table.uncovered()
        else:
            table.pause()

    def show_winner(self, game: "Game") -> None:
        from pickpocket.snaffle.screens.winner import Winner

        self.screens.push(Winner(self, game))

    def show_review(self, game: "Game") -> None:
        from pickpocket.snaffle.screens.missed import MissedPlays

        self.screens.push(MissedPlays(self, game))

    def file(self, game: "Game") -> None:
        if not game.filed:
            from pickpocket.snaffle.filing import file_game

            storage, now = self.app.storage, self.app.clock.calendar()
            game.filed = storage.together(file_game, storage, self.saved, game, now)

    def show_standings(self) -> None:
        from pickpocket.snaffle.screens.standings import StandingsTable

        self.screens.push(StandingsTable(self.app))
