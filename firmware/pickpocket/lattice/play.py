"""A game of Lattice in progress."""

from pickpocket.lattice.board import BAR_SIZES, draw_board, side_of
from pickpocket.lattice.grid import points
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.lexicon.solver import PLAIN
from pickpocket.system.ticks import elapsed
from pickpocket.ui.canvas import CAPITALS, LEFT
from pickpocket.ui.colours import GREEN, MIST, NIGHT, PANEL, RED, SEATS, WHITE, YELLOW
from pickpocket.ui.font import font
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.start import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

LONGEST_WORD = 40
_FADE_MS = 40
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
        self.lit: list[int] = []
        self._fading: list[int] = []
        self._turns = 0
        self._searching = True
        self._hint = 0  # how many were asked for since the last word
        self._saved_ms = game.state["ms"]
        self._ticked = self._keyed = self.app.clock.now()
        self._begin_turn()

    def _begin_turn(self) -> None:
        game = self.game
        turn = game.state["turn"]
        self._player = max(0, turn - 1)
        self._on_paper = game.party and not turn
        self._recent: list[str] = []
        self.keeps_awake = not turn and game.state["seconds"] > 0
        self.typed, self.lit = "", []
        if turn:
            self.hints = ("ENTER enter", "DELETE delete", "BREAK done")
            self._status = self.say("type_list", turn), SEATS[turn - 1]
        else:
            self.hints = ("PAUSE pause", "BREAK stop", "LEFTRIGHT rotate", "HINT hint")
            self._status = (
                self.say("on_paper" if game.party else "go", game.state["shortest"]),
                MIST,
            )

    def _save(self) -> None:
        self._saved_ms = self.game.state["ms"]
        self.app.storage.save(self._lobby.save_name, self.game.state)

    def pause(self) -> None:
        self._save()
        self.app.push(Paused(self._lobby, self))

    def rest(self) -> None:
        if self.app.screens[-1] is self:
            self.pause()

    def uncovered(self) -> None:
        self._ticked = self.app.clock.now()  # the clock stands while the letters are hidden

    def stop(self) -> None:
        """End the turn, dropping a half-typed word."""
        state = self.game.state
        if self.game.party and state["turn"] < len(self.game.lists):
            state["turn"] += 1
            self._save()
            self._begin_turn()
        else:
            self.app.switch(self._lobby, self._lobby.show_result, self.game, True)

    def _count_time(self, now: int) -> bool:
        """False once it has run out."""
        state = self.game.state
        if not state["turn"] and elapsed(self._ticked, now) > 0:
            state["ms"] += elapsed(self._ticked, now)
            self._ticked = now
        return bool(state["turn"]) or self.game.ms_left() != 0

    def tick(self, now: int) -> bool:
        before = self._seconds()
        if not self._count_time(now):
            self.app.beep(880, 150, 0, 50, 880, 150, 0, 50, 440, 500)
            self._keyed = now
            self.stop()
            return True
        seconds = self._seconds()
        if seconds != before and self.keeps_awake and seconds <= 5:
            self.app.beep(880, 40)
        if self._fading and elapsed(self._faded, now) >= _FADE_MS:
            self._light(self.lit)
            return True
        due = self.game.state["ms"] - self._saved_ms >= _SAVE_MS
        if due and elapsed(self._keyed, now) >= _LULL_MS and not self.app.keys.waiting():
            self._save()
        return seconds != before

    def _seconds(self) -> int:
        left = self.game.ms_left()
        return int(self.game.state["ms"] // 1000) if left is None else (left + 999) // 1000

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
            self._turns = (self._turns + (1 if key.nav == "RIGHT" else 3)) % 4
        elif key.code == "HINT" and not self.game.state["turn"]:
            self._give_hint()
        elif self._on_paper:
            return
        elif key.code == "ENTER":
            self._submit()
        elif key.code == "DELETE" or (key.is_letter() and len(self.typed) < LONGEST_WORD):
            self.typed = self.typed[:-1] if key.code == "DELETE" else self.typed + key.code
            self._light(self.game.grid.find_path(self.typed, 500) or [])

    def _light(self, path: "list[int]") -> None:
        """Old tiles go out one by one, since a whole word's would hold up the key on the bus."""
        self._fading = [tile for tile in self._fading + self.lit if tile not in path]
        self._faded = self.app.clock.now()
        if self._fading:
            self._fading.pop()
        self.lit = path

    def _submit(self) -> None:
        word, self.typed = self.typed, ""
        if not word:
            return
        refusal = self.game.submit(word, self._player)
        if refusal:
            self._light([])
            self._status = word + ": " + self.say(refusal, self.game.state["shortest"]), YELLOW
            self.app.beep(196, 120)
            return
        self._light(self.game.grid.find_path(word) or [])
        self._status = "%s +%d" % (word, points(len(word))), GREEN
        self._recent = [word] + self._recent[:11]
        self._hint = 0
        self.app.beep(784, 50, 784 + 65 * len(word), 90)

    def _give_hint(self) -> None:
        """First the words left by length; after that, each time, where one of them starts."""
        solver, found = self._lobby.solver, self.game.lists[0]
        if self._searching:
            self._status = self.say("searching"), MIST
            return
        self.game.state["helped"] = True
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
        self._light(path[:1])
        self._status = self.say("starts_here", len(word), word[0]), WHITE
        self.app.redraw()

    def draw(self, c: "Canvas") -> None:
        look, side = self._lobby.settings, side_of(c)
        draw_board(c, look, self.game.grid, (self.lit or [-1]) + self._fading, side, self._turns)
        x, width = side + 2, c.width - side - 3
        if c.compact:
            clock, score = (x, 0, width // 2, 24), (x + width // 2, 0, width - width // 2, 24)
            typing, top = (x, 25, width, 28), 54
        else:
            clock, score = (x, 2, width, 34), (x, 38, width, 42)
            typing, top = (1, side, side - 2, min(44, c.height - side - 1)), 82
        status = (50 if c.compact else 66) * bool(look["status"] or self._hint or self.game.party)
        self._draw_figures(c, clock, score)
        if c.area(typing, (self.typed, bool(self.lit), self._on_paper), PANEL):
            c.write(self.typed, typing, WHITE if self.lit else YELLOW, CAPITALS[2:])
        rect = (x, top, width, c.height - top)
        if c.area(rect, (self._recent, self._status, status)):
            text, colour = self._status
            if status:
                fonts = _STATUS_FONTS[look["status_font"]] + ("plain6",)
                c.write(text, (x + 1, top, width - 2, status), colour, fonts, LEFT)
            y = top + status + 2
            for word in self._recent:
                face = font("bold8" if c.compact else "bold9")
                for line in face.wrap(word, width - 2):
                    if y + face.line < c.height:
                        c.text(line, x + 1, y, MIST, face)
                    y += face.line

    def _draw_figures(self, c: "Canvas", clock: "Rect", score: "Rect") -> None:
        seconds, turn = self._seconds(), self.game.state["turn"]
        hurry = self.keeps_awake and seconds <= 10
        if c.area(clock, (seconds, turn), SEATS[turn - 1] if turn else RED if hurry else PANEL):
            text = str(turn) if turn else "%d:%02d" % divmod(seconds, 60)
            c.write(text, clock, NIGHT if turn else WHITE, CAPITALS[1 + c.compact :])
        words = self.game.lists[self._player]
        if c.area(score, (words.count, turn)) and not self._on_paper:
            x, y, width, height = score
            line = 9 if c.compact else 14
            c.write(str(words.points), (x, y, width, height - line), YELLOW, CAPITALS[1:])
            c.write(self.say("points"), (x, y + height - line, width, line), MIST, c.small)


class Paused(Screen):
    hints = ("ENTER go_on", "END stop", "HELP help", "BREAK menu")

    def __init__(self, lobby: "Lobby", play: Play) -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._play = play

    def key(self, key: "Key") -> None:
        if key.code in ("ENTER", "PAUSE", "SPACE", "END"):
            self.app.pop()
            if key.code == "END":
                self._play.stop()
        elif key.code == "HELP":
            self.app.show_help("lattice")
        elif key.code == "BREAK":
            self.app.switch(self._lobby, self.app.pop)

    def work(self) -> bool:
        return self._play.work()

    def draw(self, c: "Canvas") -> None:
        _, y, width, height = rect = heading(c, self.say("paused"))
        if c.area(rect, None):
            code = self._play.game.state["code"]
            line = 24 if c.compact else 44
            c.write(self.say("share"), (6, y + 2, width - 12, line), WHITE, c.body)
            c.word(code, (6, y + line + 2, width - 12, height - line - 6))
