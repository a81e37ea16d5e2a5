"""The table: passes keys to the match, and shows, sounds and saves what comes of them."""

from pickpocket.snaffle.match import (
    ASKED_IF_VALID,
    ASKED_WHICH,
    DREW,
    FAILED,
    HELD_BACK,
    HINTED,
    JUDGING,
    OPEN,
    PICKED,
    TOOK,
    Match,
)
from pickpocket.snaffle.race import NOBODY
from pickpocket.snaffle.rules import points
from pickpocket.snaffle.screens.chooser import Chooser
from pickpocket.snaffle.screens.layout import COUNTING, TURNING, Layout
from pickpocket.snaffle.screens.paused import Paused
from pickpocket.snaffle.screens.strip import draw_entry, draw_news, draw_verdict, remark_line
from pickpocket.system.ticks import elapsed
from pickpocket.ui.colours import MIST, WHITE
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import NO_HINTS, SMALL_HINTS, Screen
from pickpocket.ui.sounds import PICK, SNATCH, TICK, TILE, WORD, WRONG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.match import News
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_FLASH_MS = 400
_WORD_PACE_MS = 1000  # another letter this soon after one that drew is somebody typing a word
_TICKING_S = 3
_PITCHES = (100, 126, 150, 200)  # by seat
_DUE = " "  # holds the place of a meaning until it has been looked up
_TABLE_HINTS = (
    "SPACE draw", "HINT hint", "BREAK pause", "HELP help", "END end", "UNDO undo", "STORED stored",
)  # fmt: skip
_CLAIM_HINTS = ("ENTER claim", "DELETE delete", "+ plus", "= equals")


def open_stage(lobby: "Lobby", game: "Game", news: str) -> None:
    table = Table(lobby, game, news or "how_to_claim")
    lobby.app.push(table)
    if news:
        table.uncovered()
    else:
        lobby.app.push(Paused(table))


