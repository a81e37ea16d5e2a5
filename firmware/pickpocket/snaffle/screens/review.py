"""Stepping through a finished game, with the best play that nobody made at each point."""

from pickpocket.lexicon.library import meaning_of
from pickpocket.snaffle.history import History
from pickpocket.snaffle.play_picker import ADVISER, PlayPicker
from pickpocket.snaffle.screens.layout import Layout
from pickpocket.snaffle.screens.strip import draw_news, news_width
from pickpocket.ui.colours import MIST
from pickpocket.ui.font import font
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_MOST_PLAYS = 3000


class Review(Screen):
    """It opens on the last position."""

    hints = ("LEFTRIGHT step", "UPDOWN ends", "BREAK back")

    def __init__(self, lobby: "Lobby", whole: "Game") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._history = History(whole, lobby.lexicon)
        self._picker = PlayPicker(lobby.lexicon, lobby.finder)
        self._go(self._history.steps)

    def _go(self, step: int) -> None:
        history = self._history
        self._step = max(min(1, history.steps), min(step, history.steps))
        self.game, self._move = history.position(self._step), history.move(self._step)
        self._layout = Layout(self.app, self.game, [""] * len(self.game.players))
        # A word that somebody claimed, sooner or later, was not missed.
        self._picker.start(self.game, {ADVISER: None}, history.claimed, 0, _MOST_PLAYS)
        self._missed = ""

    def work(self) -> bool:
        if not self._missed and not self._picker.step(self.app.slice_us):
            self.screens.soon(self._tell_missed)
        return not self._missed

    def _tell_missed(self) -> None:
        """With the meaning of the word that was missed, or else of the one just played."""
        claim, move, lexicon = self._picker.best.get(ADVISER), self._move, self._lobby.lexicon
        if claim:
            kind = "missed_steal" if claim.taken and claim.seat == ADVISER else "missed_word"
            self._missed = lead = self.say(kind, claim.written())
            word = claim.word
        else:
            self._missed = self.say("missed_none")
            word = lead = move.word if move and move.stood else ""
        meaning = word and lexicon.has_meanings() and meaning_of(lexicon, word)
        if meaning:
            text = font("plain6").clip(lead + ": " + meaning, news_width(self.app.canvas), 2)
            self._missed = max(self._missed, text, key=len)
        self.app.renderer.redraw()

    def key(self, key: "Key") -> None:
        last = self._history.steps
        steps = {"LEFT": -1, "RIGHT": 1, "ENTER": 1, "UP": -last, "DOWN": last}
        if key.nav in steps:
            self._go(self._step + steps[key.nav])
        elif key.nav == "BREAK":
            self.screens.pop()

    def draw(self, c: "Canvas") -> None:
        self._layout.draw(c)
        move, told = self._move, ""
        if move and move.drawn:
            told = self.say("drew", move.drawn)
        elif move:
            told = "%s %s %s" % (move.initials, move.word[:20] or "-", "✓" if move.stood else "✗")
        place = "%d/%d  %s" % (self._step, self._history.steps, told)
        draw_news(c, self._layout.strip, self.say, self.game.left(), place, MIST, self._missed)
