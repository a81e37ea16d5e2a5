"""How a game of Lattice went."""

from pickpocket.lattice.grid import points
from pickpocket.lattice.ranks import TOP
from pickpocket.lattice.rules import percent
from pickpocket.lattice.saving import SHELF, save_report
from pickpocket.lattice.screens.wording import counted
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
    from collections.abc import Callable

    from pickpocket.lattice.ranks import Rank
    from pickpocket.lattice.rules import Round, Words
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.lattice.search import Search
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

CHEERING = "cheering"
_CHEERED_RANK = 4
_LINES = 7
_LONGEST_CODE_SHOWN = 19
_LAYOUTS = ((68, 8), (38, 4))  # the heights of a party's scores, and of the rank's bar


class Result(Screen):
    """A `fresh` result is shown first and then filed, in steps between which keys are taken. Any
    other is a saved report.
    """

    answers_late = True  # a key that comes before the words have been counted

    def __init__(
        self, lobby: "Lobby", game: "Round", search: "Search", fresh: bool, found: "Words",
        scores: "list[int]",
    ) -> None:  # fmt: skip
        super().__init__(lobby.app)
        self.lobby = lobby
        self.game = game
        self.found = found
        self.scores = scores  # each seat's points
        self.hint_size = lobby.hint_size()
        self.hints = ("ENTER all_words", "P players") if game.party else ("ENTER all_words",)
        self.hints += ("Y again", "S save", "BREAK menu") if fresh else ("BREAK menu",)
        self.news = self.daily_line = self._honour = self._saved = ""
        self.rank: Rank | None = None  # once the words have been counted
        self._fresh = fresh
        self._search = search
        self._waiting: Key | None = None
        self._steps: list[Callable[[], None]] = []  # of the filing, that are still to be taken
        self._may_cheer = False
        if not search.count(1):
            self._score()

    def total(self) -> int:
        """Offensive words count only if somebody played them."""
        return self.lobby.solver.count(PLAIN | EVERYDAY) + self.found.offensive

    def _out_of(self) -> int:
        """A saved report keeps the figure that it was scored by."""
        return max(self.total() if self.game.hidden is None else self.game.hidden, self.found.count)

    def share_found(self) -> str:
        return percent(self.found.count, self._out_of())

    def is_outdated(self) -> bool:
        """Whether the dictionary has changed under a saved report, once the search has ended."""
        game = self.game
        later = game.edition != EDITION and game.dictionary == self.lobby.lexicon.language
        return not self._fresh and (later or game.hidden != self.total())

    def _score(self) -> None:
        game, lobby, found = self.game, self.lobby, self.found
        self.rank = rank = self._search.rank(found)
        if not self._fresh:
            return
        game.hidden, game.complete = self.total(), lobby.solver.complete
        game.date, game.cut = self.app.clock.date(), lobby.lexicon.complete_to
        if game.daily and not (game.practice or lobby.streak.has(game.daily)):
            lobby.streak.add(game.daily, rank.number, found.count, game.helped, game.built)
        self.daily_line = lobby.daily_line(game.daily)
        self._steps = [self._file_rest]
        if found.count and game.complete and not (game.helped or game.party or game.practice):
            self._steps = [self._compare, self._file_best, self._file_rest]
        self._may_cheer = found.count > 0

    def work(self) -> bool:
        search, budget = self._search, self.app.slice_us
        if not self.rank:
            if not search.count(budget):
                self._score()
                self.app.renderer.redraw()
                if self._waiting:
                    self.key(self._waiting)
            return True
        before = search.best_missed
        if search.look(self.found, budget):
            return True
        if search.best_missed != before:
            self.app.renderer.redraw()
            return True
        if self.file():
            return True
        cheered = self.game.party or self._honour == "record" or self.rank.number >= _CHEERED_RANK
        if self._may_cheer and cheered:
            self.app.speaker.play(FANFARE)
            self.app.motion.start(CHEERING, 2400)
        self._may_cheer = False
        return False

    def file(self) -> bool:
        """Have the next step of the filing taken. False if none is left."""
        if not self._steps:
            return False
        self.screens.soon(self._steps.pop(0))
        return True

    def rest(self) -> None:
        while self.file():
            pass

    def _compare(self, filing: bool = False) -> None:
        """How it stands among the best. That is shown before the flash is written."""
        from pickpocket.lattice.best import BestTable, file_best
        from pickpocket.lattice.scores import Score

        game, found, storage = self.game, self.found, self.app.storage
        score = Score(game.name, found.count, self.total(), found.points, game.date, False)
        before = self._honour
        if filing:
            self._honour = file_best(storage, game.table(), score)
        else:
            self._honour = BestTable(storage, game.table()).add(score)
        if self._honour != before:
            self.news = self._saved or (self._honour and self.say(self._honour))
            self.app.renderer.redraw()

    def _file_best(self) -> None:
        if self._honour in ("record", "own_best"):
            self._compare(True)

    def _file_rest(self) -> None:
        from pickpocket.lattice.filing import file_round

        storage, game, lobby = self.app.storage, self.game, self.lobby
        names = [lobby.player_name(game, seat) for seat in range(len(self.scores))]
        calendar = self.app.clock.calendar()
        storage.together(file_round, storage, game, names, self.scores, lobby.streak, calendar)

    def share(self) -> "tuple[str, str]":
        """A line, and a link as screens/links.py reads it."""
        game, say = self.game, self.say
        if not self.rank:
            return "", ""
        name = game.category() + (game.daily and " " + game.daily)
        line = say("share_line", name, say("rank_%d" % self.rank.number), self.found.count)
        if game.helped:
            line += ", " + say("was_helped")
        rules = "&way=%s&seconds=%d&shortest=%d" % (game.mode, game.seconds, game.shortest)
        return self.daily_line or line, game.code + ("&day=" + game.daily if game.daily else rules)

    def report(self) -> "dict[str, object] | None":
        fields = self.game.saved()
        fields.update(family=self.game.family, lists=[list(each) for each in fields["lists"]])
        return None if self.game.hidden is None else fields

    def save(self) -> str:
        """Returns the text that says that it is saved, if it is."""
        game = self.game
        number = "S save" in self.hints and save_report(self.app.storage, game.saved(), game.text)
        if number:
            self.news = self._saved = self.say("saved_as", number)
            self.hints = tuple(hint for hint in self.hints if hint != "S save")
        return self._saved

    def key(self, key: "Key") -> None:
        game = self.game
        if not self.rank:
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
            self._leave(self.lobby.deal, game.party_after(self.scores) if game.party else {})
        elif key.nav == "BREAK" or answer is False:
            self._leave(self.lobby.show_menu)

    def _leave(self, job: "Callable[..., None]", *values: object) -> None:
        self.rest()
        self.screens.soon(self._release)
        self.screens.replace(job, *values)

    def _release(self) -> None:
        self.game.release()
        if self.game.text:
            self.app.storage.delete(SHELF)

    def _show_words(self) -> None:
        from pickpocket.lattice.screens.report import Report

        self._search.interrupt()
        self.screens.push(Report(self))

    def _show_lists(self) -> None:
        from pickpocket.lattice.screens.party import PartyLists

        self.screens.push(PartyLists(self))

    def draw(self, c: "Canvas") -> None:
        game = self.game
        _, y, width, height = rect = heading(
            c, self.say("party") if game.party else game.name, game.category()
        )
        confetti(c, rect, self.app.motion.part(CHEERING))
        top = _LAYOUTS[c.layout][0] if game.party else height * 2 // 7
        rect = (0, y, width, top)
        ranked = self.rank is not None
        if c.area(rect, ranked, CLEAR):
            draw = self._draw_party if game.party else self._draw_rank
            draw(c, rect)
        rect = (0, y + top, width, height - top)
        if c.area(rect, (ranked, self._search.best_missed, self.news), CLEAR):
            lines = self.lines()
            pitch = (height - top - 1) // (_LINES - 1 if game.party else _LINES)
            for index, (text, colour) in enumerate(lines):
                rows = 2 if text == self.daily_line else 1
                c.write(text, (2, y + top + index * pitch, width - 4, rows * pitch), colour, c.body)

    def _draw_rank(self, c: "Canvas", rect: "Rect") -> None:
        _, y, width, height = rect
        _, bar = _LAYOUTS[c.layout]
        place = (width * 3 // 5, y, width * 2 // 5 - 12, height - bar - 2)
        c.write(self.share_found(), place, YELLOW, ("bold19", "bold14"), RIGHT)
        rank = None if self.is_outdated() else self.rank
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
        y += 2  # for an accent in a name
        for seat, score in enumerate(self.scores):
            colour, x = SEATS[game.colours[seat]], seat * span
            star = " ★" if score == max(self.scores) > 0 else ""
            c.write(self.lobby.player_name(game, seat), (x, y, span, line), colour, c.heading)
            c.write("%d%s" % (score, star), (x, y + line, span, line), colour, c.heading)
            note = self.say("a_word", game.bonus[seat]) if game.bonus[seat] else ""
            if any(game.totals):
                note = self.say("in_all", game.totals[seat] + score)
            c.write(note, (x, y + 2 * line, span, line), WHITE, c.small)

    def lines(self) -> "list[tuple[str, int]]":
        game, found, solver, say = self.game, self.found, self.lobby.solver, self.say
        total = self._out_of()
        worth = counted(say, found.points, "one_point", "points")
        tally = say("tally_one" if total == 1 else "tally", found.count, total, worth)
        lines = [(tally + "  " + self.share_found() if game.party else tally, WHITE)]
        everyday = solver.count(EVERYDAY)
        outdated = self.rank and self.is_outdated()
        if outdated:
            lines.append((say("changed"), YELLOW))
        elif everyday and self.rank:
            share = percent(found.everyday, everyday)
            lines.append((say("everyday_share", found.everyday, everyday, share), WHITE))
        missed = self._search.best_missed
        if missed and not outdated:
            lines.append((say("best_missed", missed[:20], points(len(missed))), YELLOW))
        lines.append((say("complete" if solver.complete else "partial"), MIST))
        if self.news or game.helped:
            lines.append((self.news or say("helped"), GREEN))
        if self.daily_line:
            lines.append((self.daily_line, CYAN))
        elif game.practice:
            lines.append((say("daily") + " " + game.daily, CYAN))
        elif len(game.code) <= _LONGEST_CODE_SHOWN:
            lines.append((say("code_is", game.code), MIST))
        return lines