class Table(Screen):
    types_words = True

    def __init__(self, lobby: "Lobby", game: "Game", news: str) -> None:
        app = lobby.app
        super().__init__(app)
        self.lobby = lobby
        self.game = game
        now = app.clock.now()
        self.match = Match(game, lobby.lexicon, lobby.house_words, app.random, now, lobby.finder)
        self._keys = [
            "" if p.level else key for p, key in zip(game.players, lobby.settings["pick"])
        ]
        app.keys.seats = self._keys
        self.layout = Layout(app, game, self._keys)
        self._lit = True  # whether the flashing initials are
        self._title = ""  # over a claim
        self._title_rival = NOBODY
        self._meaning = ""  # of the word being judged
        self._drew: Key | None = None  # the last key, if it drew a letter
        self._open_table(self.say(news))

    def name(self, seat: int) -> str:
        return self.game.players[seat].initials

    def _open_table(self, news: str) -> None:
        game = self.game
        self._news = news
        self.hint_size = SMALL_HINTS
        self.hints = _TABLE_HINTS if game.left() else _TABLE_HINTS[1:]
        self.keeps_awake = bool(game.left() and game.rules.auto)
        turn = game.turn()
        drawing = "turn" if self._keys[turn] and not self.keeps_awake else "turn_auto"
        self._prompt = (
            self.say(drawing, self.name(turn)) if game.left() else self.say("store_empty")
        )

    def uncovered(self) -> None:
        self.app.listener = self._hear
        self.match.resume(self.app.clock.now())

    def pause(self) -> None:
        self.app.listener = None
        self.match.race.forget_keys()
        self.app.push(Paused(self))

    def rest(self) -> None:
        if self.match.stage == OPEN and self.app.listener:
            self.app.pop_to(self)
            self.pause()

    def _hear(self, key: "Key") -> bool:
        """Takes the PICK keys, whichever screen lies over the table."""
        match = self.match
        seat = self._keys.index(key.base) if key.base in self._keys and not key.repeat else NOBODY
        match.race.watch(seat, key.down, key.at)
        if not key.down or match.stage == JUDGING:
            return False
        if seat == NOBODY or key.shifted:
            taken = not match.close_race(key.at, self.app.clock.now())
            self.follow()
            return taken
        watched = self.app.screens[-1] is self
        if match.stage == OPEN or match.person_is_typing():
            self.app.pop_to(self)
        match.pick(seat, key.at, key.code if key.is_letter() else "", watched)
        return True

    def key(self, key: "Key") -> None:
        app, match = self.app, self.match
        drew, self._drew = self._drew, None
        if key.code == "STORED" and (match.stage == OPEN or match.person_is_typing()):
            app.open_aside("stored", self)
        elif match.stage == JUDGING:
            self._answer(key)
        elif match.stage != OPEN:
            if key.code == "ENTER":
                match.submit(app.clock.now())
                self.follow()
            else:
                match.type(key.code)
        elif key.is_letter() or key.code == "SPACE":
            self._draw_letter(key, drew)
        elif key.code == "END":
            self.ask_to_end()
        elif key.code in ("PAUSE", "BREAK"):
            self.pause()
        elif key.code == "UNDO" and self.game.has_moves():
            self.lobby.undo(self.game)
        elif key.code == "HINT":
            match.opponents.advise()
        elif key.code == "HELP":
            app.show_help("snaffle")

    def _draw_letter(self, key: "Key", last: "Key | None") -> None:
        if key.base in self._keys or self.match.held_back:
            return
        other = last and last.code != key.code and last.is_letter() and key.is_letter()
        if last and other and elapsed(last.at, key.at) < _WORD_PACE_MS:
            self._news = self.say("pick_first")
            self.app.guard.interrupt(key.at, _WORD_PACE_MS)
        else:
            self._drew = key
            self.match.ask_for_tile()

    def _answer(self, key: "Key") -> None:
        answer = self.app.answer(key)
        if key.code == "R" and not self.match.remarks[0].vote:
            self.app.guard.answered(key)
            self.lobby.remember(self.match.claims[0].word)
            answer = True
        if answer is not None:
            self.match.answer(answer, self.app.clock.now())
            self.follow()
        elif not self._keys[self.match.claims[0].seat]:  # somebody thinks that the race is theirs
            self.app.interrupt()

    def ask_to_end(self) -> None:
        self.app.push(Confirm(self.app, self.say("snaffle"), self.say("end_game"), self._end))

    def _end(self) -> None:
        self.match.end(self.app.clock.now())
        self.follow()

    def tick(self, now: int) -> bool:
        match = self.match
        stage, seconds = match.stage, match.seconds_left
        changed = match.advance(now, self.app.keys.waiting())
        if match.news:
            if stage != OPEN:  # time has run out, or a computer has had its say
                self.app.interrupt()
            self.follow()
        elif seconds > match.seconds_left <= _TICKING_S:
            self.app.play(TICK)
        lit = match.stage == OPEN and elapsed(match.since, now) // _FLASH_MS % 2 == 0
        if lit == self._lit:
            return changed
        self._lit = lit
        return True

    def work(self) -> bool:
        if self._meaning == _DUE and self.match.stage == JUDGING:
            self._meaning = self.app.meaning(self.lobby.lexicon, self.match.claims[0].word)
            self.app.redraw()
        busy = self.match.think(self.app.slice_us)
        self.follow()
        return busy

    def follow(self) -> None:
        """Catch up with the match's news."""
        while self.match.news:
            news = self.match.news.pop(0)
            self.app.redraw()
            if news.kind == PICKED:
                self._picked(news.seat)
            elif news.kind == HELD_BACK:
                self._news = self.say("held_back", self.name(news.seat))
            elif news.kind == HINTED:
                self._news = self._hint(news.claim)
            else:
                self.app.pop_to(self)
                if news.kind == ASKED_WHICH:
                    self.app.push(Chooser(self))
                elif news.kind == ASKED_IF_VALID and news.claim:
                    self.hint_size = NO_HINTS  # the answers have buttons, and the strip its room
                    self._meaning = _DUE * self.lobby.lexicon.has_meanings()
                    self.layout.show_claim(news.claim)
                    self.app.play(SNATCH if news.claim.stolen() else TILE)
                else:
                    self._moved(news)

    def _picked(self, seat: int) -> None:
        self.hints = _CLAIM_HINTS if self._keys[seat] else ()
        if self.hints and any(corner.stored for corner in self.layout.corners):
            self.hints = _TABLE_HINTS[-1:] + _CLAIM_HINTS
        if self.hints:
            self.hints = self.app.letter_hints() + self.hints
            self.app.guard.lift()
        self._title = ""
        self.app.play(PICK, _PITCHES[seat])

    def _hint(self, claim: "Claim | None") -> str:
        if not claim:
            return self.say("nothing_yet" if self.game.left() else "nothing_more")
        name = "hint_steal" if claim.taken else "hint_word"
        return self.say(name, claim.olds() or claim.word[0], len(claim.word))

    def _moved(self, news: "News") -> None:
        """A move is saved before it is shown."""
        app, claim, name = self.app, news.claim, self.name(news.seat)
        self.lobby.saved.save(self.game)
        if news.kind == DREW:
            app.play(TILE)
            self.layout.add_tile(self.layout.corners[news.seat].colour)
            app.motion.start(TURNING, 160)
            self._open_table(self.say("how_to_claim"))
        elif news.kind == FAILED:
            app.play(WRONG)
            self.layout.lay_out()
            app.motion.stop()
            self._open_table(self.say("penalty", name, self.say(news.reason, news.detail)))
        elif news.kind == TOOK and claim:
            app.play(WORD, _PITCHES[news.seat])
            self.layout.lay_out()
            app.motion.start(COUNTING, 450)
            verb = "stole" if claim.stolen() else "made"
            self._open_table(self.say(verb, name, claim.word, self._victims(claim)))
        if self.game.is_over():
            self.lobby.play(self.game, "")

    def _victims(self, claim: "Claim") -> str:
        return " & ".join(sorted({self.name(owner) for owner, _ in claim.stolen()}))

    def _claim_title(self) -> str:
        """The runner-up may come in after the claim has opened."""
        race = self.match.race
        if not self._title or race.rival != self._title_rival:
            won = "picked" if race.rival == NOBODY else "won_by" if race.margin else "dead_heat"
            self._title = self.say(won, self.name(race.winner), self.name(race.rival), race.margin)
            self._title_rival = race.rival
        if self.match.seconds_left and self._keys[race.winner]:
            return "%s  (%d)" % (self._title, self.match.seconds_left)
        return self._title

    def draw(self, c: "Canvas") -> None:
        layout, match, game = self.layout, self.match, self.game
        strip = layout.strip
        if match.stage == OPEN:
            turn = game.turn()
            layout.draw(c, turn, self._lit)
            colour = layout.corners[turn].colour if game.left() else MIST
            draw_news(c, strip, self.say, game.left(), self._prompt, colour, self._news)
        elif match.stage == JUDGING:
            layout.draw(c)
            strip = (0, strip[1], c.width, c.height - strip[1])
            if c.area(strip, (match.remarks, self._meaning)):
                draw_verdict(c, strip, self._verdict_lines(), self._meaning, self._answers())
        else:
            layout.draw(c)
            entry, title = match.entry, self._claim_title()
            if c.area(strip, (entry.text, title), layout.corners[entry.seat].colour):
                invitation = self.say("type_word") if self._keys[entry.seat] else ""
                draw_entry(c, strip, title, entry.text, invitation)

    def _verdict_lines(self) -> "list[tuple[str, int]]":
        say, claim, ruling = self.say, self.match.claims[0], self.match.ruling
        question = say("is_it_valid" if ruling is None else "ruled_%d" % ruling)
        source = "steals" if claim.stolen() else "grows" if claim.taken else "from_pool"
        story = say(source, self.name(claim.seat), claim.written(), self._victims(claim))
        lines = [(question, WHITE), (story, self.layout.corners[claim.seat].colour)]
        return lines + [remark_line(say, remark) for remark in self.match.remarks]

    def _answers(self) -> "list[tuple[str, ...]]":
        say, claim = self.say, self.match.claims[0]
        gain = points(claim.word) + self.game.players[claim.seat].bonus
        answers: list[tuple[str, ...]] = [
            ("Y", say("yes_key"), "%s +%d" % (say("yes_button"), gain)),
            ("N", "N", say("no_button") + " -1"),
        ]
        return answers + [("R", "R", say("remember"))] * (not self.match.remarks[0].vote)
