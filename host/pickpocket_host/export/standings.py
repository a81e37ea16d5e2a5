"""Snaffle's standings, after Lattice's scores in a table or in CSV."""

import csv
import io
from datetime import date, timedelta
from pathlib import Path
from typing import Any, NamedTuple, cast

from pickpocket.errors import PickpocketError
from pickpocket.snaffle.standings import COMPUTER, EVENING, EVER, Standings, hour_of
from pickpocket.system.storage import Storage
from pickpocket_host.export.saves import read_save, saved_names, shaped

_TITLES = {EVENING: "Snaffle: the last evening", EVER: "Snaffle: all time"}
_FIRST_DAY = date(2000, 1, 1)


class Row(NamedTuple):
    table: str
    name: str
    wins: int
    games: int
    points: int
    date: str


class _ReadOnly:
    """As much of a `Storage` as loading needs."""

    def __init__(self, folder: Path, faults: list[str]) -> None:
        self._folder = folder
        self._faults = faults

    def load(self, name: str, shape: object) -> Any:
        if name in saved_names(self._folder, name):
            try:
                return read_save(self._folder, name, shaped(shape))
            except PickpocketError as error:
                self._faults.append(str(error))
        return None


def _rows(folder: Path, faults: list[str]) -> list[Row]:
    standings = Standings(cast(Storage, _ReadOnly(folder, faults)), None)
    days = (standings.last_game - hour_of((*_FIRST_DAY.timetuple()[:3], 0, 0))) // 24
    day = str(_FIRST_DAY + timedelta(days)) if 0 <= days < 36525 else ""
    rows = []
    for table in _TITLES:
        for tally in standings.ranked(table):
            name = "".join(filter(str.isalpha, tally.initials))  # so never a formula
            name += " (computer)" * tally.initials.endswith(COMPUTER)
            when = day if table == EVENING else ""
            rows.append(Row(table, name, tally.wins, tally.games, tally.points, when))
    return rows


def _in_csv(scores: str, rows: list[Row]) -> str:
    reader, text = csv.DictReader(io.StringIO(scores)), io.StringIO()
    columns = dict.fromkeys([*(reader.fieldnames or ()), *Row._fields])
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(reader)
    writer.writerows(row._asdict() | {"category": "snaffle"} for row in rows)
    return text.getvalue()


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (abs(count) != 1)}"


def _as_text(rows: list[Row]) -> str:
    lines = []
    for table, title in _TITLES.items():
        for place, row in enumerate((row for row in rows if row.table == table), 1):
            if place == 1:
                lines.append(f"{title} ({row.date})" if row.date else title)
            tally = f"{_counted(row.wins, 'win')} in {_counted(row.games, 'game')}"
            lines.append(f"{place:3}  {row.name:13}  {tally}, {_counted(row.points, 'point')}")
    return "".join(line + "\n" for line in lines)


def with_standings(scores: str, folder: Path, as_csv: bool, faults: list[str]) -> str:
    """`scores` are Lattice's, in that form. What is wrong with a save is added to `faults`."""
    rows = _rows(folder, faults)
    if as_csv:
        return _in_csv(scores, rows)
    return scores.removeprefix("No scores yet.\n") + _as_text(rows) if rows else scores
