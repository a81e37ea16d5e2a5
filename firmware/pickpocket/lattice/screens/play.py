"""A game of Lattice in progress."""

from pickpocket.lattice.grid import points
from pickpocket.lattice.saving import save_game
from pickpocket.lattice.screens.board import BAR_SIZES, Board, side_of
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.lexicon.solver import PLAIN
from pickpocket.system.ticks import elapsed
from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import GREEN, MIST, NIGHT, PANEL, RED, SEATS, WHITE, YELLOW
from pickpocket.ui.font import CAPITALS, font
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

LONGEST_WORD = 40
_MOST_RECENT = 12
_TRACING_STEPS = 500  # for a word that is still being typed
# A save blinds the keyboard for a moment and wears the flash, so it waits for a lull.
_LULL_MS = 1500
_SAVE_MS = 15000
_STATUS_FONTS = {"bold": ("bold9", "plain8"), "sans": ("plain8",), "serif": ("serif8",)}


class Play(Screen):
    """In a party, turn 0 is on paper, against the clock; in turn N player N types their list."""

    def __init__(self, lobby: "Lobby", game: "Round") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self.game = game
        self.hint_size = BAR_SIZES.index(lobby.settings["bar"])
        self.typed = ""
        self.board = Board(game.grid, lobby.settings)
        self._shows_status = lobby.settings["status"] or game.party
        self._laid_out_for = 0  # the height
        self._searching = True
        self._hint = 0  # how many were asked for since the last word
        self._saved_ms = game.ms
        self._ticked = self._keyed = self.app.clock.now()
        self._shown_seconds = self._seconds()
        self._begin_turn()

    def _begin_turn(self) -> None:
        game = self.game
        turn = game.turn
        self._player = max(0, turn - 1)
        self._on_paper = game.party and not turn
        self._recent: list[str] = []
        self.keeps_awake = not turn and game.seconds > 0
        self.typed = ""
        self.board.light(())
        if turn:
            self.hints = ("ENTER enter", "DELETE delete", "BREAK done")
            self._status = self.say("type_list", turn), SEATS[turn - 1]
        else:
            self.hints = ("PAUSE pause", "BREAK stop", "LEFTRIGHT rotate", "HINT hint")
            self._status = (
                self.say("on_paper" if game.party else "go", game.shortest),
                MIST,
            )

    def _save(self) -> None:
        self._saved_ms = self.game.ms
        save_game(self.app.storage, self.game)

    def pause(self) -> None:
        self._save()
        self.app.push(Paused(self))

    def rest(self) -> None:
        if self.app.screens[-1] is self:
            self.pause()

    def uncovered(self) -> None:
        self._ticked = self.app.clock.now()  # the clock stands while the letters are hidden

    def stop(self) -> None:
        """End the turn, dropping a half-typed word."""
        game = self.game
        if game.party and game.turn < len(game.lists):
            game.turn += 1
            self._save()
            self._begin_turn()
        else:
            self._lobby.show_result(game, True)

    def _count_time(self, now: int) -> bool:
        """False once it has run out."""
        game, passed = self.game, elapsed(self._ticked, now)
        if not game.turn and passed > 0:
            game.ms += passed
            self._ticked = now
        return bool(game.turn) or game.ms_left() != 0

    def tick(self, now: int) -> bool:
        if not self._count_time(now):
            self.app.beep(880, 150, 0, 50, 880, 150, 0, 50, 440, 500)
            self._keyed = now
            self.stop()
            return True
        before, seconds = self._shown_seconds, self._seconds()
        self._shown_seconds = seconds
        if seconds != before and self.keeps_awake and seconds <= 5:
            self.app.beep(880, 40)
        due = self.game.ms - self._saved_ms >= _SAVE_MS
        if due and elapsed(self._keyed, now) >= _LULL_MS and not self.app.keys.waiting():
            self._save()
        return seconds != before

    def _seconds(self) -> int:
        left = self.game.ms_left()
        return self.game.ms // 1000 if left is None else (left + 999) // 1000

    def work(self) -> bool:
        if self._searching:
            self._searching = self._lobby.solver.step(self.app.slice_us)
        return self._searching

    def key(self, key: "Key") -> None:
        if not self._count_time(key.at):
            return
        self._keyed = key.at
        if key.code == "BREAK":
            self.stop()
        elif key.code in ("PAUSE", "HELP"):
            self.pause()
            if key.code == "HELP":
                self.app.show_help("lattice")
        elif key.nav in ("LEFT", "RIGHT") and not key.repeat:
            self.board.turn(1 if key.nav == "RIGHT" else -1)
        elif key.code == "HINT" and not self.game.turn:
            self._give_hint()
        elif self._on_paper:
            return
        elif key.code == "ENTER":
            self._submit()
        elif key.code == "DELETE" or (key.is_letter() and len(self.typed) < LONGEST_WORD):
            self.typed = self.typed[:-1] if key.code == "DELETE" else self.typed + key.code
            self.board.light(self.game.grid.find_path(self.typed, _TRACING_STEPS) or ())

    def _submit(self) -> None:
        word, self.typed = self.typed, ""
        if not word:
            return
        refusal = self.game.submit(word, self._player)
        if refusal:
            self.board.light([])
            self._status = word + ": " + self.say(refusal, self.game.shortest), YELLOW
            self.app.beep(196, 120)
            return
        self.board.light(self.game.grid.find_path(word) or [])
        self._status = "%s +%d" % (word, points(len(word))), GREEN
        self._recent = [word] + self._recent[: _MOST_RECENT - 1]
        self._hint = 0
        self.app.beep(784, 50, 784 + 65 * len(word), 90)

    def _give_hint(self) -> None:
        """First the words left by length; after that, each time, where one of them starts."""
        solver, found = self._lobby.solver, self.game.lists[0]
        if self._searching:
            self._status = self.say("searching"), MIST
            return
        self.game.helped = True
        self._hint += 1
        everyday = solver.count(EVERYDAY) - found.everyday
        left = everyday or solver.count(PLAIN) - found.count + found.everyday + found.offensive
        if not left:
            self._status = self.say("none_left"), GREEN
        elif self._hint > 1:
            kinds = EVERYDAY if everyday else PLAIN
            solver.browse(kinds, self.app.random.below(left), 1, self._point_at, found)
            self._searching = True
        else:
            counts = [0] * 9
            for length in range(3, self._lobby.lexicon.longest + 1):
                counts[min(length, 8)] += solver.count(PLAIN | EVERYDAY, length)
            for word, marks in found.items():
                counts[min(len(word), 8)] -= not marks & OFFENSIVE
            parts = ["%dx%d%s" % (counts[n], n, "+" * (n > 7)) for n in range(9) if counts[n]]
            self._status = self.say("by_length", "  ".join(parts)), WHITE
        self._save()

    def _point_at(self, word: str, marks: int, path: "list[int]") -> None:
        self.board.light(path[:1])
        self._status = self.say("starts_here", len(word), word[0]), WHITE
        self.app.redraw()

    def _lay_out(self, c: "Canvas") -> None:
        self._laid_out_for = c.height
        self._side = side = side_of(c)
        x, width = side + 2, c.width - side - 3
        if c.compact:
            self._clock = (x, 0, width // 2, 24)
            self._score = (x + width // 2, 0, width - width // 2, 24)
            self._typing, top = (x, 25, width, 28), 54
        else:
            self._clock, self._score = (x, 2, width, 34), (x, 38, width, 42)
            self._typing, top = (1, side, side - 2, min(44, c.height - side - 1)), 82
        self._notes = (x, top, width, c.height - top)

    def draw(self, c: "Canvas") -> None:
        if c.height != self._laid_out_for:
            self._lay_out(c)
        self.board.draw(c, self._side)
        self._draw_clock(c, self._seconds(), self.game.turn)
        words = self.game.lists[self._player]
        if c.area(self._score, (words.count, self.game.turn)) and not self._on_paper:
            self._draw_score(c, words.points)
        if c.area(self._typing, (self.typed, bool(self.board.lit)), PANEL):
            c.write(self.typed, self._typing, WHITE if self.board.lit else YELLOW, CAPITALS[2:])
        if c.area(self._notes, (self._recent, self._status, self._hint)):
            self._draw_notes(c)

    def _draw_clock(self, c: "Canvas", seconds: int, turn: int) -> None:
        hurry = self.keeps_awake and seconds <= 10
        if c.area(
            self._clock, (seconds, turn), SEATS[turn - 1] if turn else RED if hurry else PANEL
        ):
            text = str(turn) if turn else "%d:%02d" % divmod(seconds, 60)
            c.write(text, self._clock, NIGHT if turn else WHITE, CAPITALS[1 + c.compact :])

    def _draw_score(self, c: "Canvas", score: int) -> None:
        x, y, width, height = self._score
        line = 9 if c.compact else 14
        c.write(str(score), (x, y, width, height - line), YELLOW, CAPITALS[1:])
        c.write(self.say("points"), (x, y + height - line, width, line), MIST, c.small)

    def _draw_notes(self, c: "Canvas") -> None:
        """The status line, and the latest words under it."""
        x, y, width, _ = self._notes
        if self._shows_status or self._hint:
            text, colour = self._status
            fonts = _STATUS_FONTS[self._lobby.settings["status_font"]] + ("plain6",)
            height = 50 if c.compact else 66
            c.write(text, (x + 1, y, width - 2, height), colour, fonts, LEFT)
            y += height
        y += 2
        face = font("bold8" if c.compact else "bold9")
        for word in self._recent:
            for line in face.wrap(word, width - 2):
                if y + face.line >= c.height:
                    return
                c.text(line, x + 1, y, MIST, face)
                y += face.line


class Paused(Screen):
    hints = ("ENTER go_on", "END stop", "HELP help", "BREAK menu")

    def __init__(self, play: Play) -> None:
        super().__init__(play.app)
        self._play = play

    def key(self, key: "Key") -> None:
        if key.code in ("ENTER", "PAUSE", "SPACE", "END"):
            self.app.pop()
            if key.code == "END":
                self._play.stop()
        elif key.code == "HELP":
            self.app.show_help("lattice")
        elif key.code == "BREAK":
            self.app.leave_game()

    def work(self) -> bool:
        return self._play.work()

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say("paused"))
        if c.area(rect, None):
            code = self._play.game.code
            line = 24 if c.compact else 44
            c.write(self.say("share"), (6, y + 2, width - 12, line), WHITE, c.body)
            c.word(code, (6, y + line + 2, width - 12, height - line - 6))
