"""Adds a finished game to the standings and to its players' records."""

from pickpocket.snaffle.seating import note_result
from pickpocket.snaffle.standings import Standings
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pickpocket.snaffle.screens.winner import Winner


def open_stage(winner: "Winner", then: "Callable[..., None]", values: "Sequence[object]") -> None:
    """All of it is saved, or else none. Either way, `then` is called with `values`."""
    if winner.app.storage.together(_file, winner):
        winner.filed, winner.hints = True, winner.hints[:-1]
    then(*values)


def _file(winner: "Winner") -> None:
    app, game = winner.app, winner.game
    if game.drawn:
        Standings(app.storage, app.clock.calendar()).add(game)
        note_result(game, Roster(app.storage))
    winner.lobby.saved.finish(game)
