"""Stepping through a finished game, with the best play that nobody made at each point."""

from pickpocket.snaffle.layout import Layout
from pickpocket.snaffle.record import Reader
from pickpocket.snaffle.scout import ADVISER, Scout
from pickpocket.ui.colours import CREAM
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.start import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_MOST_PLAYS = 3000


class Review(Screen):
    """It opens on the last position. A step is a line of the record."""

    hints = ("LEFTRIGHT step", "UPDOWN ends", "BREAK back")

    def __init__(self, lobby: "Lobby", whole: "Game") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._whole = whole
        self._layout = Layout(self.app, len(whole.players))
        self._opening = whole.record()[0].count("\n")
        self._steps = sum(line != "end" for line in whole.lines()) - self._opening
        self._go(self._steps)

    def __contains__(self, word: object) -> bool:
        """Whether somebody claimed it, sooner or later: then it was not missed."""
        return any("%s%s " % (sign, word) in part for part in self._whole.log for sign in " =")

    def _go(self, step: int) -> None:
        self._step = max(min(1, self._steps), min(step, self._steps))
        self.game = self._whole  # so that the last position is not kept beside the next
        self._scout = Scout(self._lobby.lexicon)
        reader = Reader(self._lobby.lexicon, lambda seats: self._layout.fits)
        for index, line in enumerate(self._whole.lines()):
            if index < self._opening + self._step:
                reader.feed(line)
                self._move = line
        self.game = reader.game
        self.game.rearrange = self._lobby.settings["rearrange"]
        self._scout.start(self.game, [ADVISER], self, 0, _MOST_PLAYS)
        self._missed = ""

    def work(self) -> bool:
        if not self._missed and not self._scout.step(self.app.slice_us):
            claim = self._scout.best.get(ADVISER)
            kind = (
                "missed_steal" if claim and claim.old and claim.seat == ADVISER else "missed_word"
            )
            self._missed = self.say(kind, claim.written()) if claim else self.say("missed_none")
            self.app.redraw()
        return not self._missed

    def key(self, key: "Key") -> None:
        steps = {"LEFT": -1, "RIGHT": 1, "ENTER": 1, "UP": -self._steps, "DOWN": self._steps}
        if key.nav in steps:
            self._go(self._step + steps[key.nav])
        elif key.nav == "BREAK":
            self.app.pop()

    def draw(self, c: "Canvas") -> None:
        self._layout.draw_table(c, self.game, [""] * 4, -1, CREAM)
        fields = self._move.split()
        move = ""
        if fields[0] == "draw":
            move = self.say("drew", fields[1])
        elif self._step:
            word = fields[1].rpartition("=")[2][:20]
            move = "%s %s %s" % (fields[0], word, "✓" if fields[-1] == "Y" else "✗")
        place = "%d/%d  %s" % (self._step, self._steps, move)
        self._layout.draw_news(c, self.game, place, self._missed)
