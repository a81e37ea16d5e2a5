"""A round in progress: passes keys to the match, and shows, sounds and saves what comes of them."""

import gc

from pickpocket.lattice.grid import points
from pickpocket.lattice.match import (
    ENDED,
    HINTED,
    MISSED,
    NEXT_TURN,
    NOBODY,
    PROMOTED,
    REFUSED,
    TIME_UP,
    TOOK,
    Match,
)
from pickpocket.lattice.rules import (
    GUESSES,
    LONGEST_WORD,
    MOST_STRIKES,
    RUSH,
    STRIKES,
    SURE_LETTERS,
    seconds_gained,
)
from pickpocket.lattice.saving import SHELF, save_game
from pickpocket.lattice.screens.board import TILE_CODE, TRACE_CODE, Board
from pickpocket.lattice.screens.panel import Panel
from pickpocket.lattice.screens.paused import Paused
from pickpocket.system import heap
from pickpocket.system.keys import Key
from pickpocket.system.ticks import elapsed
from pickpocket.ui.colours import GREEN, MIST, NIGHT, PANEL, RED, SEATS, WHITE, YELLOW
from pickpocket.ui.screen import Screen
from pickpocket.ui.sounds import BUZZER, RISE, TICK, WORD, WRONG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.match import News
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.ui.canvas import Canvas

_TRACING_STEPS = 500  # for a word that is still being typed
_LAST_SECONDS = 10
# A save blinds the keyboard for a moment and wears the flash, so it waits for a lull.
_LULL_MS = 1500
_SAVE_MS = 15000
_SPARE_HEAP = 24_000  # so that the report, which is larger than this screen, leaves 15 KB
_COUNTING = "counting"
_HINT_COLOURS = {"searching": MIST, "none_left": GREEN}


