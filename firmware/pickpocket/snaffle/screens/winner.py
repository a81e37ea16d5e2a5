"""The end of a game."""

from pickpocket.snaffle.rules import MOST_LOGGED
from pickpocket.ui.colours import CLEAR, NIGHT, SEATS, WHITE
from pickpocket.ui.confetti import confetti
from pickpocket.ui.screen import Screen, heading
from pickpocket.ui.sounds import FANFARE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas, Rect

CHEERING = "cheering"
_HINTS = ("Y rematch", "N menu", "R review", "T standings")
_LINES = (30, 17)  # the height of a line of text, by layout


class Winner(Screen):
    """The result is filed when this screen is left or the board rests.

    Until then the last move can be undone.
    """

    def __init__(self, lobby: "Lobby", game: "Game") -> None:
        super().__init__(lobby.app)
        self.lobby = lobby
        self.game = game
        self.hints = _HINTS if game.filed else _HINTS + ("UNDO undo",)
        names = [player.initials for player in game.winners()]
        self.title = self.say("tie" if names[1:] else "won", " & ".join(names))
        if not game.filed:
            self.app.speaker.play(FANFARE)
            self.app.motion.start(CHEERING, 2400)

    def work(self) -> bool:
        if self.game.hour < 0 and not self.game.filed:
            self.screens.soon(self._note_end)
        return False

    def _note_end(self) -> None:
        """The board may be switched off here, and file the game on another day."""
        from pickpocket.snaffle.standings import hour_of

        self.game.hour = hour_of(self.app.clock.calendar())
        self.lobby.saved.save(self.game)

    def _file(self) -> None:
        self.lobby.file(self.game)
        if self.game.filed:
            self.hints = _HINTS

    def rest(self) -> None:
        self.screens.soon(self._file)

    def key(self, key: "Key") -> None:
        screens, lobby = self.screens, self.lobby
        answer = self.app.input.answer(key)
        if answer is not None or key.code in ("BREAK", "T"):
            screens.soon(self._file)
            if answer:
                lobby.set_up(self.game.players)
            elif key.code == "T":
                screens.soon(lobby.show_standings)
            else:
                screens.close_all()
        elif key.code == "R":
            screens.replace(lobby.show_review, self.game)
        elif key.code == "UNDO" and not self.game.filed:
            lobby.undo(self.game)

    def question(self) -> str:
        return self.say("record_full" if self.game.size > MOST_LOGGED else "another")

    def draw(self, c: "Canvas") -> None:
        rect = heading(c, self.title)
        confetti(c, rect, self.app.motion.part(CHEERING))
        if c.area(rect, None, CLEAR):
            self._draw_podium(c, rect)

    def _draw_podium(self, c: "Canvas", rect: "Rect") -> None:
        """Each player's column is as tall as their score."""
        players, winners = self.game.players, self.game.winners()
        _, y, width, height = rect
        line = _LINES[c.layout]
        c.write(self.question(), (4, y + height - line, width - 8, line), WHITE, c.heading)
        span = min((width - 8) // len(players), 100)
        floor = y + height - line - 1
        tallest = floor - y - 2 * line - 6
        best = max(1, winners[0].score())
        x = (width - span * len(players)) // 2
        for player in players:
            top = floor - line - tallest * max(0, player.score()) // best
            colour = SEATS[player.colour]
            c.box(x + 4, top, span - 8, floor - top, colour)
            c.write(str(player.score()), (x + 4, top, span - 8, line), NIGHT, c.heading)
            stars = "★" if player in winners else ""
            c.write(stars + player.initials + stars, (x, top - line, span, line), colour, c.heading)
            x += span
