"""The days on which the lattice of the day was played, and the streak that follows from them."""

import json

from pickpocket.system.dates import day_number
from pickpocket.system.storage import checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from pickpocket.system.storage import Storage

STREAK = "lattice-streak-"
MOST_RUNS = 10
_SHAPE = {"date": str, "days": int, "best": int, "rank": int, "words": int}


def day_of(date: str) -> int:
    """The number of a day that is given as YYYY-MM-DD."""
    return day_number(*map(int, date.split("-")))


def date_of(day: int) -> str:
    year, rest = divmod(4 * day - 1, 1461)  # years that start in March, as in `day_number`
    month, rest = divmod(rest // 4 * 5 + 2, 153)
    return "%04d-%02d-%02d" % (year + (month > 9), (month + 2) % 12 + 1, rest // 5 + 1)


def _read(file: "IO[bytes]") -> "Any":
    """The second release kept only the run that ends on `date`."""
    saved = checked(json.load(file), _SHAPE)
    checked(saved.setdefault("runs", [[day_of(saved["date"]), saved["days"]]]), [(int, int)])
    checked([saved.setdefault("helped", False), saved.setdefault("built", False)], [bool])
    return saved


class Streak:
    """`last` has the `date`, `rank`, `words`, `helped` and `built` of the last game to count."""

    def __init__(self, storage: "Storage", dictionary: str) -> None:
        self._storage = storage
        self._name = STREAK + dictionary
        self.last: dict[str, Any] = storage.load_with(self._name, _read) or {
            "date": "", "best": 0, "runs": [],
        }  # fmt: skip

    def _run_with(self, day: int) -> "list[int] | None":
        """A run of days played is its last day's number, and its length."""
        runs: list[list[int]] = self.last["runs"]
        for run in runs:
            if 0 <= run[0] - day < run[1]:
                return run
        return None

    def has(self, date: str) -> bool:
        return self._run_with(day_of(date)) is not None

    def days(self, date: str) -> int:
        """It lives until a whole day has been missed."""
        run = self._run_with(day_of(date)) or self._run_with(day_of(date) - 1)
        return run[1] if run else 0

    def add(self, date: str, rank: int, words: int, helped: bool, built: bool) -> None:
        """A day that it does not have yet. Days may come in any order."""
        day, runs = day_of(date), self.last["runs"]
        joined = [day, 1]
        for run in (self._run_with(day - 1), self._run_with(day + 1)):
            if run:
                runs.remove(run)
                joined = [max(joined[0], run[0]), joined[1] + run[1]]
        # The last played come last. Of the older half, the shortest is the first to be forgotten.
        if len(runs) >= MOST_RUNS:
            runs.remove(min(runs[: MOST_RUNS // 2], key=lambda run: run[1]))
        runs.append(joined)
        self.last.update(date=date, rank=rank, words=words, helped=helped, built=built)
        self.last.update(days=joined[1], best=max(self.last["best"], joined[1]))

    def save(self) -> None:
        self._storage.save(self._name, self.last)
