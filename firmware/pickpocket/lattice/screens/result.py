"""How a game of Lattice went."""

from pickpocket.lattice.grid import points
from pickpocket.lattice.hints import words_left
from pickpocket.lattice.ranks import TOP, Rank
from pickpocket.lattice.rules import percent
from pickpocket.lattice.saving import save_report
from pickpocket.lattice.screens.board import BAR_SIZES
from pickpocket.lexicon.library import EDITION
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.lexicon.solver import PLAIN
from pickpocket.ui.canvas import LEFT, RIGHT
from pickpocket.ui.colours import CLEAR, CYAN, GREEN, MIST, SEATS, SLATE, WHITE, YELLOW
from pickpocket.ui.confetti import confetti
from pickpocket.ui.screen import Screen, heading
from pickpocket.ui.sounds import FANFARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

_CHEERING = "cheering"
_CHEERED_RANK = 4
_LINES = 7
_LONGEST_CODE_SHOWN = 19
_LAYOUTS = ((68, 8), (38, 4))  # the heights of a party's scores, and of the rank's bar


class Result(Screen):
    """A `fresh` result is filed once the search has ended; any other is a saved report."""

    def __init__(self, lobby: "Lobby", game: "Round", fresh: bool) -> None:
        super().__init__(lobby.app)
        self.lobby = lobby
        self.game = game
        if not fresh and game.edition != EDITION:
            game.mark_again()  # or the lists of today's words would not add up
        self.found = game.found()
        self.hint_size = BAR_SIZES.index(lobby.settings["bar"])
        self.hints = ("ENTER all_words", "P players") if game.party else ("ENTER all_words",)
        self.hints += ("Y again", "S save", "BREAK menu") if fresh else ("BREAK menu",)
        self.news = self.daily_line = self._best_missed = ""
        self.rank: Rank | None = None  # once the search has ended
        self._fresh = fresh
        self._searching = True
        self._waiting: Key | None = None
        self.scores = game.scores() if game.party else []

    def total(self) -> int:
        """Offensive words count only if somebody played them."""
        return self.lobby.solver.count(PLAIN | EVERYDAY) + self.found.offensive

    def _out_of(self) -> int:
        """A saved report keeps the figure that it was scored by."""
        return max(self.total() if self.game.hidden is None else self.game.hidden, self.found.count)

    def _is_outdated(self) -> bool:
        """Whether the dictionary has changed under a saved report, once the search has ended."""
        game = self.game
        later = game.edition != EDITION and game.dictionary == self.lobby.lexicon.language
        return not self._fresh and (later or game.hidden != self.total())

    def work(self) -> bool:
        """The words are counted, and then those that were missed are gone through for the best."""
        solver = self.lobby.solver
        if not self._searching or solver.step(self.app.slice_us):
            return self._searching
        if not self.rank:
            self.rank = Rank(solver, self.found)
            if self._fresh:
                self.screens.soon(self._file, self.rank.number)
            kind, left = words_left(solver, self.found)
            solver.browse(kind, 0, max(left, 0), self._note_missed, self.found)
        else:
            self._searching = False
            if self._waiting:
                self.key(self._waiting)
        self.app.renderer.redraw()
        return self._searching

    def _file(self, rank: int) -> None:
        from pickpocket.lattice.filing import file_round

        app, game, lobby, streak = self.app, self.game, self.lobby, self.lobby.streak
        game.hidden, game.complete = self.total(), lobby.solver.complete
        game.date, game.cut = app.clock.date(), lobby.lexicon.complete_to
        filed = app.storage.together(file_round, app.storage, game, self.found, streak, rank)
        if filed and game.honour:
            self.news = self.say(game.honour)
        if game.daily:
            days = streak.days(game.daily)
            self.daily_line = lobby.daily_line(game.daily, streak.rank, streak.words, days)
        if self.found.count and (game.party or game.honour == "record" or rank >= _CHEERED_RANK):
            app.speaker.play(FANFARE)
            app.motion.start(_CHEERING, 2400)
        app.renderer.redraw()

    def _note_missed(self, word: str, marks: int, path: object) -> None:
        if len(word) > len(self._best_missed):
            self._best_missed = word

    def share(self) -> "tuple[str, str]":
        game = self.game
        if not self.rank:
            return "", ""
        rank = self.say("rank_%d" % self.rank.number)
        line = self.daily_line or self.say("share_line", game.category(), rank, self.found.count)
        return line, game.code

    def report(self) -> "dict[str, object] | None":
        return None if self.game.hidden is None else self.game.saved()

    def save(self) -> None:
        number = "S save" in self.hints and save_report(self.app.storage, self.game.saved())
        if number:
            self.news = self.say("saved_as", number)
            self.hints = tuple(hint for hint in self.hints if hint != "S save")

    def key(self, key: "Key") -> None:
        game = self.game
        if self._searching:
            self._waiting = key
            return
        answer = self.app.input.answer(key)
        if key.code == "ENTER":
            self.screens.soon(self._show_words)
        elif key.code == "P" and game.party:
            self.screens.soon(self._show_lists)
        elif key.code == "S":
            self.save()
        elif answer and self._fresh:
            self.screens.soon(self.lobby.start, "", game.party_after() if game.party else None)
        elif key.nav == "BREAK" or answer is False:
            self.screens.replace(self.lobby.show_menu)

    def _show_words(self) -> None:
        from pickpocket.lattice.screens.report import Report

        self.screens.push(Report(self))

    def _show_lists(self) -> None:
        from pickpocket.lattice.screens.party import PartyLists

        self.screens.push(PartyLists(self.lobby, self.game))

    def draw(self, c: "Canvas") -> None:
        game = self.game
        _, y, width, height = rect = heading(
            c, self.say("party") if game.party else game.name, game.category()
        )
        confetti(c, rect, self.app.motion.part(_CHEERING))
        top = _LAYOUTS[c.layout][0] if game.party else height * 2 // 7
        rect = (0, y, width, top)
        ranked = self.rank is not None
        if c.area(rect, ranked, CLEAR):
            draw = self._draw_party if game.party else self._draw_rank
            draw(c, rect)
        rect = (0, y + top, width, height - top)
        if c.area(rect, (ranked, self._searching, self.news, self.daily_line), CLEAR):
            lines = self._lines()
            pitch = (height - top - 1) // (_LINES - 1 if game.party else _LINES)
            for index, (text, colour) in enumerate(lines):
                rows = 2 if text == self.daily_line else 1
                c.write(text, (2, y + top + index * pitch, width - 4, rows * pitch), colour, c.body)

    def _draw_rank(self, c: "Canvas", rect: "Rect") -> None:
        _, y, width, height = rect
        _, bar = _LAYOUTS[c.layout]
        share = percent(self.found.count, self._out_of())
        place = (width * 3 // 5, y, width * 2 // 5 - 12, height - bar - 2)
        c.write(share, place, YELLOW, ("bold19", "bold14"), RIGHT)
        rank = None if self._is_outdated() else self.rank
        if rank:
            name = self.say("rank_%d" % rank.number)
            c.write(name, (12, y, width * 3 // 5 - 12, height - bar - 2), CYAN, ("title14",), LEFT)
        span = (width - 22) // TOP
        for step in range(TOP):
            colour = CYAN if rank and step < rank.number else SLATE
            c.fill(12 + step * span, y + height - bar - 2, span - 2, bar, colour)

    def _draw_party(self, c: "Canvas", rect: "Rect") -> None:
        """Each player's points, over their total of all rounds."""
        game = self.game
        _, y, width, height = rect
        span, line = width // len(game.lists), height // 3
        for seat, score in enumerate(self.scores):
            colour, x = SEATS[game.colours[seat]], seat * span
            star = " ★" if score == max(self.scores) > 0 else ""
            c.write(self.lobby.player_name(game, seat), (x, y, span, line), colour, c.heading)
            c.write("%d%s" % (score, star), (x, y + line, span, line), colour, c.heading)
            if any(game.totals):
                total = self.say("in_all", game.totals[seat] + score)
                c.write(total, (x, y + 2 * line, span, line), WHITE, c.small)

    def _lines(self) -> "list[tuple[str, int]]":
        game, found, solver, say = self.game, self.found, self.lobby.solver, self.say
        total = self._out_of()
        tally = say("tally", found.count, total, found.points)
        lines = [(tally + "  " + percent(found.count, total) if game.party else tally, WHITE)]
        everyday = solver.count(EVERYDAY)
        outdated = self.rank and self._is_outdated()
        if outdated:
            lines.append((say("changed"), YELLOW))
        elif everyday and self.rank:
            share = percent(found.everyday, everyday)
            lines.append((say("everyday_share", found.everyday, everyday, share), WHITE))
        if self._best_missed and not (self._searching or outdated):
            missed = self._best_missed
            lines.append((say("best_missed", missed[:20], points(len(missed))), YELLOW))
        lines.append((say("complete" if solver.complete else "partial"), MIST))
        if self.news or game.helped:
            lines.append((self.news or say("helped"), GREEN))
        if self.daily_line:
            lines.append((self.daily_line, CYAN))
        elif len(game.code) <= _LONGEST_CODE_SHOWN:
            lines.append((say("code_is", game.code), MIST))
        return lines
