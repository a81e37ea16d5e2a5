"""Adds a finished game to the scores, the streak and its players' records."""

from pickpocket.lattice.rules import LONGEST_NAME
from pickpocket.lattice.scores import Score, file_best, file_today
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.result import Result


def open_stage(result: "Result") -> None:
    """All of it is saved, or else none."""
    if not result.app.storage.together(_file, result):
        result.news = ""
    if result.cheer and result.found.count:
        result.celebrate()


def _file(result: "Result") -> None:
    game, lobby, found, storage = result.game, result.lobby, result.found, result.app.storage
    game.hidden, game.complete = result.total(), lobby.solver.complete
    game.date, game.cut = result.app.clock.date(), lobby.lexicon.complete_to
    if game.party:
        roster = Roster(storage)
        for name, points in zip(game.names, result.scores):
            profile = roster.find(name, LONGEST_NAME)
            if profile:
                profile.games += 1
                profile.wins += points == max(result.scores) > 0
        roster.save()
    else:
        score = Score(game.name, found.count, game.hidden, found.points, game.date, game.helped)
        if found.count and game.complete and not game.helped:
            news = file_best(storage, lobby.table(), score)
            result.news = news and result.say(news)
            result.cheer |= news == "record"
        file_today(storage, lobby.table(), score)
    if game.daily and result.rank:
        streak = lobby.streak
        streak.add(game.daily, result.rank.number, found.count)
        days = streak.days(game.daily)
        result.daily_line = lobby.daily_line(game.daily, streak.rank, streak.words, days)
    storage.delete(lobby.save_name)