class Play(Screen):
    types_words = True
    typed: str

    def __init__(self, lobby: "Lobby", game: "Round") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self.game = game
        self._keyed = self.app.clock.now()
        self._match = Match(game, lobby.solver, self.app.random, self._keyed)
        self._view = self._match.view
        self.hint_size = lobby.hint_size()
        self.board = Board(game.grid, lobby.settings)
        self.board.clickable = True
        self._shows_status = lobby.settings["status"] or game.party
        self.status_font: str = lobby.settings["status_font"]
        self._hinted = False  # whether the status is a hint, which shows whatever the setting
        self.panel: Panel | None = None
        self._new = self._unsaved = not game.ms
        self._saved = self._keyed  # the tick of the last save
        self._begin_turn()
        self._match.think(1)  # a lattice that was dealt has been counted, and shows its rank now
        self._follow()

    def _begin_turn(self) -> None:
        game, typist = self.game, self._view.typist
        self._words = game.lists[max(0, typist)]
        self._skipped = self._last_score = 0
        self.keeps_awake = self._view.timed
        self._type("")
        if game.party and typist != NOBODY:
            self.hints = ("ENTER enter", "DELETE delete", "BREAK done")
            name = self._lobby.player_name(game, typist)
            self._status = self.say("type_list", name), SEATS[game.colours[typist]]
        else:
            self.hints = ("BREAK pause", "HINT hint", "LEFTRIGHT rotate", "UPDOWN your_words")
            self._status = self.say("on_paper" if game.party else "go", game.shortest), MIST
        self.hints = self.app.input.letter_hints() + self.hints

    def _save(self) -> None:
        if self._new:
            self._lobby.note_seen(self.game.grid)
        self._saved, self._new, self._unsaved = self.app.clock.now(), False, False
        save_game(self.app.storage, self.game)

    def catch_up(self) -> None:
        """Make the save that has been waiting for the screen to be shown."""
        if self._unsaved:
            self._save()

    def pause(self) -> None:
        self._unsaved = True
        self.cover()

    def cover(self) -> None:
        self.screens.push(Paused(self))

    def discard(self) -> None:
        self._unsaved = False
        self.game.release()
        for name in (self._lobby.save_name, SHELF):
            self.app.storage.delete(name)
        self.screens.replace(self._lobby.show_menu)

    def rest(self) -> None:
        if self.screens.front is self:
            self.pause()
        self.catch_up()

    def uncovered(self) -> None:
        self._saved = self.app.clock.now()
        self._match.resume(self._saved)

    def stop(self) -> None:
        """End the turn, dropping a half-typed word."""
        self._match.stop(self._view.typist)
        self._follow()

    def tick(self, now: int) -> bool:
        view = self._view
        before = view.seconds
        changed = self._match.advance(now)
        if self._match.news:
            self._follow()
        elif view.timed and before > view.seconds <= _LAST_SECONDS:
            self.app.speaker.play(TICK)
        same = self.game.turn and elapsed(self._saved, self._keyed) < 0  # a list has no clock
        due = not same and elapsed(self._saved, now) >= _SAVE_MS
        if due and elapsed(self._keyed, now) >= _LULL_MS and not self.app.keys.waiting():
            self._save()
        return changed

    def work(self) -> bool:
        """A new game is saved once it has been shown, and before anybody can have a word."""
        if self._unsaved:
            self._save()
            return True
        self._lobby.learn_names()
        searching = self._match.think(self.app.slice_us)
        self._follow()
        return searching or self._unsaved

    def key(self, key: "Key") -> None:
        match, typist = self._match, self._view.typist
        self._keyed = key.at
        match.advance(key.at)
        if match.news:  # the time ran out before this key went down
            pass
        elif key.code == "BREAK" and self.game.turn:
            if not self.typed or self._submit(key.at):  # a refused last word must be seen to be
                self.app.input.stray.answered(key)  # or a second would end the next list
                match.stop(typist)
        elif key.code in ("BREAK", "PAUSE", "HELP"):
            self.pause()
            if key.code == "HELP":
                self.catch_up()
                self.app.show_help()
        elif key.nav in ("LEFT", "RIGHT") and not key.repeat:
            self.board.turn(1 if key.nav == "RIGHT" else -1)
        elif key.nav in ("UP", "DOWN") and self.panel:
            hidden = self._words.count - self.panel.rows()
            self._skipped = max(0, min(self._skipped + (1 if key.nav == "DOWN" else -1), hidden))
        elif key.code == "HINT":
            match.ask_for_hint(typist)
        elif typist != NOBODY:
            self._edit(key)
        if match.news:
            self._follow()

    def _edit(self, key: "Key") -> None:
        if key.code in ("ENTER", "SPACE") and self.typed:
            self._submit(key.at)
        elif key.code == "DELETE":
            self._type(self.typed[:-1])
        elif key.is_letter() and len(self.typed) < LONGEST_WORD:
            self._type(self.typed + key.code)
        elif key.code.startswith(TILE_CODE):
            self._point(int(key.code[len(TILE_CODE) :]))
        elif key.code == TRACE_CODE and self.typed and self.board.lit:
            self.typed = ""
            self._point(self.board.lit[-1])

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

    def _submit(self, at: int) -> bool:
        if heap.is_tight() and SURE_LETTERS <= self.game.letters_used() < self.game.room:
            heap.collect()
            if gc.mem_free() < _SPARE_HEAP:  # type: ignore[attr-defined]
                self.game.room = SURE_LETTERS
        word, self.typed, self._last_score = self.typed, "", self._points()
        return self._match.submit(self._view.typist, word, at)

    def _points(self) -> int:
        return self._words.points + self._words.count * self.game.bonus[self._view.typist]

    def _follow(self) -> None:
        """Catch up with the match's news."""
        app = self.app
        while self._match.news:
            news = self._match.news.pop(0)
            app.renderer.redraw()
            if news.kind == TOOK:
                self._took(news.word)
            elif news.kind in (REFUSED, MISSED):
                self._refused(news)
            elif news.kind == PROMOTED:
                app.speaker.play(RISE)
            elif news.kind == HINTED:
                self._show_hint(news)
            elif news.kind == TIME_UP:
                app.speaker.play(BUZZER)
                app.input.interrupt()
                if self.game.party:  # a pause that comes too late must not end the first list
                    app.input.stray.answered(Key("BREAK", "BREAK", app.clock.now()))
            elif news.kind == NEXT_TURN:
                self._save()
                self._begin_turn()
            elif news.kind == ENDED:
                self.catch_up()
                app.screens.replace(self._lobby.show_result, self.game, self._match.search)

    def _took(self, word: str) -> None:
        worth = points(len(word)) + self.game.bonus[self._view.typist]
        self.board.light(self.board.lit or self.game.grid.find_path(word) or ())
        gain = "\n+%d s" % seconds_gained(1, worth) if self.game.mode == RUSH else ""
        self._status = "%s +%d%s" % (word, worth, gain), GREEN
        self._hinted, self._skipped = False, 0
        self.app.motion.start(_COUNTING, 300)
        self.app.speaker.play(WORD, 100 + 8 * len(word))

    def _refused(self, news: "News") -> None:
        self.board.light(())
        text = self.say(news.reason, *news.details)
        text = news.word + ": " + text if news.word else text[0].upper() + text[1:]
        self._status = text, YELLOW
        self.app.speaker.play(WRONG[:2])
        if news.kind == MISSED:
            self._save()  # or switching off would take it back

    def _show_hint(self, news: "News") -> None:
        self._status = self.say(news.reason, *news.details), _HINT_COLOURS.get(news.reason, WHITE)
        self._hinted = True
        if news.first_tile != NOBODY:
            self.typed = ""
            self.board.light((news.first_tile,))
        self._save()

    def draw(self, c: "Canvas") -> None:
        panel = self.panel
        if not panel or panel.height != c.height:
            panel = self.panel = Panel(c, self.say, self.status_font, bool(self.game.lexicon.own))
        self.board.draw(c, panel.side)
        self._draw_clock(c, panel)
        words, typist = self._words, self._view.typist
        score = self.app.motion.between(_COUNTING, self._last_score, self._points())
        panel.draw_score(c, score, -1 if typist == NOBODY else words.count)
        panel.draw_typing(c, self.typed, bool(self.board.lit))
        panel.draw_rank(c, self._view.rank)
        panel.draw_status(c, self._status if self._shows_status or self._hinted else None)
        panel.draw_list(c, self.game, typist, self._skipped)

    def _draw_clock(self, c: "Canvas", panel: Panel) -> None:
        """Or what stands in its place: whose list it is, the strikes, or the guesses left."""
        game, left = self.game, self.game.tries_left() or 0
        if game.turn:
            name = game.names[game.turn - 1] if game.names else str(game.turn)
            panel.draw_clock(c, name, SEATS[game.colours[game.turn - 1]], NIGHT)
        elif game.mode == STRIKES:
            marks = "✗" * (MOST_STRIKES - left) + "✓" * left
            panel.draw_clock(c, marks, RED if left == 1 else PANEL, WHITE)
        elif game.mode == GUESSES:
            panel.draw_clock(c, str(left), RED if left <= MOST_STRIKES else PANEL, WHITE)
        else:
            seconds = self._view.seconds
            hurry = self._view.timed and seconds <= _LAST_SECONDS
            panel.draw_clock(c, "%d:%02d" % divmod(seconds, 60), RED if hurry else PANEL, WHITE)
