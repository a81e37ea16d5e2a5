"""The table: passes keys to the match, and shows, sounds and saves what comes of them."""

from pickpocket.snaffle.match import (
    ANYONE,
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
    TYPING,
    Match,
)
from pickpocket.snaffle.race import AFTER_PICK_MS, NOBODY, RIVAL_MS
from pickpocket.snaffle.screens.layout import COUNTING, FLYING, TURNING, Layout
from pickpocket.snaffle.screens.strip import draw_answers, draw_entry, draw_news
from pickpocket.system.ticks import elapsed
from pickpocket.ui.canvas import LEFT
from pickpocket.ui.colours import CREAM, MIST, SEATS
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.font import font
from pickpocket.ui.screen import NO_HINTS, SMALL_HINTS, Screen, is_large
from pickpocket.ui.sounds import PICK, SNATCH, TICK, TILE, WORD, WRONG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.snaffle.match import News
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

_FLASH_MS = 400
_WORD_PACE_MS = 1000  # another letter this soon after one that drew is somebody typing a word
_TICKING_S = 3
_MOST_HOUSE_WORDS = 60
_PITCHES = (100, 126, 150, 200)  # by seat
_TABLE_HINTS = (
    "SPACE draw", "HINT hint", "BREAK pause", "HELP help", "END end", "UNDO undo", "STORED stored",
)  # fmt: skip
_CLAIM_HINTS = ("ENTER claim", "DELETE delete", "+ plus", "= equals")


def _is_word(last: "Key", key: "Key") -> bool:
    letters = last.code != key.code and last.is_letter() and key.is_letter()
    return letters and elapsed(last.at, key.at) < _WORD_PACE_MS


