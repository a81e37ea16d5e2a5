"""What all of Snaffle's screens share, and the way from one stage of a game to the next."""

from pickpocket.lexicon.finder import Finder
from pickpocket.snaffle.rules import RULE_NAMES, HouseRules
from pickpocket.snaffle.saving import SavedGame
from pickpocket.system.storage import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Game, Player

_MOST_HOUSE_WORDS = 60
_SHAPES = {
    "pick": (str, str, str, str), "shortest": range(3, 5), "limit": range(3601),
    "auto": range(3601),
}  # fmt: skip


def open_game(app: "App", lexicon: "Lexicon", link: str) -> None:
    lobby = Lobby(app, lexicon)
    lines = lobby.saved.load()  # and replayed afterwards: nested, the two would fill the stack
    if lines:
        app.open_stage("resuming", lobby, lines, None)
    else:
        lobby.set_up([])


class Lobby:
    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        self.app = app
        self.say = app.say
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

    def undo(self, game: "Game") -> None:
        self.app.open_stage("resuming", self, [], game)

    def set_up(self, players: "list[Player]") -> None:
        """With `players`, a rematch."""
        self.app.open_stage("setup", self, players)

    def play(self, game: "Game", news: str) -> None:
        """With no `news`, the game comes back paused."""
        if game.is_over():
            self.app.open_stage("winner", self, game)
            return
        self.saved.save(game)
        self.app.open_stage("table", self, game, news)
