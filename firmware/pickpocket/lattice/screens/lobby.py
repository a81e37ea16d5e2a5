"""What all of Lattice's screens share, and the jobs that lead from one to the next."""

from binascii import crc32

from pickpocket.lattice.rules import (
    CLASSIC,
    LONGEST_WORD,
    SURE_LETTERS,
    Round,
    category,
    seconds_for,
)
from pickpocket.lattice.saving import GAME, SHELF
from pickpocket.lattice.screens.board import BAR_SIZES
from pickpocket.lattice.screens.wording import daily_line
from pickpocket.lattice.search import Search
from pickpocket.lattice.streak import Streak
from pickpocket.lexicon.library import EDITION
from pickpocket.lexicon.solver import Solver
from pickpocket.system import heap, loader
from pickpocket.system.storage import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.lattice.grid import Grid
    from pickpocket.lexicon.reader import Lexicon

_DEFAULTS = {
    "size": 5, "seconds": 300, "name": "PLAYER", "shortest": 4, "qu": False, "mode": CLASSIC,
    "letters": "blue", "word": "red", "tiles": "white", "font": "sans", "bold": True,
    "italic": False, "scale": "large", "status": True, "status_font": "bold", "bar": "small",
}  # fmt: skip
_SETTINGS, _SEEN = "lattice-settings", "lattice-seen"
_MOST_SEEN = 50
_LONG_SAVE = SURE_LETTERS + 1000  # bytes, with all that lies around the words


def _mark(grid: "Grid") -> int:
    return crc32(grid.tiles) & 0xFFFFFF


def _is_too_long(game: Round) -> bool:
    return heap.is_tight() and game.letters_used() > SURE_LETTERS + LONGEST_WORD


