"""The table: drawing letters, the race, and typing a claim."""

from pickpocket.snaffle.company import Company
from pickpocket.snaffle.entry import Entry
from pickpocket.snaffle.layout import Layout
from pickpocket.snaffle.race import Race
from pickpocket.snaffle.rules import Misfit
from pickpocket.system.ticks import after, elapsed
from pickpocket.ui.colours import CREAM, SEATS
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.snaffle.start import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_FLASH_MS = 400
_SCANNED_MS = 60  # by when any keyboard has reported a press: a computer's waits as long
_COMPUTER_KEY_MS = 160
_PITCHES = (523, 659, 784, 1047)
_TABLE_HINTS = (
    "A-Z draw", "STORED stored", "END end", "HELP help", "UNDO undo", "PAUSE pause", "HINT hint",
)  # fmt: skip
_CLAIM_HINTS = ("ENTER claim", "DELETE delete", "+ plus", "= equals")


class Table(Screen):
    def __init__(self, lobby: "Lobby", game: "Game", news: str) -> None:
        super().__init__(lobby.app)
        self.lobby = lobby
        self.game = game
        settings, random, players = lobby.settings, self.app.random, game.players
        self.layout = Layout(self.app, len(players))
        game.fits, game.rearrange = self.layout.fits, settings["rearrange"]
        keys = ["" if p.level else key for p, key in zip(players, settings["pick"])]
        self.app.keys.seats = keys
        self.race = Race(keys, random.below(len(keys)))
        self.company = Company(
            game, lobby.lexicon, random, settings["auto"] * 1000, settings["hints"]
        )
        self.entry: Entry | None = None
        self._phase = 0
        self._newest = CREAM
        self._draws = 0  # asked for, and waiting until no key is on its way down
        self._moved(self.say(news))

    def name(self, seat: int) -> str:
        return self.game.players[seat].initials

    def _moved(self, news: str) -> None:
        """Save the move before it is shown, and open the table for the next race."""
        self.lobby.saved.save(self.game)
        self.news = news
        self.entry = None
        self.race.reset()
        self.hints = _TABLE_HINTS[not self.game.left() :]
        self.keeps_awake = bool(self.game.left() and self.lobby.settings["auto"])
        self.uncovered()
        if self.game.is_over():
            self.app.switch(self.lobby, self.lobby.play, self.game, "")

    def uncovered(self) -> None:
        self.app.listener = self._listen
        self._since = self.app.clock.now()
        if not self.entry:
            self.company.table_changed(self._since)

    def pause(self) -> None:
        from pickpocket.snaffle.paused import Paused

        self.app.listener = None
        self.race.forget_keys()
        self.app.push(Paused(self))

    def rest(self) -> None:
        if not self.entry and self.app.listener:
            self.app.pop_to(self)
            self.pause()

    def _listen(self, key: "Key") -> bool:
        """Takes the PICK keys, whichever screen lies over the table."""
        race = self.race
        seat = race.watch(key)
        in_front = self.app.screens[-1] is self
        if seat < 0:
            if key.down and race.leaders and not self.entry:
                if key.at == race.at:
                    return True  # more of the same scan's PICK presses may follow
                self._open_claim()
            return False
        if not self.entry:
            if in_front and not race.leaders:
                self._computers_press(key.at)
            self.app.pop_to(self)
            race.press(seat, key.at)
        elif in_front:
            if race.settling or not key.is_letter():
                race.press(seat, key.at)
                self.entry.doubt(key)
            else:
                self.key(key)
        return True

    def _computers_press(self, until: int) -> None:
        for seat, at in self.company.presses(until):
            self.race.press(seat, at)

    def _open_claim(self) -> None:
        self.entry = Entry(self.race.decide())
        self.hints = _CLAIM_HINTS if self.race.keys[self.entry.seat] else ()
        self._since, self._draws = self.app.clock.now(), 0
        self.app.beep(_PITCHES[self.entry.seat], 120)

    def tick(self, now: int) -> bool:
        entry, waited = self.entry, elapsed(self._since, now)
        phase = waited // _FLASH_MS
        if entry and not self.race.keys[entry.seat]:
            claim = self.company.scout.best[entry.seat]
            phase = max(0, waited - 600) // _COMPUTER_KEY_MS
            entry.text = claim.word[:phase]
            if phase > len(claim.word) + 2:
                self.judge(claim)
        elif entry:
            phase = self._seconds_left(waited)
            if phase == 0:
                self._forfeit(entry, self.say("too_slow"))
                return True
        elif not self.app.keys.waiting() or self.race.leaders:
            if not self.race.leaders:
                self._computers_press(after(now, -_SCANNED_MS))
            if self.race.leaders:
                self._open_claim()
                return True
            if self.company.draws(now) or self._draws:
                self._draw_letter()
                return True
        phase, self._phase = self._phase, phase
        return phase != self._phase

    def _seconds_left(self, waited: int) -> int:
        limit: int = self.lobby.settings["limit"]
        return max(0, limit - waited // 1000) if limit else -1

    def work(self) -> bool:
        if self.entry or not self.company.searching:
            return False
        told = self.company.work(self.app.slice_us)
        if told:
            self.news = self.say(*told)
            self.app.redraw()
        return True

    def key(self, key: "Key") -> None:
        app = self.app
        if self.entry:
            if not self.race.keys[self.entry.seat]:
                return
            if key.code == "ENTER":
                self._submit(self.entry)
            else:
                self.entry.type(key)
        elif key.is_letter():
            self._draws += key.base not in self.race.keys and self._draws < self.game.left()
        elif key.code == "STORED":
            from pickpocket.snaffle.stored import Stored

            app.push(Stored(app, self.game))
        elif key.code == "END":
            self.ask_to_end()
        elif key.code in ("PAUSE", "BREAK"):
            self.pause()
        elif key.code == "UNDO" and self.game.has_moves():
            app.switch(self.lobby, self.lobby.undo, self.game)
        elif key.code == "HINT":
            self.company.advise()
        elif key.code == "HELP":
            app.show_help("snaffle")

    def _draw_letter(self) -> None:
        self._draws = max(0, self._draws - 1)
        self._newest = SEATS[self.game.turn()]
        self.game.draw()
        self.app.beep(1760, 15)
        self._moved(self.say("how_to_claim"))

    def ask_to_end(self) -> None:
        from pickpocket.ui.dialogs import Confirm

        self.app.push(Confirm(self.app, self.say("snaffle"), self.say("end_game"), self._end))

    def _end(self) -> None:
        self.game.end()
        self._moved("")

    def _submit(self, entry: Entry) -> None:
        try:
            claims = entry.claims(self.game, self.lobby.lexicon, self.lobby.settings["quick"])
        except Misfit as misfit:
            self._forfeit(entry, self.say(misfit.reason, misfit.detail))
        else:
            if len(claims) == 1:
                self.judge(claims[0])
                return
            from pickpocket.snaffle.chooser import Chooser

            self.app.push(Chooser(self, claims))

    def judge(self, claim: "Claim") -> None:
        self.app.pop_to(self)
        from pickpocket.snaffle.verdict import Verdict

        self.app.push(Verdict(self, claim))

    def _forfeit(self, entry: Entry, reason: str) -> None:
        self.game.forfeit(entry.seat, entry.text)
        self._penalty(entry.seat, reason)

    def _penalty(self, seat: int, reason: str) -> None:
        self.app.beep(196, 120, 147, 200)
        self._moved(self.say("penalty", self.name(seat), reason))

    def settle(self, claim: "Claim", valid: bool) -> None:
        self.app.pop_to(self)
        self.game.settle(claim, valid)
        if not valid:
            self.company.refused = self.company.refused[-15:] + [claim.word]
            self._penalty(claim.seat, self.say("refused"))
            return
        self._newest = CREAM
        pitch = _PITCHES[claim.seat]
        self.app.beep(pitch, 70, pitch * 3 // 2, 120)
        news = "stole" if claim.is_theft() else "made"
        self._moved(self.say(news, self.name(claim.seat), claim.word, self.name(claim.owner)))

    def draw(self, c: "Canvas") -> None:
        game, race, entry, say = self.game, self.race, self.entry, self.say
        turn = game.turn()
        lit = turn if not entry and self._phase % 2 == 0 else -1
        self.layout.draw_table(c, game, race.keys, lit, self._newest)
        if entry:
            won = "picked" if race.rival < 0 else "won_by" if race.margin else "dead_heat"
            title = say(won, self.name(entry.seat), self.name(race.rival), race.margin)
            typing = race.keys[entry.seat]
            if typing and self.lobby.settings["limit"]:
                title += "  (%d)" % self._phase
            self.layout.draw_entry(c, entry, title, say("type_word") if typing else "")
        else:
            drawing = "turn" if race.keys[turn] and not self.keeps_awake else "turn_auto"
            prompt = say(drawing, self.name(turn)) if turn >= 0 else say("store_empty")
            self.layout.draw_news(c, game, prompt, self.news)
