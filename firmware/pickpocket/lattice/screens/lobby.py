"""What all of Lattice's screens share, and the jobs that lead from one to the next."""

from binascii import crc32

from pickpocket.lattice.rules import CLASSIC, category, seconds_for
from pickpocket.lattice.saving import GAME, REPORT, read_game
from pickpocket.lattice.screens.choices import shapes
from pickpocket.lattice.screens.paused import Paused
from pickpocket.lattice.screens.play import Play
from pickpocket.lattice.streak import Streak
from pickpocket.lexicon.library import EDITION
from pickpocket.lexicon.solver import Solver
from pickpocket.system.storage import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.lattice.grid import Grid
    from pickpocket.lattice.rules import Round
    from pickpocket.lexicon.reader import Lexicon

_DEFAULTS = {
    "size": 5, "seconds": 300, "name": "PLAYER", "shortest": 4, "qu": False, "mode": CLASSIC,
    "letters": "blue", "word": "red", "tiles": "white", "font": "sans", "bold": True,
    "italic": False, "scale": "large", "status": True, "status_font": "bold", "bar": "small",
}  # fmt: skip
_SEEN = "lattice-seen"
_MOST_SEEN = 50


def _mark(grid: "Grid") -> int:
    return crc32(grid.tiles) & 0xFFFFFF


class Lobby:
    def __init__(self, app: "App", lexicon: "Lexicon") -> None:
        self.app = app
        self.say = app.say
        self.screens = app.screens
        self.lexicon = lexicon
        self.solver = Solver()
        self.settings = Settings(app.storage, "lattice-settings", _DEFAULTS, shapes())
        self.words: str = app.settings["words"]
        self.save_name = GAME + self.words
        self._seen: list[int] = app.storage.load(_SEEN, [int]) or []
        self.streak = Streak(app.storage, self.words)
        self.played = ""  # the category of the last game

    def table(self) -> str:
        """The active category, as scores are filed."""
        settings = self.settings
        seconds = seconds_for(settings["mode"], settings["seconds"])
        usual = category(settings["size"], seconds, settings["shortest"], way=settings["mode"])
        return (self.played or usual) + "@" + self.words

    def load(self, name: str) -> "Round | None":
        game: Round | None = self.app.storage.load_with(
            name, lambda file: read_game(file, self.lexicon, name.startswith(REPORT))
        )
        if game and not self.lexicon.spells(game.grid.letters) and game.dictionary == self.words:
            return None  # the dictionary of that name has other letters now
        if game and game.edition != EDITION and game.hidden is None:
            game.mark_again()
            game.edition = EDITION
        return game

    def has_seen(self, grid: "Grid") -> bool:
        return _mark(grid) in self._seen

    def note_seen(self, grid: "Grid") -> None:
        if not self.has_seen(grid):
            self._seen = self._seen[1 - _MOST_SEEN :] + [_mark(grid)]
            self.app.storage.save(_SEEN, self._seen)

    def player_name(self, game: "Round", seat: int) -> str:
        return game.names[seat] if game.names else self.say("player", seat + 1)

    def daily_line(self, date: str, rank: int, words: int, days: int) -> str:
        """To tell others, who have played the same lattice."""
        language = self.lexicon.language.upper()
        return self.say("daily_line", date, language, self.say("rank_%d" % rank), words, days)

    def open(self, link: str) -> None:
        """A waiting game comes back, unless the `link` names another."""
        game = self.load(self.save_name)
        is_todays = game and game.daily and game.daily == self.app.clock.date()
        if game and (link in ("", game.code) or (link == "daily" and is_todays)):
            self.play(game, True)
        else:
            self.screens.soon(self.show_menu, link, game)

    def show_menu(self, link: str = "", unfinished: "Round | None" = None) -> None:
        from pickpocket.lattice.screens.menu import LatticeMenu

        menu = LatticeMenu(self)
        self.screens.push(menu)
        if link:
            menu.follow(link, unfinished)

    def start(self, link: str = "", party: "dict[str, Any] | None" = None) -> None:
        """`link` is a code or "daily". With none, a lattice is dealt."""
        from pickpocket.lattice.screens.starting import Dealing, begin_linked

        if link:
            begin_linked(self, link)
        else:
            Dealing(self, party or {}).start()

    def play(self, game: "Round", paused: bool = False) -> None:
        self.solver.start(self.lexicon, game.grid, game.shortest)
        self.played = game.category()
        play = Play(self, game)
        self.screens.push(play)
        if paused:
            self.screens.push(Paused(play))

    def show_result(self, game: "Round", fresh: bool) -> None:
        """A `fresh` game's search is under way; a saved report's starts here."""
        from pickpocket.lattice.screens.result import Result

        if not fresh:
            self.solver.start(self.lexicon, game.grid, game.shortest)
        self.screens.push(Result(self, game, fresh))
