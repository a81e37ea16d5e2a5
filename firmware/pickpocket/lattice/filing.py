"""Adds a finished round to the day's scores, the streak and its players' records."""

from pickpocket.lattice.days import file_today
from pickpocket.lattice.rules import LONGEST_NAME
from pickpocket.lattice.saving import GAME
from pickpocket.lattice.scores import Score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.streak import Streak
    from pickpocket.system.hardware import Calendar
    from pickpocket.system.storage import Storage


def file_round(
    storage: "Storage", game: "Round", names: "list[str]", scores: "list[int]", streak: "Streak",
    calendar: "Calendar | None",
) -> None:  # fmt: skip
    """`names` and `scores` are by seat. Call it through `storage.together`."""
    rows = [
        Score(name, words.count, game.hidden or 0, points, game.date, game.helped)
        for name, words, points in zip(names, game.lists, scores)
    ]
    file_today(storage, game.table(), *rows)
    if game.party:
        from pickpocket.lattice.parties import Parties
        from pickpocket.system.roster import Roster

        roster, parties = Roster(storage), Parties(storage, calendar)
        for name, points in zip(game.names, scores):
            roster.count_game(name, LONGEST_NAME, points == max(scores) > 0)
        roster.save()
        parties.add(game, scores)
        parties.save()
    if game.daily and not game.practice:
        streak.save()
    storage.delete(GAME + game.dictionary + game.aside)
