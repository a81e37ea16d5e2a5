"""Adds a finished game to the standings and to its players' records."""

from pickpocket.snaffle.seating import INITIALS
from pickpocket.snaffle.skill import ADAPTIVE, next_rating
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
    """Only a game that was mostly played out says how strong its players are."""
    app, game = winner.app, winner.game
    if game.drawn:
        Standings(app.storage, app.clock.calendar()).add(game)
        roster = Roster(app.storage)
        rivals = [player.score() for player in game.players if player.level == ADAPTIVE]
        for player in game.players:
            profile = not player.level and roster.find(player.initials, INITIALS)
            if profile:
                profile.games += 1
                profile.wins += player in game.winners()
                if rivals and game.drawn > game.left():
                    profile.rating = next_rating(profile.rating, player.score() - max(rivals))
        roster.save()
    winner.lobby.saved.finish(game)
