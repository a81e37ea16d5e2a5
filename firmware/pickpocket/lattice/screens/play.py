"""A game of Lattice in progress."""

from pickpocket.lattice.grid import points
from pickpocket.lattice.ranks import Rank
from pickpocket.lattice.rules import GUESSES, MOST_STRIKES, RUSH, STRIKES, seconds_gained
from pickpocket.lattice.saving import save_game
from pickpocket.lattice.screens.board import BAR_SIZES, TILE_CODE, Board
from pickpocket.lattice.screens.hints import left_by_length, words_left
from pickpocket.lattice.screens.panel import Panel
from pickpocket.lattice.screens.paused import Paused
from pickpocket.system.ticks import elapsed
from pickpocket.ui.colours import GREEN, MIST, NIGHT, PANEL, RED, SEATS, WHITE, YELLOW
from pickpocket.ui.screen import Screen
from pickpocket.ui.sounds import BUZZER, RISE, TICK, WORD, WRONG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

LONGEST_WORD = 40
_TRACING_STEPS = 500  # for a word that is still being typed
_LAST_SECONDS = 10
# A save blinds the keyboard for a moment and wears the flash, so it waits for a lull.
_LULL_MS = 1500
_SAVE_MS = 15000
_NEW_MS = 300
_COUNTING = "counting"


