"""Stepping through a finished game, with the best play that nobody made at each point."""

from pickpocket.snaffle.record import Reader
from pickpocket.snaffle.scout import ADVISER, Scout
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


def open_stage(lobby: "Lobby", game: "Game") -> None:
    lobby.app.push(Review(lobby, game))


class Review(Screen):
    """It opens on the last position. A step is a line of the record."""

    hints = ("LEFTRIGHT step", "UPDOWN ends", "BREAK back")

    def __init__(self, lobby: "Lobby", whole: "Game") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._whole = whole
        self._scout = Scout(lobby.lexicon, lobby.finder)
        self._opening = whole.record()[0].count("\n")
        self._steps = -self._opening - whole.ended
        self._claimed: set[str] = set()
        for line in whole.lines():
            self._steps += 1
            if line[-2:] in (" Y", " N"):
                self._claimed.add(line.split()[1].rpartition("=")[2])
        self._reader = Reader(lobby.lexicon)
        self._fed = 0  # how many lines the reader has had
        self._go(self._steps)

    def _position(self) -> "Game":
        """It also finds `_move`, the line that led there."""
        wanted, last = self._opening + self._step, self._step == self._steps
        if self._fed > wanted:
            self._reader, self._fed = Reader(self._lobby.lexicon), 0
        for number, line in enumerate(self._whole.lines(), 1):
            if number > self._fed and not last:
                self._reader.feed(line)
                self._fed = number
            if number == wanted:
                self._move = line
                break
        return self._whole if last else self._reader.game

    def _go(self, step: int) -> None:
        self._step = max(min(1, self._steps), min(step, self._steps))
        self.game = self._position()
        self.game.rules = self._whole.rules
        for player, later in zip(self.game.players, self._whole.players):
            player.colour = later.colour
        self._layout = Layout(self.app, self.game, [""] * len(self.game.players))
        # A word that somebody claimed, sooner or later, was not missed.
        self._scout.start(self.game, {ADVISER: None}, self._claimed, 0, _MOST_PLAYS)
        self._missed = ""

    def work(self) -> bool:
        if not self._missed and not self._scout.step(self.app.slice_us):
            claim = self._scout.best.get(ADVISER)
            kind = (
                "missed_steal" if claim and claim.taken and claim.seat == ADVISER else "missed_word"
            )
            self._missed = self.say(kind, claim.written()) if claim else self.say("missed_none")
            self._explain(claim.word if claim else "")
            self.app.redraw()
        return not self._missed

    def _explain(self, missed: str) -> None:
        """Add the meaning of the word that was missed, or else of the one just played."""
        played = self._move.split()[1].rpartition("=")[2] if self._move[-2:] == " Y" else ""
        lexicon = self._lobby.lexicon
        text = lexicon.has_meanings() and self.app.meaning(lexicon, missed or played)
        if text:
            c = self.app.canvas
            text = "%s: %s" % (self._missed if missed else played, text)
            text = font("plain6").clip(text, news_width(c), 2)
            self._missed = max(self._missed, text, key=len)

    def key(self, key: "Key") -> None:
        steps = {"LEFT": -1, "RIGHT": 1, "ENTER": 1, "UP": -self._steps, "DOWN": self._steps}
        if key.nav in steps:
            self._go(self._step + steps[key.nav])
        elif key.nav == "BREAK":
            self.app.pop()

    def draw(self, c: "Canvas") -> None:
        self._layout.draw(c)
        fields = self._move.split()
        move = ""
        if fields[0] == "draw":
            move = self.say("drew", fields[1])
        elif self._step:
            word = fields[1].rpartition("=")[2][:20]
            move = "%s %s %s" % (fields[0], word, "✓" if fields[-1] == "Y" else "✗")
        place = "%d/%d  %s" % (self._step, self._steps, move)
        draw_news(c, self._layout.strip, self.say, self.game.left(), place, MIST, self._missed)
