"""Best scores, each day's scores and saved reports, in the forms of docs/storage.md."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.system.storage import Storage

BEST, DAY, REPORT = "best-", "day-", "report-"
TONIGHT = "tonight"  # the day of a board that does not know the date
MOST_CATEGORIES = 60
MOST_BEST = 8
MOST_IN_A_DAY = 30
MOST_DAYS = 5
MOST_REPORTS = 6


class Score:
    """`date` is "" if the board did not know it."""

    def __init__(
        self, name: str, found: int, hidden: int, points: int, date: str, helped: bool
    ) -> None:
        self.name = name
        self.found = found
        self.hidden = hidden
        self.points = points
        self.date = date
        self.helped = helped

    def row(self) -> "list[Any]":
        """As it is saved. `Score(*row)` reads it back."""
        return [self.name, self.found, self.hidden, self.points, self.date, self.helped]


def ranked(scores: "list[Score]") -> "list[Score]":
    """By share of the words, then by points; of equals, the earlier first."""
    order = [(-s.found * 10**8 // max(s.hidden, 1), -s.points, n) for n, s in enumerate(scores)]
    return [scores[index] for _, _, index in sorted(order)]


def best_scores(storage: "Storage", table: str) -> "list[Score]":
    """`table` is a category, @ and a dictionary."""
    return [Score(*row) for row in storage.load(BEST + table) or ()]


def file_best(storage: "Storage", table: str, score: Score) -> str:
    """Names the text that tells how it went, if any."""
    earlier = best_scores(storage, table)
    if not earlier and len(storage.names(BEST)) >= MOST_CATEGORIES:
        return "tables_full"
    scores: list[Score] = []
    for entry in ranked(earlier + [score]):
        if len(scores) < MOST_BEST and not any(other.name == entry.name for other in scores):
            scores.append(entry)
    if score not in scores or not storage.save(BEST + table, [entry.row() for entry in scores]):
        return ""
    return "record" if scores[0] is score else "own_best"


def file_today(storage: "Storage", table: str, score: Score) -> None:
    day = DAY + (score.date or TONIGHT)
    if storage.save(day, ((storage.load(day) or []) + [[table] + score.row()])[-MOST_IN_A_DAY:]):
        # Never the day in hand, which a wrong clock may have made the oldest.
        others = [name for name in storage.names(DAY) if name not in (day, DAY + TONIGHT)]
        for name in others[: 1 - MOST_DAYS]:
            storage.delete(name)


def report_numbers(storage: "Storage") -> "list[int]":
    tails = [name[len(REPORT) :] for name in storage.names(REPORT)]
    return sorted(int(tail) for tail in tails if tail.isdigit())


def save_report(storage: "Storage", fields: "dict[str, Any]") -> int:
    """Its number, or 0 if it could not be saved."""
    numbers = report_numbers(storage)
    number = numbers[-1] + 1 if numbers else 1
    if not storage.save(REPORT + str(number), fields):
        return 0
    for old in numbers[: 1 - MOST_REPORTS]:
        storage.delete(REPORT + str(old))
    return number