class Lobby:
    aside = ""  # as a round's: screens/links.py sets it

    def __init__(self, app: "App", lexicon: "Lexicon", words: str = "") -> None:
        self.app = app
        self.say = app.say
        self.screens = app.screens
        self.lexicon = lexicon
        self.solver = Solver()
        self.words: str = words or app.settings["words"]
        self.save_name = app.save_name = GAME + self.words
        self._seen: list[int] = app.storage.load(_SEEN, [int]) or []
        self.streak = Streak(app.storage, self.words)
        self.played = ""  # the table of the last game
        self._lacks_names = heap.is_tight()
        if self._is_long(self.save_name):
            loader.module("lattice.shelf")  # here, so that it outlasts that game's screens
            self.learn_names()

    def _is_long(self, name: str) -> bool:
        return heap.is_tight() and self.app.storage.size(name) > _LONG_SAVE

    def learn_names(self) -> None:
        """MicroPython keeps every name, in pools that double in size. A finished game's code opens
        one of 9 KB, for which a small heap has no hole once it is full of words. So that code is
        loaded, and dropped, before them.
        """
        for name in ("play", "result", "report") if self._lacks_names else ():
            self.screens.soon(loader.module, "lattice.screens." + name)
        self._lacks_names = False

    def table(self) -> str:
        """The active category, as scores are filed."""
        settings = self.settings
        seconds = seconds_for(settings["mode"], settings["seconds"])
        usual = category(settings["size"], seconds, settings["shortest"], way=settings["mode"])
        return self.played or usual + "@" + self.words

    def load(self, name: str, whole: bool = True) -> "Round | None":
        """Within a job."""
        from pickpocket.lattice.loading import load_game

        return load_game(self.app.storage, self.app.settings, self.lexicon, name, whole)

    def hint_size(self) -> int:
        return BAR_SIZES.index(self.settings["bar"])

    def note_seen(self, grid: "Grid") -> None:
        if _mark(grid) not in self._seen:
            self._seen = self._seen[1 - _MOST_SEEN :] + [_mark(grid)]
            self.app.storage.save(_SEEN, self._seen)

    def player_name(self, game: "Round", seat: int) -> str:
        if not game.party:
            return game.name
        return game.names[seat] if game.names else self.say("player", seat + 1)

    def daily_line(self, date: str) -> str:
        """Of that day's first game, if it was the last to count; or ""."""
        streak = self.streak
        if not date or date != streak.last["date"]:
            return ""
        return daily_line(self.say, self.lexicon.language, streak.last, streak.days(date))

    def open(self, link: str) -> None:
        """A waiting game comes back, unless there is a `link`."""
        storage, allowed, game = self.app.storage, None, None
        saves = storage.names("lattice-")  # the code that reads them is loaded only if need be
        if SHELF in saves:
            storage.delete(SHELF)
        if _SETTINGS in saves:
            from pickpocket.lattice.screens.choices import shapes

            allowed = shapes()
        self.settings = Settings(storage, _SETTINGS, _DEFAULTS, allowed)
        if self.save_name in saves and not link:
            game = self.load(self.save_name)
        if game:
            self.screens.soon(self.play, game, True)
        elif link:
            self.screens.soon(self.start, link)
        else:
            self.screens.soon(self.show_menu)

    def show_menu(self) -> None:
        """A link's game leads to the main menu instead, which offers the player's own."""
        loader.drop("pickpocket.lattice.shelf")
        from pickpocket.lattice.screens.menu import LatticeMenu

        if not self.aside:
            self.screens.push(LatticeMenu(self))

    def start(self, link: str) -> None:
        """screens/links.py tells what a link is."""
        from pickpocket.lattice.screens.links import begin_linked

        begin_linked(self, link)

    def deal(self, party: "dict[str, Any]") -> None:
        """After a link's game, the player's own comes first."""
        from pickpocket.lattice.screens.dealing import Dealing

        aside, self.aside = self.aside, ""
        self.save_name = self.app.save_name = GAME + self.words
        if aside and self.app.storage.size(self.save_name):
            self.open("")
        else:
            Dealing(self).start(party)

    def begin(self, grid: "Grid", code: str, more: "dict[str, Any]", counted: bool = False) -> None:
        """By the settings, but for the saved fields in `more`. A party has `totals` among them."""
        settings = self.settings
        mode = CLASSIC if "totals" in more else settings["mode"]
        fields = {
            "letters": grid.letters, "size": grid.size, "qu": grid.qu, "code": code, "built": False,
            "words": self.words, "name": settings["name"], "shortest": settings["shortest"],
            "seconds": seconds_for(mode, settings["seconds"]), "mode": mode, "ms": 0, "turn": 0,
            "helped": False, "edition": EDITION, "lists": [[] for _ in more.get("totals", (0,))],
        }  # fmt: skip
        fields.update(more)
        game = Round(fields, self.lexicon)
        game.built = game.built or _mark(grid) in self._seen  # MicroPython's | gives no bool
        game.family = self.app.settings["family"]
        self.screens.replace(self.play, game, False, counted)

    def play(self, game: "Round", paused: bool, counted: bool = False) -> None:
        """If the solver has `counted` its words already, it need not again."""
        if _is_too_long(game) and self._is_long(self.save_name):
            from pickpocket.lattice.shelf import shelve

            shelve(self.app.storage, game)
            heap.collect()
        from pickpocket.lattice.screens.play import Play

        if not counted:
            self.solver.start(self.lexicon, game.grid, game.shortest)
        self.played, game.aside = game.table(), self.aside
        play = Play(self, game)
        self.screens.push(play)
        if paused:
            play.cover()

    def show_saved(self, name: str) -> None:
        """The code that reads it is dropped before the result's is loaded."""
        storage = self.app.storage
        is_long = self._is_long(name)
        if is_long:
            shelf = loader.module("lattice.shelf")
        before = loader.loaded()
        from pickpocket.lattice.loading import pieces_of

        game = self.load(name, not is_long)
        if game and is_long and not shelf.shelve_report(storage, name, game, pieces_of):
            game = self.load(name)
        loader.drop_all_but(before)
        if game:
            self.show_result(game)
        else:
            self.show_menu()

    def show_result(self, game: "Round", search: "Search | None" = None) -> None:
        """A game that has just ended brings its `search`; a saved report's starts here."""
        fresh = search is not None
        if not search:
            self.solver.start(self.lexicon, game.grid, game.shortest)
            search = Search(self.solver)
            if game.edition != EDITION and not game.text:
                game.mark_again()  # or the lists of today's words would not add up
        if game.text or _is_too_long(game):
            from pickpocket.lattice.shelf import found_in, shelve

            shelve(self.app.storage, game)
            found = found_in(game)
        else:
            found = game.found()
        scores = game.scores() if game.party else [found.points]
        search.interrupt()
        search.check(found)
        from pickpocket.lattice.screens.result import Result

        self.screens.push(Result(self, game, search, fresh, found, scores))
