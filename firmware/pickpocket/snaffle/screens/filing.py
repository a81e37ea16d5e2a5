"""Adds a finished game to the standings and to its players' records."""

from pickpocket.snaffle.seating import note_result
from pickpocket.snaffle.standings import Standings
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.screens.lobby import Lobby


def open_stage(lobby: "Lobby", game: "Game") -> bool:
    """All of it is saved, or else none. Returns which."""
    app = lobby.app

    def record() -> None:
        if game.drawn:
            Standings(app.storage, app.clock.calendar()).add(game)
            note_result(game, Roster(app.storage))
        lobby.saved.finish(game)

    return app.storage.together(record)
