"""The table: passes keys to the match, and shows, sounds and saves what comes of them."""

from pickpocket.snaffle.match import (
    ASKED_IF_VALID,
    ASKED_WHICH,
    DREW,
    FAILED,
    HINTED,
    OPEN,
    PICKED,
    TOOK,
    Match,
)
from pickpocket.snaffle.race import NOBODY
from pickpocket.snaffle.screens.chooser import Chooser
from pickpocket.snaffle.screens.layout import Layout
from pickpocket.snaffle.screens.paused import Paused
from pickpocket.snaffle.screens.stored import Stored
from pickpocket.snaffle.screens.verdict import Verdict
from pickpocket.system.ticks import elapsed
from pickpocket.ui.colours import CREAM, SEATS
from pickpocket.ui.dialogs import Confirm
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.match import News
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_FLASH_MS = 400
_PITCHES = (523, 659, 784, 1047)  # by seat
_TABLE_HINTS = (
    "A-Z draw", "STORED stored", "END end", "HELP help", "UNDO undo", "PAUSE pause", "HINT hint",
)  # fmt: skip
_CLAIM_HINTS = ("ENTER claim", "DELETE delete", "+ plus", "= equals")


class Table(Screen):
    def __init__(self, lobby: "Lobby", game: "Game", news: str) -> None:
        app = lobby.app
        super().__init__(app)
        self.lobby = lobby
        self.game = game
        self.match = Match(game, lobby.lexicon, lobby.house_rules(), app.random, app.clock.now())
        self._keys = [
            "" if p.level else key for p, key in zip(game.players, lobby.settings["pick"])
        ]
        app.keys.seats = self._keys
        self.layout = Layout(app, self._keys)
        self.layout.lay_out(game, CREAM)
        self._lit = True  # whether the flashing initials are
        self._title = ""  # over a claim
        self._title_rival = NOBODY
        self._open_table(self.say(news))

    def name(self, seat: int) -> str:
        return self.game.players[seat].initials

    def _open_table(self, news: str) -> None:
        game = self.game
        self._news = news
        self.hints = _TABLE_HINTS if game.left() else _TABLE_HINTS[1:]
        self.keeps_awake = bool(game.left() and self.match.rules.auto)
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
        if not key.down:
            return False
        if seat == NOBODY or key.shifted:
            taken = not match.close_race(key.at, self.app.clock.now())
            self.follow()
            return taken
        watched = self.app.screens[-1] is self
        if match.stage == OPEN:
            self.app.pop_to(self)
        match.pick(seat, key.at, key.code if key.is_letter() else "", watched)
        return True

    def key(self, key: "Key") -> None:
        app, match = self.app, self.match
        if match.stage != OPEN:
            if key.code == "ENTER":
                match.submit(app.clock.now())
                self.follow()
            else:
                match.type(key.code)
        elif key.is_letter():
            if key.base not in self._keys:
                match.ask_for_tile()
        elif key.code == "STORED":
            app.push(Stored(app, self.game, self.layout))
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

    def ask_to_end(self) -> None:
        self.app.push(Confirm(self.app, self.say("snaffle"), self.say("end_game"), self._end))

    def _end(self) -> None:
        self.match.end(self.app.clock.now())
        self.follow()

    def tick(self, now: int) -> bool:
        match = self.match
        changed = match.advance(now, self.app.keys.waiting())
        if match.news:
            self.follow()
        lit = match.stage == OPEN and elapsed(match.since, now) // _FLASH_MS % 2 == 0
        if lit == self._lit:
            return changed
        self._lit = lit
        return True

    def work(self) -> bool:
        busy = self.match.think(self.app.slice_us)
        self.follow()
        return busy

    def follow(self) -> None:
        """Catch up with the match's news."""
        while self.match.news:
            news = self.match.news.pop(0)
            self.app.redraw()
            if news.kind == PICKED:
                self.hints = _CLAIM_HINTS if self._keys[news.seat] else ()
                self._title = ""
                self.app.beep(_PITCHES[news.seat], 120)
            elif news.kind == HINTED:
                self._news = self._hint(news.claim)
            else:
                self.app.pop_to(self)
                if news.kind == ASKED_WHICH:
                    self.app.push(Chooser(self))
                elif news.kind == ASKED_IF_VALID:
                    self.app.push(Verdict(self))
                else:
                    self._moved(news)

    def _hint(self, claim: "Claim | None") -> str:
        if not claim:
            return self.say("nothing_yet" if self.game.left() else "nothing_more")
        name = "hint_steal" if claim.old else "hint_word"
        return self.say(name, claim.old or claim.word[0], len(claim.word))

    def _moved(self, news: "News") -> None:
        """A move is saved before it is shown."""
        app, claim, name = self.app, news.claim, self.name(news.seat)
        self.lobby.saved.save(self.game)
        if news.kind == DREW:
            app.beep(1760, 15)
            self.layout.lay_out_pool(self.game.pool, SEATS[news.seat])
            self._open_table(self.say("how_to_claim"))
        elif news.kind == FAILED:
            app.beep(196, 120, 147, 200)
            self.layout.lay_out(self.game, self.layout.newest)
            self._open_table(self.say("penalty", name, self.say(news.reason, news.detail)))
        elif news.kind == TOOK and claim:
            app.beep(_PITCHES[news.seat], 70, _PITCHES[news.seat] * 3 // 2, 120)
            self.layout.lay_out(self.game, CREAM)
            verb = "stole" if claim.is_theft() else "made"
            self._open_table(self.say(verb, name, claim.word, self.name(claim.owner)))
        if self.game.is_over():
            self.lobby.play(self.game, "")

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
        layout = self.layout
        if self.match.stage == OPEN:
            layout.draw_table(c, self.game.turn() if self._lit else NOBODY)
            layout.draw_news(c, self.game, self._prompt, self._news)
        else:
            entry = self.match.entry
            layout.draw_table(c, NOBODY)
            layout.draw_entry(c, entry, self._claim_title(), bool(self._keys[entry.seat]))
