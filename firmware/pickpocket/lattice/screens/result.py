"""How a game of Lattice went."""

from pickpocket.lattice.rules import percent
from pickpocket.lattice.saving import save_report
from pickpocket.lattice.scores import Score, file_best, file_today
from pickpocket.lattice.screens.board import BAR_SIZES
from pickpocket.lattice.screens.dealing import deal_round
from pickpocket.lattice.screens.party import PartyLists
from pickpocket.lattice.screens.report import Report
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.lexicon.solver import PLAIN
from pickpocket.system.ticks import elapsed
from pickpocket.ui.colours import GREEN, MIST, PANEL, SEATS, WHITE, YELLOW
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_SPILL_MS = 1200  # keys this soon after the clock ran out were meant for a word


def open_stage(lobby: "Lobby", game: "Round", fresh: bool) -> None:
    lobby.app.push(Result(lobby, game, fresh))


class Result(Screen):
    """A `fresh` result is filed once the search has ended; any other is a saved report."""

    def __init__(self, lobby: "Lobby", game: "Round", fresh: bool) -> None:
        super().__init__(lobby.app)
        self.lobby = lobby
        self.game = game
        self.found = game.found()
        self.hint_size = BAR_SIZES.index(lobby.settings["bar"])
        self.hints = ("ENTER all_words",) + ("P players",) * game.party
        self.hints += ("S save", "N again") * fresh + ("BREAK menu",)
        self._fresh = fresh
        self._searching = True
        self._waiting: Key | None = None
        self._news = ""
        self._since = (
            self.app.clock.now() if fresh and game.ms_left() == 0 and not game.party else None
        )
        self._totals = game.unshared_points() if game.party else []

    def total(self) -> int:
        """Offensive words count only if somebody played them."""
        return self.lobby.solver.count(PLAIN | EVERYDAY) + self.found.offensive

    def work(self) -> bool:
        if self._searching and not self.lobby.solver.step(self.app.slice_us):
            self._searching = False
            if self._fresh and not self.app.storage.together(self._file):
                self._news = ""
            self.app.redraw()
            if self._waiting:
                self.key(self._waiting)
        return self._searching

    def _file(self) -> None:
        game, storage, found = self.game, self.app.storage, self.found
        game.hidden, game.complete = self.total(), self.lobby.solver.complete
        game.date, game.cut = self.app.clock.date(), self.lobby.lexicon.complete_to
        if not game.party:
            score = Score(game.name, found.count, game.hidden, found.points, game.date, game.helped)
            if found.count and game.complete and not game.helped:
                news = file_best(storage, self.lobby.table(), score)
                self._news = news and self.say(news)
            file_today(storage, self.lobby.table(), score)
        storage.delete(self.lobby.save_name)

    def key(self, key: "Key") -> None:
        if self._since is not None and elapsed(self._since, key.at) < _SPILL_MS:
            return
        self._since = None
        if self._searching:
            self._waiting = key
        elif key.code == "ENTER":
            self.app.push(Report(self))
        elif key.code == "P" and self.game.party:
            self.app.push(PartyLists(self.app, self.game))
        elif key.code == "S" and "S save" in self.hints:
            number = save_report(self.app.storage, self.game.saved())
            if number:
                self._news = self.say("saved_as", number)
                self.hints = tuple(hint for hint in self.hints if hint != "S save")
        elif key.code == "N" and self._fresh:
            deal_round(self.lobby, len(self.game.lists))
        elif key.nav == "BREAK":
            self.lobby.show_menu()

    def draw(self, c: "Canvas") -> None:
        game, found, solver, say = self.game, self.found, self.lobby.solver, self.say
        title = say("party") if game.party else game.name
        _, y, width, height = rect = heading(c, title, game.category())
        if not c.area(rect, (self._searching, self._news)):
            return
        total = max(self.total(), found.count)
        big = height // 3
        if game.party:
            span = width // len(game.lists)
            for seat, score in enumerate(self._totals):
                star = " ★" * (score == max(self._totals) > 0)
                text = "%s\n%d%s" % (say("player", seat + 1), score, star)
                c.write(text, (seat * span, y + 2, span, big + 6), SEATS[seat], c.heading)
        else:
            c.write(percent(found.count, total), (0, y, width, big), YELLOW, ("bold25", "bold19"))
            c.box(20, y + big, width - 40, 6, PANEL)
            c.fill(20, y + big, (width - 40) * found.count // max(total, 1), 6, GREEN)
        lines = [(say("tally", found.count, total, found.points), WHITE)]
        everyday = solver.count(EVERYDAY)
        if everyday and not self._searching:
            share = percent(found.everyday, everyday)
            lines.append((say("everyday_share", found.everyday, everyday, share), WHITE))
        lines.append((say("complete" if solver.complete else "partial"), MIST))
        if self._news or game.helped:
            lines.append((self._news or say("helped"), GREEN))
        if len(game.code) < 20:
            lines.append((say("code_is", game.code), MIST))
        pitch = (height - big - 10) // 5
        for index, (text, colour) in enumerate(lines):
            c.write(text, (2, y + big + 9 + index * pitch, width - 4, pitch), colour, c.body)
