"""What all of Lattice's screens share, and the way from one stage of a game to the next."""

from binascii import crc32

from pickpocket.lattice.rules import Round, category
from pickpocket.lattice.saving import GAME, REPORT, read_game
from pickpocket.lattice.screens.choices import shapes
from pickpocket.lattice.screens.play import Paused, Play
from pickpocket.lexicon.solver import Solver
from pickpocket.system.storage import Settings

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
    Lobby(app, lexicon).resume()


class Lobby:
    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        self.app = app
        self.say = app.say
        self.lexicon = lexicon
        self.solver = Solver()
        self.settings = Settings(app.storage, "lattice-settings", _DEFAULTS, shapes())
        self.words: str = app.settings["words"]
        self.save_name = GAME + self.words
        self.played = ""  # the category of the last game

    def table(self) -> str:
        """The active category, as scores are filed."""
        settings = self.settings
        usual = category(settings["size"], settings["seconds"], settings["shortest"])
        return (self.played or usual) + "@" + self.words

    def load(self, name: str) -> "Round | None":
        game: Round | None = self.app.storage.load_with(
            name, lambda file: read_game(file, self.lexicon, name.startswith(REPORT))
        )
        return game

    def resume(self) -> None:
        game = self.load(self.save_name)
        if game:
            play = self._start(game)
            self.app.begin_play(play, Paused(play))
        else:
            self.show_menu()

    def show_menu(self) -> None:
        self.app.between_games("menu", self)

    def begin(self, grid: "Grid", code: str, built: bool, players: int = 1) -> None:
        storage = self.app.storage
        seen = storage.load(_SEEN, [int]) or []
        mark = crc32(grid.letters.encode()) & 0xFFFFFF
        fields = {name: self.settings[name] for name in ("name", "seconds", "shortest")}
        fields.update(letters=grid.letters, size=grid.size, qu=grid.qu, code=code, words=self.words)
        fields.update(built=built or mark in seen, helped=False, ms=0, turn=0)
        fields["lists"] = [[] for _ in range(players)]
        if not fields["built"]:
            storage.save(_SEEN, seen[1 - _MOST_SEEN :] + [mark])
        storage.save(self.save_name, fields)
        self.app.begin_play(self._start(Round(fields, self.lexicon)))

    def _start(self, game: Round) -> Play:
        self.solver.start(self.lexicon, game.grid, game.shortest)
        self.played = game.category()
        return Play(self, game)

    def show_result(self, game: Round, fresh: bool) -> None:
        """A `fresh` game's search is under way; a saved report's starts here."""
        if not fresh:
            self.solver.start(self.lexicon, game.grid, game.shortest)
        self.app.between_games("result", self, game, fresh)
