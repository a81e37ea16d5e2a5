"""Stepping through a finished game, with the best play that nobody made at each point."""

from pickpocket.snaffle.play_picker import ADVISER, PlayPicker
from pickpocket.snaffle.screens.layout import Layout
from pickpocket.snaffle.screens.plan import arrange
from pickpocket.snaffle.screens.strip import draw_news, news_width
from pickpocket.ui.colours import MIST
from pickpocket.ui.font import font
from pickpocket.ui.screen import Screen, is_large

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.history import History
    from pickpocket.snaffle.rules import Claim
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.hardware import Action
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_MOST_PLAYS = 3000
# What the strip gains in height, and the lines that it then has under the step.
_LAYOUTS, _LARGE = ((0, 3), (8, 3)), (48, 8)


class Review(Screen):
    """It opens at `step`, where it tells of the `claim` if one is given."""

    hints = ("LEFTRIGHT step", "UPDOWN ends", "BREAK back")
    meaning: str
    _lead: str  # what it follows, in the strip

    def __init__(
        self, lobby: "Lobby", history: "History", step: int, claim: "Claim | None", back: "Action"
    ) -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._history = history
        self._back = back
        self._chosen = step, claim
        self._picker = PlayPicker(lobby.lexicon, lobby.finder)
        self.game = history.game
        self.layout = Layout(self.app, self.game, [""] * len(self.game.players))
        self._measure()
        self._go(step)

    def _measure(self) -> None:
        more, self._rows = _LARGE if is_large(self.app) else _LAYOUTS[self.app.canvas.layout]
        self.layout.measure(more)

    def lay_out(self) -> None:
        """Again, since the canvas has changed."""
        self._measure()
        arrange(self.layout)
        self._fit()

    def _fit(self) -> None:
        text = self._lead + ": " + self.meaning if self.meaning else ""
        text = font("plain6").clip(text, news_width(self.app.canvas), self._rows)
        self._news = text if len(text) > len(self._lead) else self.missed

    def _go(self, step: int) -> None:
        history = self._history
        step = max(min(1, history.steps), min(step, history.steps))
        history.go(step)
        arrange(self.layout)
        move, told, self._made = step and history.move(step), "", ""
        if move and move[0] == "draw":
            told = self.say("drew", move[1])
        elif move:
            word = move[1].rpartition("=")[2]
            self._made = word if move[-1] == "Y" else ""
            told = "%s %s %s" % (move[0], self.game.shown(word)[:16], "✓" if self._made else "✗")
        self.place, self.missed = "%d/%d  %s" % (step, history.steps, told), ""
        self.meaning = self._lead = self._news = ""
        claim = self._chosen[1] if step == self._chosen[0] else None
        self._picker.start(self.game, {ADVISER: None}, history, 0, 0 if claim else _MOST_PLAYS)
        if claim:
            self._picker.best[ADVISER] = claim

    def work(self) -> bool:
        if not self.missed and not self._picker.step(self.app.slice_us):
            self.screens.soon(self._tell_missed)
        return not self.missed

    def _tell_missed(self) -> None:
        """With the meaning of the word that was missed, or else of the one just played."""
        claim = self._picker.best.get(ADVISER)
        if claim:
            kind = "missed_steal" if claim.taken and claim.seat == ADVISER else "missed_word"
            self.missed = self._lead = self.say(kind, claim.written())
            word = claim.word
        else:
            self.missed = self.say("missed_none")
            word = self._lead = self._made
        if word and self._lobby.lexicon.has_meanings():
            self.meaning = self._lobby.meaning(word)
        self._fit()
        self.app.renderer.redraw()

    def key(self, key: "Key") -> None:
        last = self._history.steps
        steps = {"LEFT": -1, "RIGHT": 1, "ENTER": 1, "UP": -last, "DOWN": last}
        if key.nav in steps:
            self.screens.soon(self._go, self._history.step + steps[key.nav])
        elif key.nav == "BREAK":
            self._back()

    def draw(self, c: "Canvas") -> None:
        self.layout.draw(c)
        strip = self.layout.strip
        draw_news(c, strip, self.say, self.game.left(), self.place, MIST, self._news, True)
