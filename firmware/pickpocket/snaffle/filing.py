"""Adds a finished game to the standings and to its players' records."""

from pickpocket.snaffle.rules import INITIALS
from pickpocket.snaffle.skill import ADAPTIVE, next_rating
from pickpocket.snaffle.standings import Standings
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.saving import SavedGame
    from pickpocket.system.hardware import Calendar
    from pickpocket.system.storage import Storage

_WHOLE = 99  # letters of a name


def file_game(storage: "Storage", saved: "SavedGame", game: "Game", now: "Calendar | None") -> None:
    """Call it through `storage.together`. Only a game that was mostly played out moves a rating."""
    if game.drawn:
        Standings(storage, now).add(game)
        roster = Roster(storage)
        rivals = [player.score() for player in game.players if player.level == ADAPTIVE]
        for player in game.players:
            if not player.level:
                name, letters = (
                    (player.known_as, _WHOLE) if player.known_as else (player.initials, INITIALS)
                )
                profile = roster.count_game(name, letters, player in game.winners())
                if profile and rivals and game.drawn > game.left():
                    profile.rating = next_rating(profile.rating, player.score() - max(rivals))
        roster.save()
    storage.save_text("snaffle-last", game.record)
    saved.discard()
