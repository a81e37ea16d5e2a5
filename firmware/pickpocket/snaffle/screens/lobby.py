"""What all of Snaffle's screens share, and the jobs that lead from one to the next."""

from pickpocket.lexicon.finder import Finder
from pickpocket.snaffle.rules import RULE_NAMES, HouseRules
from pickpocket.snaffle.saving import SavedGame
from pickpocket.system.storage import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Game, Player

_MOST_HOUSE_WORDS = 60
_SHAPES = {
    "pick": (str, str, str, str), "shortest": range(3, 5), "limit": range(3601),
    "auto": range(3601),
}  # fmt: skip


class Lobby:
    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        self.app = app
        self.say = app.say
        self.screens = app.screens
        self.lexicon = lexicon
        self.finder = Finder()  # made while the heap still has large holes
        self.saved = SavedGame(app.storage, app.settings["words"])
        self._words_name = "snaffle-words-" + app.settings["words"]
        self.house_words: list[str] = app.storage.load(self._words_name, [str]) or []
        defaults = {name: getattr(HouseRules, name) for name in RULE_NAMES}
        defaults.update(short=False, pick=app.keys.pick)
        self.settings = Settings(app.storage, "snaffle-settings", defaults, _SHAPES)

    def house_rules(self) -> HouseRules:
        rules = HouseRules()
        for name in RULE_NAMES:
            setattr(rules, name, self.settings[name])
        return rules

    def remember(self, word: str) -> None:
        self.house_words.append(word)
        del self.house_words[:-_MOST_HOUSE_WORDS]
        self.app.storage.save(self._words_name, self.house_words)

    def forget(self, word: str) -> None:
        self.house_words.remove(word)
        self.app.storage.save(self._words_name, self.house_words)

    def open(self) -> None:
        lines = self.saved.load()  # and replayed afterwards: nested, the two would fill the stack
        if lines:
            self.screens.soon(self._resume, lines, "")
        else:
            self.set_up([])

    def undo(self, game: "Game") -> None:
        self.screens.replace(self._resume, game.lines(undone=True), "undone")

    def _resume(self, lines: "Iterable[str]", news: str) -> None:
        from pickpocket.snaffle.resuming import resumed

        game = resumed(lines, self.lexicon, self.app.storage, self.house_rules())
        if not game:
            self.app.storage.set_aside(self.saved.name)
            self.set_up([])
            return
        if news == "undone":
            self.saved.save(game, undone=True)
        self.play(game, news)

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
            self.screens.replace(self._show_winner, game)
        else:
            self.saved.save(game)
            self.screens.replace(self._show_table, game, news)

    def _show_table(self, game: "Game", news: str) -> None:
        from pickpocket.snaffle.screens.table import Table

        table = Table(self, game, news or "how_to_claim")
        self.screens.push(table)
        if news:
            table.uncovered()
        else:
            table.pause()

    def _show_winner(self, game: "Game") -> None:
        from pickpocket.snaffle.screens.winner import Winner

        self.screens.push(Winner(self, game))

    def show_standings(self) -> None:
        from pickpocket.snaffle.screens.standings import StandingsTable

        self.screens.push(StandingsTable(self.app))
