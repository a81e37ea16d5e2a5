"""The end of a game."""

from pickpocket.snaffle.screens.review import Review
from pickpocket.snaffle.screens.standings import StandingsTable
from pickpocket.snaffle.standings import Standings
from pickpocket.ui.colours import NIGHT, SEATS, WHITE
from pickpocket.ui.screen import Screen, heading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas


def open_stage(lobby: "Lobby", game: "Game") -> None:
    lobby.app.push(Winner(lobby, game))


class Winner(Screen):
    """The result is filed when this screen is left, so that the last move can still be undone."""

    hints: "Sequence[str]" = ("Y rematch", "N menu", "R review", "T standings", "UNDO undo")

    def __init__(self, lobby: "Lobby", game: "Game") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._game = game
        self._filed = False
        self.app.beep(523, 110, 659, 110, 784, 110, 1047, 300)

    def _file(self) -> None:
        if not self._filed and self.app.storage.together(self._record):
            self._filed, self.hints = True, self.hints[:-1]

    def _record(self) -> None:
        if self._game.drawn:
            Standings(self.app.storage, self.app.clock.calendar()).add(self._game)
        self._lobby.saved.finish(self._game)

    def key(self, key: "Key") -> None:
        app, lobby = self.app, self._lobby
        answer = app.answer(key)
        if answer is not None or key.code == "BREAK":
            self._file()
            if answer:
                lobby.set_up(self._game.players)
            else:
                app.leave_game()
        elif key.code == "T":
            self._file()
            app.push(StandingsTable(app))
        elif key.code == "R":
            app.push(Review(lobby, self._game))
        elif key.code == "UNDO" and not self._filed:
            lobby.undo(self._game)

    def draw(self, c: "Canvas") -> None:
        players, winners = self._game.players, self._game.winners()
        names = " & ".join(player.initials for player in winners)
        _, y, width, height = rect = heading(c, self.say("tie" if winners[1:] else "won", names))
        if not c.area(rect, None):
            return
        line = 17 if c.compact else 30
        c.write(self.say("another"), (4, y + height - line, width - 8, line), WHITE, c.heading)
        # A podium: each player's column is as tall as their score.
        span = min((width - 8) // len(players), 100)
        floor = y + height - line - 1
        tallest = floor - y - 2 * line - 6
        best = max(1, winners[0].score())
        x = (width - span * len(players)) // 2
        for seat, player in enumerate(players):
            top = floor - line - tallest * max(0, player.score()) // best
            c.box(x + 4, top, span - 8, floor - top, SEATS[seat])
            c.write(str(player.score()), (x + 4, top, span - 8, line), NIGHT, c.heading)
            stars = "★" if player in winners else ""
            label = (x, top - line, span, line)
            c.write(stars + player.initials + stars, label, SEATS[seat], c.heading)
            x += span
