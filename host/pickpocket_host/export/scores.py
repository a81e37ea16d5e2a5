"""Lattice's best scores and each day's games, as a table or as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import IO, Any, NamedTuple

from pickpocket.errors import PickpocketError
from pickpocket.lattice.best import BEST, LOOSE_BEST, scores_in, tables_in
from pickpocket.lattice.days import DAY, DAY_ROWS
from pickpocket.lattice.parties import PARTIES, SHAPE, by_wins
from pickpocket.lattice.rules import PARTY, percent
from pickpocket.lattice.scores import SCORE, Score, ranked
from pickpocket_host.export.report import counted
from pickpocket_host.export.saves import read_save, saved_names, shaped

# What a spreadsheet would take for a formula; and for that, a number or a truth value.
_FORMULA = re.compile(r"\s*[=+\-@\t\r]")
_NOT_TEXT = re.compile(
    _FORMULA.pattern + r"|\s*[.\d]|(TRUE|FALSE|VRAI|FAUX|WAHR|FALSCH|WAAR|ONWAAR|VERDADERO|FALSO)$",
    re.I,
)


class Row(NamedTuple):
    table: str
    dictionary: str
    category: str
    name: str
    percent: str
    found: int
    hidden: int
    points: int
    date: str
    helped: bool


def _readable(
    folder: Path, faults: list[str], prefix: str, parse: Callable[[IO[bytes]], Any]
) -> Iterator[tuple[str, Any]]:
    for name in saved_names(folder, prefix):
        try:
            yield name.removeprefix(prefix), read_save(folder, name, parse)
        except PickpocketError as error:
            faults.append(str(error))


def _best_in(file: IO[bytes]) -> dict[str, list[Score]]:
    return {table: scores_in(line) for table, line in tables_in(file)}


def _tables(folder: Path, faults: list[str]) -> Iterator[tuple[str, str, list[Score]]]:
    best: dict[str, list[Score]] = {}
    for _, tables in _readable(folder, faults, BEST, _best_in):
        best |= tables
    for table, rows in _readable(folder, faults, LOOSE_BEST, shaped([SCORE])):
        known = best.setdefault(table, [])
        known += [Score(*row) for row in rows if row not in map(Score.row, known)]
    yield from (("best", table, best[table]) for table in sorted(best))
    for day, rows in _readable(folder, faults, DAY, shaped(DAY_ROWS)):
        for table in sorted({row[0] for row in rows}):
            yield day, table, [Score(*row[1:]) for row in rows if row[0] == table]


def score_rows(folder: Path, faults: list[str]) -> Iterator[Row]:
    """Those of every save that can be read. What is wrong with the others is added to `faults`."""
    for kind, table, scores in _tables(folder, faults):
        category, _, words = table.partition("@")
        for score in ranked(scores, PARTY in table):
            player, found, hidden, *rest = score.row()
            share = percent(found, hidden).removesuffix("%")
            yield Row(kind, words, category, player, share, found, hidden, *rest)


def party_standings(folder: Path, faults: list[str]) -> str:
    """As text; empty if no party has played under its names."""
    lines = []
    for _, saved in _readable(folder, faults, PARTIES, shaped(SHAPE)):
        for place, (name, wins, rounds, points) in enumerate(by_wins(saved["ever"]), 1):
            tally = f"won {wins} of {counted(rounds, 'round')}, {counted(points, 'point')}"
            lines.append(f"{place:3}  {name:8} {tally}\n")
    return "Lattice party standings\n" + "".join(lines) if lines else ""


def _cell(text: str, mistaken: re.Pattern[str]) -> str:
    return "'" + text if mistaken.match(text) else text


def text_cell(text: str) -> str:
    """A user's text, which a spreadsheet must take for nothing else."""
    return _cell(text, _NOT_TEXT)


def as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Row._fields)
    for row in rows:
        name, words = map(text_cell, (row.name, row.dictionary))
        table, category, date = (_cell(f, _FORMULA) for f in (row.table, row.category, row.date))
        writer.writerow([table, words, category, name, *row[4:-2], date, "yes" * row.helped])
    return text.getvalue()


def as_text(rows: list[Row]) -> str:
    lines = []
    for (table, words, category), group in groupby(rows, lambda row: row[:3]):
        lines.append(f"{table.capitalize()}: {category} ({words})")
        for place, row in enumerate(group, 1):
            tally = f"{row.found} of {counted(row.hidden, 'word')}, {counted(row.points, 'point')}"
            note = "  ".join(filter(None, [row.date, "with hints" * row.helped]))
            lines.append(f"{place:3}  {row.name:8} {row.percent:>5}%  {tally}  {note}".rstrip())
    return "\n".join(lines or ["No scores yet."]) + "\n"
