"""Adds a finished round to the scores, the streak and its players' records."""

from pickpocket.lattice.rules import LONGEST_NAME
from pickpocket.lattice.saving import GAME
from pickpocket.lattice.scores import Score, file_best, file_today
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round, Words
    from pickpocket.lattice.streak import Streak
    from pickpocket.system.storage import Storage


def file_round(
    storage: "Storage", game: "Round", found: "Words", streak: "Streak", rank: int
) -> None:
    """Call it through `storage.together`."""
    if game.party:
        roster, scores = Roster(storage), game.scores()
        for name, points in zip(game.names, scores):
            roster.count_game(name, LONGEST_NAME, points == max(scores) > 0)
        roster.save()
    else:
        table = game.category() + "@" + game.dictionary
        hidden = game.hidden or 0
        score = Score(game.name, found.count, hidden, found.points, game.date, game.helped)
        if found.count and game.complete and not game.helped:
            game.honour = file_best(storage, table, score)
        file_today(storage, table, score)
    if game.daily:
        streak.add(game.daily, rank, found.count)
    storage.delete(GAME + game.dictionary)