class Table(Screen):
    types_words = True
    # Of a verdict, from verdict.py. The last line is the meaning's, if it has rows yet to fill.
    lines: "list[tuple[str, Rect, int, Sequence[str]]]"
    meaning_rows: int
    answers: "list[tuple[str, ...]]"
    answers_rect: "Rect"

    def __init__(self, lobby: "Lobby", game: "Game", news: str) -> None:
        app = lobby.app
        super().__init__(app)
        self.lobby = lobby
        self.game = game
        self._keys = [
            "" if p.level else key for p, key in zip(game.players, lobby.settings["pick"])
        ]
        self.match = self._begin(app.clock.now())
        self.match.family = app.settings["family"]
        self.view = self.match.view
        app.keys.seats = self._keys
        self.layout = Layout(app, game, self._keys)
        self._lit = True  # whether the flashing initials are
        self._title = ""  # over a claim
        self._title_rival = NOBODY
        self._drew: Key | None = None  # the last key, if it drew a letter
        self._open_table(self.say(news))

    def _begin(self, now: int) -> Match:
        lobby = self.lobby
        return Match(
            self.game, lobby.lexicon, lobby.house_words, self.app.random, now, lobby.finder
        )

    def name(self, seat: int) -> str:
        return self.game.players[seat].initials

    def _open_table(self, news: str) -> None:
        game, left = self.game, self.game.left()
        self._news = news
        self._unread = ["picked", "type_word", "claim", "delete", "plus", "equals"]
        self.lines, self.meaning_rows, self.answers, self.layout.flights = [], 0, [], []
        self.hint_size = SMALL_HINTS
        self.hints = _TABLE_HINTS if left else _TABLE_HINTS[1:]
        self.keeps_awake = automatic = bool(left and game.rules.auto)
        turn = game.turn()
        drawing = "turn" if self._keys[turn] and not automatic else "turn_auto"
        self._prompt = self.say(drawing, self.name(turn)) if left else self.say("store_empty")

    def arrange(self, claim: "Claim | None" = None, newest: int = CREAM) -> None:
        from pickpocket.snaffle.screens.plan import arrange

        arrange(self.layout, claim, newest)

    def uncovered(self) -> None:
        self.screens.listener = self
        self.match.resume(self.app.clock.now())

    def pause(self) -> None:
        self.screens.listener = None
        self.match.pause()
        self.screens.soon(self._show_paused)

    def _show_paused(self) -> None:
        from pickpocket.snaffle.screens.paused import Paused

        self.screens.push(Paused(self))

    def _show_choices(self) -> None:
        from pickpocket.snaffle.screens.chooser import Chooser

        self.screens.push(Chooser(self))

    def rest(self) -> None:
        if self.view.stage == OPEN and self.screens.listener:
            self.screens.pop_to(self)
            self.pause()

    def racers(self) -> "Sequence[tuple[str, int] | None]":
        players = zip(self.game.players, self._keys)
        return [(each.initials, SEATS[each.colour]) if key else None for each, key in players]

    def hear(self, key: "Key") -> bool:
        """Takes the PICK keys, whichever screen lies over the table."""
        match, view = self.match, self.view
        seat = self._keys.index(key.base) if key.base in self._keys and not key.repeat else NOBODY
        match.watch(seat, key.down, key.at)
        if not key.down or view.stage == JUDGING:
            return False
        if seat == NOBODY or key.shifted:
            taken = not match.close_race(key.at, self.app.clock.now())
            self.follow()
            return taken
        watched = self.screens.front is self
        if view.stage == OPEN or view.person_is_typing():
            self.screens.pop_to(self)
        elif view.stage == TYPING:  # a computer was quicker
            self.app.input.stray.interrupt(key.at, AFTER_PICK_MS)
        letter = key.code if key.is_letter() else ""
        if view.stage == OPEN and self._drew and _is_word(self._drew, key):
            letter = self._drew.code + letter
        match.pick(seat, key.at, letter, watched)
        return True

    def key(self, key: "Key") -> None:
        app, match, view = self.app, self.match, self.view
        drew, self._drew = self._drew, None
        if key.code == "STORED" and (view.stage == OPEN or view.person_is_typing()):
            app.screens.soon(self._show_stored)
        elif view.stage == JUDGING:
            self._answer(key)
        elif view.person_is_typing():
            if key.code == "ENTER":
                app.screens.soon(self._submit)
            else:
                match.type(ANYONE, key.code)
        elif view.stage != OPEN:
            if key.is_letter():  # somebody thinks that the race is theirs
                app.input.interrupt()
        elif key.is_letter() or key.code == "SPACE":
            self._draw_letter(key, drew)
        elif key.code == "END":
            self.ask_to_end()
        elif key.code in ("PAUSE", "BREAK"):
            self.pause()
        elif key.code == "UNDO" and self.game.has_moves():
            self.lobby.undo(self.game)
        elif key.code == "HINT":
            match.ask_for_hint()
        elif key.code == "HELP":
            app.show_help()

    def _submit(self) -> None:
        self.match.submit(ANYONE, self.app.clock.now())
        self.follow()

    def _show_stored(self) -> None:
        from pickpocket.snaffle.screens.stored import Stored

        self.screens.push(Stored(self))

    def _draw_letter(self, key: "Key", last: "Key | None") -> None:
        if key.base in self._keys or self.view.held_back:
            return
        if last and _is_word(last, key):
            self._news = self.say("pick_first")
            self.app.input.stray.interrupt(key.at, _WORD_PACE_MS)
        else:
            self._drew = key
            self.match.ask_for_tile(ANYONE)

    def _answer(self, key: "Key") -> None:
        answer = self.app.input.answer(key)
        if key.code == "R" and self.answers[2:]:
            self.app.input.stray.answered(key)
            self.lobby.house_words.append(self.view.claims[0].word)
            del self.lobby.house_words[:-_MOST_HOUSE_WORDS]
            self.lobby.save_words()
            answer = True
        if answer is not None:
            self.match.answer(answer, self.app.clock.now())
            self.follow()
        elif key.code != "SPACE" and not self._keys[self.view.seat]:  # somebody is still typing
            self.app.input.interrupt()

    def ask_to_end(self) -> None:
        self.screens.push(Confirm(self.app, self.say("snaffle"), self.say("end_game"), self._end))

    def _end(self) -> None:
        self.match.end(self.app.clock.now())
        self.follow()

    def tick(self, now: int) -> bool:
        match, view = self.match, self.view
        stage, seconds = view.stage, view.seconds_left
        changed = match.advance(now, self.app.keys.waiting())
        if match.news:
            if stage != OPEN and view.stage == OPEN:  # time has run out
                self.app.input.interrupt()
            self.follow()
        elif seconds > view.seconds_left <= _TICKING_S:
            self.app.speaker.play(TICK)
        lit = view.stage == OPEN and elapsed(view.since, now) // _FLASH_MS % 2 == 0
        if lit == self._lit:
            return changed
        self._lit = lit
        return True

    def work(self) -> bool:
        view, saved = self.view, self.lobby.saved
        if self.game.claiming != saved.claiming and (
            view.stage != TYPING or elapsed(view.since, self.app.clock.now()) >= RIVAL_MS
        ):
            saved.save(self.game)  # now that nobody can still be racing
        if self.meaning_rows:
            self.screens.soon(self._look_up)
        while self._unread:  # so that a PICK need not wait for them
            self.say(self._unread.pop())
        busy = self.match.think(self.app.slice_us)
        self.follow()
        return busy

    def _look_up(self) -> None:
        lead, rect, colour, fonts = self.lines.pop()
        text = lead + self.lobby.meaning(self.view.claims[0].word)
        text = font("plain6").clip(text, rect[2], self.meaning_rows)
        self.lines.append((text, rect, colour, fonts))
        self.meaning_rows = 0
        self.app.renderer.redraw()

    def follow(self) -> None:
        """Catch up with the match's news."""
        while self.match.news:
            news = self.match.news.pop(0)
            self.app.renderer.redraw()
            if news.kind == PICKED:
                self._picked(news.seat)
            elif news.kind == HELD_BACK:
                self._news = self.say("held_back", self.name(news.seat))
            elif news.kind == HINTED:
                self._news = self._hint(news.claim)
            else:
                self.screens.pop_to(self)
                if news.kind == ASKED_WHICH:
                    self.screens.soon(self._show_choices)
                elif news.kind == ASKED_IF_VALID and news.claim:
                    self.hint_size = NO_HINTS  # the answers have buttons, and the strip its room
                    self.screens.soon(self._ask, news.claim)
                    self.app.speaker.play(SNATCH if news.claim.stolen() else TILE)
                else:
                    self._moved(news)

    def _ask(self, claim: "Claim") -> None:
        from pickpocket.snaffle.screens.verdict import ask

        ask(self, claim)
        self.screens.soon(self.arrange, claim)
        self.app.motion.start(FLYING, 400)

    def _picked(self, seat: int) -> None:
        self.hints = _CLAIM_HINTS if self._keys[seat] else ()
        if self.hints and any(corner.stored for corner in self.layout.corners):
            self.hints = _TABLE_HINTS[-1:] + _CLAIM_HINTS
        if self.hints:
            self.hints = self.app.input.letter_hints() + self.hints
            self.app.input.stray.lift()
        elif self.view.rival != NOBODY and self._keys[self.view.rival]:
            self.app.input.stray.interrupt(self.view.since, AFTER_PICK_MS)
        self._title = ""
        self.app.speaker.play(PICK, _PITCHES[seat])

    def _hint(self, claim: "Claim | None") -> str:
        if not claim:
            return self.say("nothing_yet" if self.game.left() else "nothing_more")
        name = "hint_steal" if claim.taken else "hint_word"
        return self.say(name, claim.olds() or claim.word[0], len(claim.word))

    def _moved(self, news: "News") -> None:
        """A move is saved before it is shown. Meanwhile a new tile stands on its edge."""
        app, layout, claim, name = self.app, self.layout, news.claim, self.name(news.seat)
        for corner in layout.corners if news.kind != DREW else ():
            corner.update()
        newest = layout.corners[news.seat].colour if news.kind == DREW else CREAM
        if len(self.game.pool) > layout.most_tiles or (news.kind == FAILED and claim):
            self.screens.soon(self.arrange, None, newest)
        else:
            layout.lay_out_pool(self.game.pool, newest)
        if news.kind == DREW and app.show_wait:
            app.show_wait(*layout.edge_on)
        self.lobby.saved.save(self.game)
        if news.kind == DREW:
            app.speaker.play(TILE)
            app.motion.start(TURNING, 160)
            self._open_table(self.say("how_to_claim"))
        elif news.kind == FAILED:
            app.speaker.play(WRONG)
            app.motion.stop()
            reason = self.say(news.reason, news.detail)
            self._open_table(reason if news.seat == NOBODY else self.say("penalty", name, reason))
        elif news.kind == TOOK and claim:
            app.speaker.play(WORD, _PITCHES[news.seat])
            app.motion.start(COUNTING, 450)
            verb = "stole" if claim.stolen() else "made"
            self._open_table(self.say(verb, name, claim.word, self.victims(claim)))
        if self.game.is_over():
            self.lobby.play(self.game, "")

    def victims(self, claim: "Claim") -> str:
        return " & ".join(sorted({self.name(owner) for owner, _ in claim.stolen()}))

    def _claim_title(self) -> str:
        """The runner-up may come in after the claim has opened."""
        view = self.view
        if not self._title or view.rival != self._title_rival:
            won = "picked" if view.rival == NOBODY else "won_by" if view.margin else "dead_heat"
            self._title = self.say(won, self.name(view.seat), self.name(view.rival), view.margin)
            self._title_rival = view.rival
        if self.view.seconds_left and self._keys[view.seat]:
            return "%s  (%d)" % (self._title, self.view.seconds_left)
        return self._title

    def draw(self, c: "Canvas") -> None:
        layout, view, game = self.layout, self.view, self.game
        strip = layout.strip
        if view.stage == OPEN:
            turn = game.turn()
            layout.draw(c, turn, self._lit)
            colour = layout.corners[turn].colour if turn >= 0 else MIST
            draw_news(c, strip, self.say, game.left(), self._prompt, colour, self._news)
        elif view.stage == JUDGING:
            top = 0 if is_large(self.app) else strip[1]
            if top:
                layout.draw(c)
            strip = (0, top, c.width, c.height - top)
            if c.area(strip, (view.since, self.meaning_rows, len(self.lines))) and self.lines:
                for text, rect, colour, fonts in self.lines:
                    c.write(text, rect, colour, fonts, LEFT)
                draw_answers(c, self.answers_rect, self.answers)
        else:
            layout.draw(c)
            title = self._claim_title()
            if c.area(strip, (view.text, title), layout.corners[view.seat].colour):
                invitation = self.say("type_word") if self._keys[view.seat] else ""
                draw_entry(c, strip, title, view.text, invitation)
