"""Each day's scores, in the form of docs/storage.md."""

from pickpocket.lattice import MOST_DAYS, MOST_IN_A_DAY
from pickpocket.lattice.scores import SCORE
from pickpocket.lattice.streak import date_of, day_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.scores import Score
    from pickpocket.system.storage import Storage

DAY = "day-"
TONIGHT = "tonight"  # the day of a board that does not know the date
DAY_ROWS = [(str,) + SCORE]
_DOUBTED_DAYS = 31  # what is dated further ahead than this was filed under a wrong clock


def file_today(storage: "Storage", table: str, *scores: "Score") -> None:
    date = scores[0].date
    day = DAY + (date or TONIGHT)
    rows = (storage.load(day, DAY_ROWS) or []) + [[table] + score.row() for score in scores]
    if storage.save(day, rows[-MOST_IN_A_DAY:]) and date:
        # Never the day in hand, which a wrong clock may have made the oldest.
        others = [name for name in storage.names(DAY) if name not in (day, DAY + TONIGHT)]
        latest = DAY + date_of(day_of(date) + _DOUBTED_DAYS)
        others.sort(key=lambda name: (name <= latest, name))
        for name in others[: 1 - MOST_DAYS]:
            storage.delete(name)