class Play(Screen):
    """In a party, turn 0 is on paper, against the clock; in turn N player N types their list."""

    types_words = True

    def __init__(self, lobby: "Lobby", game: "Round") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self.game = game
        self.hint_size = BAR_SIZES.index(lobby.settings["bar"])
        self.board = Board(game.grid, lobby.settings)
        self.board.clickable = True
        self._shows_status = lobby.settings["status"] or game.party
        self._panel: Panel | None = None
        self._new = self._unsaved = not game.ms
        self._searching = True
        self._rank: Rank | None = None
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
        self._skipped = self._last_score = 0
        self.keeps_awake = not turn and game.seconds > 0
        self._type("")
        if turn:
            self.hints = ("ENTER enter", "DELETE delete", "BREAK done")
            name = self._lobby.player_name(game, turn - 1)
            self._status = self.say("type_list", name), SEATS[game.colours[turn - 1]]
        else:
            self.hints = ("BREAK pause", "HINT hint", "LEFTRIGHT rotate", "UPDOWN your_words")
            self._status = self.say("on_paper" if game.party else "go", game.shortest), MIST
        self.hints = self.app.letter_hints() + self.hints

    def _save(self) -> None:
        if self._new and not self.game.built:
            self._lobby.note_seen(self.game.grid)
        self._saved_ms, self._new, self._unsaved = self.game.ms, False, False
        save_game(self.app.storage, self.game)

    def catch_up(self) -> None:
        """Make the save that has been waiting for the screen to be shown."""
        if self._unsaved:
            self._save()

    def pause(self) -> None:
        self._unsaved = True
        self.app.push(Paused(self))

    def rest(self) -> None:
        if self.app.screens[-1] is self:
            self.pause()
        self.catch_up()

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
            self.catch_up()
            self._lobby.show_result(game, True)

    def _cut_short(self) -> None:
        self.app.play(BUZZER)
        self.app.interrupt()
        self.stop()

    def _count_time(self, now: int) -> bool:
        """False once the round is over."""
        game, passed = self.game, elapsed(self._ticked, now)
        if not game.turn and passed > 0:
            game.ms += passed
            self._ticked = now
        return bool(game.turn) or not game.is_over()

    def tick(self, now: int) -> bool:
        if not self._count_time(now):
            self._keyed = now
            self._cut_short()
            return True
        before, seconds = self._shown_seconds, self._seconds()
        self._shown_seconds = seconds
        if seconds < before and self.keeps_awake and seconds <= _LAST_SECONDS:
            self.app.play(TICK)
        due = self.game.ms - self._saved_ms >= _SAVE_MS
        if due and elapsed(self._keyed, now) >= _LULL_MS and not self.app.keys.waiting():
            self._save()
        return seconds != before

    def _seconds(self) -> int:
        left = self.game.ms_left()
        return self.game.ms // 1000 if left is None else (left + 999) // 1000

    def work(self) -> bool:
        """A new game is saved once its rank has been shown, and before anybody can have a word."""
        if self._unsaved and not (self._new and self._searching and self.game.ms < _NEW_MS):
            self._save()
            return True
        if self._searching:
            self._searching = self._lobby.solver.step(self.app.slice_us)
            if not (self._searching or self._rank or self.game.party):
                self._rank = Rank(self._lobby.solver, self.game.lists[0])
                self.app.redraw()
        return self._searching or self._unsaved

    def key(self, key: "Key") -> None:
        if not self._count_time(key.at):
            return
        self._keyed = key.at
        if key.code == "BREAK" and self.game.turn:
            if self._submit():  # a last word that is refused must be seen to be
                self.stop()
        elif key.code in ("BREAK", "PAUSE", "HELP"):
            self.pause()
            if key.code == "HELP":
                self.catch_up()
                self.app.show_help("lattice")
        elif key.nav in ("LEFT", "RIGHT") and not key.repeat:
            self.board.turn(1 if key.nav == "RIGHT" else -1)
        elif key.nav in ("UP", "DOWN") and self._panel:
            hidden = self.game.lists[self._player].count - self._panel.rows()
            self._skipped = max(0, min(self._skipped + (1 if key.nav == "DOWN" else -1), hidden))
        elif key.code == "HINT" and not self.game.turn:
            self._give_hint()
        elif self._on_paper:
            return
        elif key.code in ("ENTER", "SPACE"):
            self._submit()
        elif key.code == "DELETE" or (key.is_letter() and len(self.typed) < LONGEST_WORD):
            self._type(self.typed[:-1] if key.code == "DELETE" else self.typed + key.code)
        elif key.code.startswith(TILE_CODE):
            self._point(int(key.code[len(TILE_CODE) :]))

    def _type(self, typed: str) -> None:
        self.typed = typed
        self.board.light((typed and self.game.grid.find_path(typed, _TRACING_STEPS)) or ())

    def _point(self, tile: int) -> None:
        """A tile beside the last adds to the word, a lit one goes back, another starts anew."""
        grid = self.game.grid
        path = list(self.board.lit) if self.typed else []
        if tile in path:
            del path[path.index(tile) + 1 :]
        elif path and grid.touches(path[-1], tile) and len(self.typed) < LONGEST_WORD:
            path.append(tile)
        elif tile < len(grid.letters):
            path = [tile]
        typed = "".join(grid.letters[each] for each in path)
        self.typed = typed.replace("Q", "QU") if grid.qu else typed
        self.board.light(path)

    def _submit(self) -> bool:
        """False if a word was refused."""
        word, self.typed = self.typed, ""
        if not word:
            return True
        game = self.game
        self._last_score = game.lists[self._player].points
        misses = game.misses
        refusal = game.submit(word, self._player)
        if refusal:
            self.board.light(())
            self._status = word + ": " + self.say(refusal, game.shortest), YELLOW
            self.app.play(WRONG[:2])
            if game.misses > misses and game.tries_left() is not None:
                self._save()  # or switching off would take it back
            return False
        self.board.light(self.board.lit or game.grid.find_path(word) or ())
        gain = "\n+%d s" % seconds_gained(1, points(len(word))) if game.mode == RUSH else ""
        self._status = "%s +%d%s" % (word, points(len(word)), gain), GREEN
        self._hint = self._skipped = 0
        self.app.motion.start(_COUNTING, 300)
        before = self._rank
        self._rank = before and Rank(self._lobby.solver, game.lists[0])
        if before and self._rank and self._rank.number > before.number:
            self.app.play(RISE)
        else:
            self.app.play(WORD, 100 + 8 * len(word))
        return True

    def _give_hint(self) -> None:
        solver, found = self._lobby.solver, self.game.lists[0]
        if self._searching:
            self._status = self.say("searching"), MIST
            return
        self.game.helped = True
        self._hint += 1
        kind, left = words_left(solver, found)
        if not left:
            self._status = self.say("none_left"), GREEN
        elif self._hint > 1:
            solver.browse(kind, self.app.random.below(left), 1, self._point_at, found)
            self._searching = True
        else:
            counts = left_by_length(solver, found, kind, self._lobby.lexicon.longest)
            lengths = [length for length, count in enumerate(counts) if count] or [0]
            name = "one_left" if left == 1 else "by_length"
            self._status = self.say(name, left, lengths[-1]), WHITE
        self._save()

    def _point_at(self, word: str, marks: int, path: "list[int]") -> None:
        self.typed = ""
        self.board.light(path[:1])
        self._status = self.say("starts_here", len(word), word[0]), WHITE
        self.app.redraw()

    def draw(self, c: "Canvas") -> None:
        panel = self._panel
        if not panel or panel.height != c.height:
            panel = self._panel = Panel(c, self.say, self._lobby.settings["status_font"])
        self.board.draw(c, panel.side)
        self._draw_clock(c, panel)
        words = self.game.lists[self._player]
        score = self.app.motion.between(_COUNTING, self._last_score, words.points)
        panel.draw_score(c, score, -1 if self._on_paper else words.count)
        panel.draw_typing(c, self.typed, bool(self.board.lit))
        panel.draw_rank(c, self._rank)
        panel.draw_status(c, self._status if self._shows_status or self._hint else None)
        panel.draw_list(c, words, self._skipped)

    def _draw_clock(self, c: "Canvas", panel: Panel) -> None:
        """Or what stands in its place: whose list it is, the strikes, or the guesses left."""
        game, left = self.game, self.game.tries_left() or 0
        if game.turn:
            name = game.names[game.turn - 1][:3] if game.names else str(game.turn)
            panel.draw_clock(c, name, SEATS[game.colours[game.turn - 1]], NIGHT)
        elif game.mode == STRIKES:
            marks = "✗" * (MOST_STRIKES - left) + "✓" * left
            panel.draw_clock(c, marks, RED if left == 1 else PANEL, WHITE)
        elif game.mode == GUESSES:
            panel.draw_clock(c, str(left), RED if left <= MOST_STRIKES else PANEL, WHITE)
        else:
            seconds = self._shown_seconds
            hurry = self.keeps_awake and seconds <= _LAST_SECONDS
            panel.draw_clock(c, "%d:%02d" % divmod(seconds, 60), RED if hurry else PANEL, WHITE)
