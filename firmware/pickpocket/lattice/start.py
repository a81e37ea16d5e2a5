"""Lies under all of Lattice's screens, and loads each stage of a game as it is reached."""

import json
from binascii import crc32

from pickpocket.lattice.rules import Round, category
from pickpocket.lexicon.solver import Solver
from pickpocket.system.storage import Settings
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lattice.grid import Grid
    from pickpocket.lexicon.reader import Lexicon

_DEFAULTS = {
    "size": 5, "seconds": 300, "name": "PLAYER", "shortest": 4, "qu": False,
    "letters": "blue", "word": "red", "tiles": "white", "font": "sans", "bold": True,
    "italic": False, "scale": "large", "status": True, "status_font": "bold", "bar": "small",
}  # fmt: skip
_SEEN = "lattice-seen"
_MOST_SEEN = 50


def open_game(app: "App", lexicon: "Lexicon") -> None:
    lobby = Lobby(app, lexicon)
    app.push(lobby)
    lobby.resume()


class Lobby(Screen):
    """Its stages are reached through `app.switch`."""

    solver: Solver = None  # type: ignore[assignment]  # made for a game: the menus need its memory

    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        super().__init__(app)
        self.lexicon = lexicon
        self.settings = Settings(app.storage, "lattice-settings", _DEFAULTS)
        self.words: str = app.settings["words"]
        self.save_name = "lattice-game-" + self.words
        self.played = ""  # the category of the last game

    def table(self) -> str:
        """The active category, as scores are filed."""
        settings = self.settings
        usual = category(settings["size"], settings["seconds"], settings["shortest"])
        return (self.played or usual) + "@" + self.words

    def uncovered(self) -> None:
        self.solver = Lobby.solver
        from pickpocket.lattice.menu import LatticeMenu

        self.app.push(LatticeMenu(self))

    def load(self, name: str) -> "Round | None":
        game: Round | None = self.app.storage.load(
            name, lambda f: Round(json.load(f), self.lexicon)
        )
        return game

    def resume(self) -> None:
        game = self.load(self.save_name)
        if game:
            self.play(game, paused=True)
        else:
            self.uncovered()

    def deal(self, players: int) -> None:
        self.solver = self.solver or Solver()
        from pickpocket.lattice.dealing import Dealing

        self.app.push(Dealing(self, players))

    def begin(self, grid: "Grid", code: str, built: bool, players: int = 1) -> None:
        storage = self.app.storage
        seen = storage.load(_SEEN) or []
        mark = crc32(grid.letters.encode()) & 0xFFFFFF
        state = {name: self.settings[name] for name in ("name", "seconds", "shortest")}
        state.update(letters=grid.letters, size=grid.size, qu=grid.qu, code=code, words=self.words)
        state.update(built=built or mark in seen, helped=False, ms=0, turn=0)
        state["lists"] = [[] for _ in range(players)]
        if not state["built"]:
            storage.save(_SEEN, seen[1 - _MOST_SEEN :] + [mark])
        storage.save(self.save_name, state)
        self.play(Round(state, self.lexicon))

    def _search(self, game: Round) -> None:
        self.solver = self.solver or Solver()
        self.solver.start(self.lexicon, game.grid, game.state["shortest"])

    def play(self, game: Round, paused: bool = False) -> None:
        self._search(game)
        from pickpocket.lattice.play import Play

        self.played = game.category()
        screen = Play(self, game)
        self.app.push(screen)
        if paused:
            screen.pause()

    def show_result(self, game: Round, fresh: bool) -> None:
        """A `fresh` game's search is under way; a saved report's starts here."""
        if not fresh:
            self._search(game)
        from pickpocket.lattice.result import Result

        self.app.push(Result(self, game, fresh))
