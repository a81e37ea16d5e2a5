"""The table: drawing letters, the race, and typing a claim."""

from pickpocket.snaffle.entry import Entry
from pickpocket.snaffle.layout import Layout, inset
from pickpocket.snaffle.race import Race
from pickpocket.snaffle.rules import Misfit
from pickpocket.ticks import elapsed
from pickpocket.ui.canvas import CAPITALS, LEFT
from pickpocket.ui.colours import CREAM, MIST, NIGHT, PANEL, SEATS, WHITE
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.keys import Key
    from pickpocket.snaffle.rules import Claim, Game
    from pickpocket.snaffle.start import Lobby
    from pickpocket.ui.canvas import Canvas

_FLASH_MS = 400
_PITCHES = (523, 659, 784, 1047)
_TABLE_HINTS = ("A-Z draw", "STORED stored", "END end", "HELP help")
_CLAIM_HINTS = ("ENTER claim", "DELETE delete", "+ plus", "= equals")


class Table(Screen):
    def __init__(self, lobby: "Lobby", game: "Game") -> None:
        super().__init__(lobby.app)
        self.lobby = lobby
        self.game = game
        self.layout = Layout(self.app, len(game.players))
        game.fits = self.layout.fits
        seats = len(game.players)
        self.race = Race(lobby.settings["pick"][:seats], self.app.random.below(seats))
        self.entry: Entry | None = None
        self._since = self.app.clock.now()
        self._lit = True
        self._newest = CREAM
        self._resume(self.say("how_to_claim"))
        self.app.listener = self._listen

    def name(self, seat: int) -> str:
        return self.game.players[seat].initials

    def _resume(self, news: str) -> None:
        """Open the table for the next race."""
        self.news = news
        self.entry = None
        self.race.reset()
        self.hints = _TABLE_HINTS[not self.game.left() :]
        if self.game.is_over():
            self.app.listener = None
            self.lobby.finish(self.game)

    def _listen(self, key: "Key") -> bool:
        """Takes the PICK keys, whichever screen lies over the table."""
        race = self.race
        seat = race.watch(key)
        if seat < 0:
            if key.down and race.leaders and not self.entry:
                if key.at == race.at:
                    return True  # more of the same scan's PICK presses may follow
                self._open_claim()
            return False
        if not self.entry:
            self.app.pop_to(self)
            race.press(seat, key.at)
        elif self.app.screens[-1] is self:
            if race.settling or not key.is_letter():
                race.press(seat, key.at)
                self.entry.doubt(key)
            else:
                self.entry.type(key)
        return True

    def _open_claim(self) -> None:
        self.entry = Entry(self.race.decide())
        self.hints = _CLAIM_HINTS
        self.app.beep(_PITCHES[self.entry.seat], 120)

    def tick(self, now: int) -> bool:
        if self.race.leaders and not self.entry:
            self._open_claim()
            return True
        lit, self._lit = self._lit, elapsed(self._since, now) // _FLASH_MS % 2 == 0
        return lit != self._lit

    def key(self, key: "Key") -> None:
        app = self.app
        if self.entry:
            if key.code == "ENTER":
                self._submit(self.entry)
            else:
                self.entry.type(key)
        elif key.is_letter():
            if key.base not in self.race.keys and self.game.left():
                self._draw_letter()
        elif key.code == "STORED":
            from pickpocket.snaffle.stored import Stored

            app.push(Stored(app, self.game))
        elif key.code in ("END", "BREAK"):
            from pickpocket.ui.dialogs import Confirm

            app.push(Confirm(app, self.say("snaffle"), self.say("end_game"), self._end))
        elif key.code == "HELP":
            app.show_help("snaffle")

    def _draw_letter(self) -> None:
        self._newest = SEATS[self.game.turn()]
        self.game.draw()
        self._since = self.app.clock.now()
        self.app.beep(1760, 15)
        self._resume(self.say("how_to_claim"))

    def _end(self) -> None:
        self.game.end()
        self._resume("")

    def _submit(self, entry: Entry) -> None:
        try:
            claims = entry.claims(self.game, self.lobby.lexicon, self.lobby.settings["quick"])
        except Misfit as misfit:
            self.game.forfeit(entry.seat, entry.text)
            self._penalty(entry.seat, self.say(misfit.reason, misfit.detail))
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

    def _penalty(self, seat: int, reason: str) -> None:
        self.app.beep(196, 120, 147, 200)
        self._resume(self.say("penalty", self.name(seat), reason))

    def settle(self, claim: "Claim", valid: bool) -> None:
        self.app.pop_to(self)
        self.game.settle(claim, valid)
        if not valid:
            self._penalty(claim.seat, self.say("refused"))
            return
        self._newest = CREAM
        pitch = _PITCHES[claim.seat]
        self.app.beep(pitch, 70, pitch * 3 // 2, 120)
        news = "stole" if claim.is_theft() else "made"
        self._resume(self.say(news, self.name(claim.seat), claim.word, self.name(claim.owner)))

    def draw(self, c: "Canvas") -> None:
        game = self.game
        for seat, player in enumerate(game.players):
            lit = self._lit and not self.entry and seat == game.turn()
            self.layout.draw_corner(c, seat, player, self.race.keys[seat], lit)
        self.layout.draw_pool(c, game.pool, self._newest)
        if self.entry:
            self._draw_entry(c, self.entry)
        else:
            self._draw_news(c)

    def _draw_news(self, c: "Canvas") -> None:
        game, strip = self.game, self.layout.strip
        if not c.area(strip, (self.news, game.left())):
            return
        _, y, width, height = strip
        bag, line = (30, 10) if c.compact else (44, 15)
        c.box(width - bag, y, bag, height - 1, PANEL)
        c.write(str(game.left()), (width - bag, y, bag, height - line), WHITE, self.layout.figures)
        c.write(self.say("left"), (width - bag, y + height - line - 2, bag, line), MIST, c.small)
        if len(self.news) < 46:
            turn = game.turn()
            prompt = self.say("turn", self.name(turn)) if turn >= 0 else self.say("store_empty")
            colour = SEATS[turn] if turn >= 0 else MIST
            c.write(prompt, (3, y + 1, width - bag - 6, line + 1), colour, c.body, LEFT)
            strip = inset(strip, 0, line + 1, 0, 0)
        c.write(self.news, inset(strip, 3, 0, bag + 3, 1), WHITE, c.body, LEFT)

    def _draw_entry(self, c: "Canvas", entry: Entry) -> None:
        race, strip = self.race, self.layout.strip
        if not c.area(strip, (entry.seat, entry.text, race.rival), SEATS[entry.seat]):
            return
        if len(entry.text) < 32:
            line = 12 if c.compact else 16
            won = "picked" if race.rival < 0 else "won_by" if race.margin else "dead_heat"
            title = self.say(won, self.name(entry.seat), self.name(race.rival), race.margin)
            c.write(title, inset(strip, 3, 0, 3, strip[3] - line), NIGHT, c.body, LEFT)
            strip = inset(strip, 2, line, 2, 2)
        c.box(strip[0], strip[1], strip[2], strip[3], NIGHT)
        fonts = (CAPITALS[2], CAPITALS[4], CAPITALS[5], CAPITALS[6]) if entry.text else c.small
        text = entry.text or self.say("type_word")
        c.write(text, inset(strip, 3, 0, 1, 0), WHITE if entry.text else MIST, fonts, LEFT)
