"""The streak of days on which the lattice of the day was played."""

from pickpocket.system.dates import day_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.storage import Storage

STREAK = "lattice-streak-"
_SHAPE = {"date": str, "days": int, "best": int, "rank": int, "words": int}


def _day(date: str) -> int:
    return day_number(*map(int, date.split("-"))) if date else 0


class Streak:
    """`date` is the last day played, which brought `rank` with so many `words`."""

    def __init__(self, storage: "Storage", dictionary: str) -> None:
        self._storage = storage
        self._name = STREAK + dictionary
        saved = storage.load(self._name, _SHAPE) or {}
        self.date: str = saved.get("date", "")
        self._days: int = saved.get("days", 0)
        self.best: int = saved.get("best", 0)
        self.rank: int = saved.get("rank", 0)
        self.words: int = saved.get("words", 0)

    def days(self, today: str) -> int:
        """It lives until a whole day has been missed."""
        return self._days if today and _day(today) - _day(self.date) in (0, 1) else 0

    def add(self, date: str, rank: int, words: int) -> None:
        """Only a day's first game counts. An earlier day, from a wrong clock, starts anew."""
        if date != self.date:
            self._days = self.days(date) + 1
            self.date, self.rank, self.words = date, rank, words
            self.best = max(self.best, self._days)
            saved = {
                "date": date,
                "days": self._days,
                "best": self.best,
                "rank": rank,
                "words": words,
            }
            self._storage.save(self._name, saved)
