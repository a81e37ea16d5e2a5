"""What all of Lattice's screens share, and the way from one stage of a game to the next."""

import json
from binascii import crc32

from pickpocket.lattice.rules import Round, category
from pickpocket.lattice.screens.dealing import Dealing
from pickpocket.lattice.screens.menu import LatticeMenu
from pickpocket.lattice.screens.play import Play
from pickpocket.lattice.screens.result import Result
from pickpocket.lexicon.solver import Solver
from pickpocket.system.storage import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lattice.grid import Grid
    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.ui.screen import Screen

_DEFAULTS = {
    "size": 5, "seconds": 300, "name": "PLAYER", "shortest": 4, "qu": False,
    "letters": "blue", "word": "red", "tiles": "white", "font": "sans", "bold": True,
    "italic": False, "scale": "large", "status": True, "status_font": "bold", "bar": "small",
}  # fmt: skip
_SEEN = "lattice-seen"
_MOST_SEEN = 50


def open_game(app: "App", lexicon: "Lexicon") -> None:
    Lobby(app, lexicon).resume()


class Lobby:
    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        self.app = app
        self.say = app.say
        self.lexicon = lexicon
        self.solver = Solver()
        self.settings = Settings(app.storage, "lattice-settings", _DEFAULTS)
        self.words: str = app.settings["words"]
        self.save_name = "lattice-game-" + self.words
        self.played = ""  # the category of the last game

    def table(self) -> str:
        """The active category, as scores are filed."""
        settings = self.settings
        usual = category(settings["size"], settings["seconds"], settings["shortest"])
        return (self.played or usual) + "@" + self.words

    def _show(self, screen: "Screen") -> None:
        """Over a fresh menu, which is where closing it leads."""
        self.app.begin_stage(LatticeMenu(self))
        self.app.push(screen)

    def load(self, name: str) -> "Round | None":
        game: Round | None = self.app.storage.load(
            name, lambda file: Round(json.load(file), self.lexicon)
        )
        return game

    def resume(self) -> None:
        game = self.load(self.save_name)
        if game:
            self.play(game).pause()
        else:
            self.app.begin_stage(LatticeMenu(self))

    def deal(self, players: int) -> None:
        dealing = Dealing(self, players)
        if not dealing.finishes_at_once():
            self._show(dealing)

    def begin(self, grid: "Grid", code: str, built: bool, players: int = 1) -> None:
        storage = self.app.storage
        seen = storage.load(_SEEN) or []
        mark = crc32(grid.letters.encode()) & 0xFFFFFF
        fields = {name: self.settings[name] for name in ("name", "seconds", "shortest")}
        fields.update(letters=grid.letters, size=grid.size, qu=grid.qu, code=code, words=self.words)
        fields.update(built=built or mark in seen, helped=False, ms=0, turn=0)
        fields["lists"] = [[] for _ in range(players)]
        if not fields["built"]:
            storage.save(_SEEN, seen[1 - _MOST_SEEN :] + [mark])
        storage.save(self.save_name, fields)
        self.play(Round(fields, self.lexicon))

    def play(self, game: Round) -> Play:
        self.solver.start(self.lexicon, game.grid, game.shortest)
        self.played = game.category()
        screen = Play(self, game)
        self._show(screen)
        return screen

    def show_result(self, game: Round, fresh: bool) -> None:
        """A `fresh` game's search is under way; a saved report's starts here."""
        if not fresh:
            self.solver.start(self.lexicon, game.grid, game.shortest)
        self._show(Result(self, game, fresh))
