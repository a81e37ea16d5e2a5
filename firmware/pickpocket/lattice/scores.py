"""Best scores and each day's scores, in the forms of docs/storage.md."""

from pickpocket.lattice import MOST_BEST, MOST_CATEGORIES, MOST_DAYS, MOST_IN_A_DAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO, Any

    from pickpocket.system.storage import Storage

BEST, DAY = "lattice-best", "day-"
LOOSE_BEST = "best-"  # a table in a file of its own, as the first release kept them
TONIGHT = "tonight"  # the day of a board that does not know the date

_SCORE = (str, int, int, int, str, bool)
SCORE_ROWS = [_SCORE]
DAY_ROWS = [(str,) + _SCORE]
_BEST_FIELDS = 5  # a score's, but for `helped`: a game with hints is never among the best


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


def scores_in(line: str) -> "list[Score]":
    """A table's scores, from its line."""
    fields = line.split("\t")
    scores = []
    for at in range(1, len(fields), _BEST_FIELDS):
        name, found, hidden, points, date = fields[at : at + _BEST_FIELDS]
        scores.append(Score(name, int(found), int(hidden), int(points), date, False))
    return scores


def _line(table: str, scores: "Iterable[Score]") -> str:
    return table + "".join(
        "\t%s\t%d\t%d\t%d\t%s" % (s.name, s.found, s.hidden, s.points, s.date) for s in scores
    )


def read_best(file: "IO[bytes]") -> "dict[str, str]":
    """Each table's line. They stay text, since as rows they could fill a Pico's heap."""
    lines = {}
    for data in file:
        line = data.decode().rstrip("\n")
        scores_in(line)  # so that a wrong line is found now
        lines[line[: line.index("\t")]] = line
    return lines


class BestTables:
    """All in one file, which takes a tenth of the flash that one each would.

    A table's name is a category, @ and a dictionary.
    """

    def __init__(self, storage: "Storage") -> None:
        self._storage = storage
        self.lines: dict[str, str] = storage.load_with(BEST, read_best) or {}
        for name in storage.names(LOOSE_BEST):
            table, rows = name[len(LOOSE_BEST) :], storage.load(name, SCORE_ROWS) or ()
            self.put(table, self.scores(table) + [Score(*row) for row in rows])

    def scores(self, table: str) -> "list[Score]":
        return scores_in(self.lines.get(table, ""))

    def put(self, table: str, scores: "list[Score]") -> "list[Score]":
        """Make a table of each player's best of these, and return it."""
        best: list[Score] = []
        for entry in ranked(scores):
            if len(best) < MOST_BEST and not any(other.name == entry.name for other in best):
                best.append(entry)
        self.lines.pop(table, None)
        if best:
            self.lines[table] = _line(table, best)
        return best

    def save(self) -> bool:
        storage, lines = self._storage, self.lines
        saved = storage.save_text(BEST, lambda: (lines[table] + "\n" for table in sorted(lines)))
        for name in storage.names(LOOSE_BEST) if saved else ():
            storage.delete(name)
        return saved


def file_best(storage: "Storage", table: str, score: Score) -> str:
    """Names the text that tells how it went, if any."""
    tables = BestTables(storage)
    if table not in tables.lines and len(tables.lines) >= MOST_CATEGORIES:
        return "tables_full"
    best = tables.put(table, tables.scores(table) + [score])
    if score not in best or not tables.save():
        return ""
    return "record" if best[0] is score else "own_best"


def file_today(storage: "Storage", table: str, score: Score) -> None:
    day = DAY + (score.date or TONIGHT)
    rows = (storage.load(day, DAY_ROWS) or []) + [[table] + score.row()]
    if storage.save(day, rows[-MOST_IN_A_DAY:]):
        # Never the day in hand, which a wrong clock may have made the oldest.
        others = [name for name in storage.names(DAY) if name not in (day, DAY + TONIGHT)]
        for name in others[: 1 - MOST_DAYS]:
            storage.delete(name)
