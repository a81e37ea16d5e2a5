"""Best scores. The tables share a file, which takes a tenth of the flash that one each would.

It may be larger than a Pico W's free heap, so only one table is ever in memory. A table's name is
a category, @ and a dictionary.
"""

from pickpocket.lattice import MOST_BEST, MOST_CATEGORIES
from pickpocket.lattice.scores import SCORE, Score, ranked
from pickpocket.system.storage import SUFFIX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO

    from pickpocket.system.storage import Storage

BEST = "lattice-best"
LOOSE_BEST = "best-"  # a table in a file of its own, as the first release kept them
_FIELDS = 5  # a score's, but for `helped`: a game with hints is never among the best


def tables_in(file: "IO[bytes]") -> "Iterator[tuple[str, str]]":
    """Each table's name and line. MicroPython would read lines a byte at a time."""
    rest = b""
    while (piece := file.read(128)) or rest:
        lines = (rest + piece).split(b"\n")
        rest = lines.pop() if piece else b""
        for data in lines:
            line = data.decode()
            yield line[: line.index("\t")], line


def scores_in(line: str) -> "list[Score]":
    fields = line.split("\t")
    scores = []
    for at in range(1, len(fields), _FIELDS):
        name, found, hidden, points, date = fields[at : at + _FIELDS]
        scores.append(Score(name, int(found), int(hidden), int(points), date, False))
    return scores


def _each_best(scores: "list[Score]") -> "list[Score]":
    best: list[Score] = []
    for entry in ranked(scores):
        if len(best) < MOST_BEST and not any(other.name == entry.name for other in best):
            best.append(entry)
    return best


def table_names(storage: "Storage") -> "list[str]":
    names = storage.load_with(BEST, lambda file: [table for table, _ in tables_in(file)]) or []
    names += [table for table in _loose_tables(storage) if table not in names]
    names.sort()
    return names


def _loose_tables(storage: "Storage") -> "list[str]":
    return [name[len(LOOSE_BEST) :] for name in storage.names(LOOSE_BEST)]


class BestTable:
    def __init__(self, storage: "Storage", table: str) -> None:
        self._storage = storage
        self._table = table
        self._loose = _loose_tables(storage)
        # How many tables the file has; those that it lacks, of this one and the loose; its scores.
        self._kept: int
        self._lacking: set[str]
        self._kept, self._lacking, scores = storage.load_with(BEST, self._read) or self._read(None)
        self.scores = self._gathered(table, scores)

    def _read(self, file: "IO[bytes] | None") -> "tuple[int, set[str], list[Score]]":
        kept, lacking, scores = 0, set(self._loose + [self._table]), []
        for table, line in tables_in(file) if file else ():
            kept += 1
            lacking.discard(table)
            if table == self._table:
                scores = scores_in(line)
        return kept, lacking, scores

    def _gathered(self, table: str, scores: "list[Score]") -> "list[Score]":
        rows = table in self._loose and self._storage.load(LOOSE_BEST + table, [SCORE])
        return _each_best(scores + [Score(*row) for row in rows]) if rows else scores

    def add(self, score: Score) -> str:
        """Names the text that tells how it went, if any."""
        if not self.scores and self._kept + len(self._lacking) > MOST_CATEGORIES:
            return "tables_full"
        self.scores = _each_best(self.scores + [score])
        if score not in self.scores:
            return ""
        return "record" if self.scores[0] is score else "own_best"

    def _line(self, table: str, old: str) -> str:
        """As it is to be, with its end."""
        if table == self._table:
            scores = self.scores
        elif table in self._loose:
            scores = self._gathered(table, scores_in(old))
        else:
            return old + "\n"
        fields = ["\t%s\t%d\t%d\t%d\t%s" % tuple(score.row()[:_FIELDS]) for score in scores]
        return table + "".join(fields) + "\n" if fields else ""

    def _lines(self) -> "Iterator[str]":
        if self._kept:
            with self._storage.files.open(BEST + SUFFIX) as file:
                file.readline()
                for table, line in tables_in(file):
                    yield self._line(table, line)
        for table in sorted(self._lacking):
            yield self._line(table, "")

    def save(self) -> bool:
        return self._storage.together(self._write) if self._loose else self._write()

    def _write(self) -> bool:
        storage = self._storage
        saved = storage.save_text(BEST, self._lines)
        for name in storage.names(LOOSE_BEST) if saved else ():
            storage.delete(name)
        return saved


def file_best(storage: "Storage", table: str, score: Score) -> str:
    """As `BestTable.add` tells. It may be done again after a power cut, and changes nothing."""
    best = BestTable(storage, table)
    honour = best.add(score)
    return honour if honour in ("", "tables_full") or best.save() else ""
