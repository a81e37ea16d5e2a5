"""Best scores, each day's scores and saved reports, in the forms of docs/storage.md."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.system.storage import Storage

    Score = list[Any]  # name, words found, words hidden, points, date, helped

BEST, DAY, REPORT = "best-", "day-", "report-"
TONIGHT = "tonight"  # the day of a board that does not know the date
MOST_CATEGORIES = 60
MOST_BEST = 8
MOST_IN_A_DAY = 30
MOST_DAYS = 5
MOST_REPORTS = 6


def ranked(scores: "list[Score]") -> "list[Score]":
    """By share of the words, then by points; of equals, the earlier first."""
    order = [(-s[1] * 10**8 // max(s[2], 1), -s[3], index) for index, s in enumerate(scores)]
    return [scores[key[2]] for key in sorted(order)]


def file_best(storage: "Storage", table: str, score: "Score") -> str:
    """`table` is a category, @ and a dictionary. Names the text that tells how it went, if any."""
    names = storage.names(BEST)
    if BEST + table not in names and len(names) >= MOST_CATEGORIES:
        return "tables_full"
    scores: list[Score] = []
    for entry in ranked((storage.load(BEST + table) or []) + [score]):
        if len(scores) < MOST_BEST and not any(other[0] == entry[0] for other in scores):
            scores.append(entry)
    if not any(entry is score for entry in scores) or not storage.save(BEST + table, scores):
        return ""
    return "record" if scores[0] is score else "own_best"


def file_today(storage: "Storage", table: str, score: "Score") -> None:
    day = DAY + (score[4] or TONIGHT)
    if storage.save(day, ((storage.load(day) or []) + [[table] + score])[-MOST_IN_A_DAY:]):
        # Never the day in hand, which a wrong clock may have made the oldest.
        others = [name for name in storage.names(DAY) if name not in (day, DAY + TONIGHT)]
        for name in others[: 1 - MOST_DAYS]:
            storage.delete(name)


def report_numbers(storage: "Storage") -> "list[int]":
    tails = [name[len(REPORT) :] for name in storage.names(REPORT)]
    return sorted(int(tail) for tail in tails if tail.isdigit())


def save_report(storage: "Storage", state: "dict[str, Any]") -> int:
    """Its number, or 0 if it could not be saved."""
    numbers = report_numbers(storage)
    number = numbers[-1] + 1 if numbers else 1
    if not storage.save(REPORT + str(number), state):
        return 0
    for old in numbers[: 1 - MOST_REPORTS]:
        storage.delete(REPORT + str(old))
    return number
