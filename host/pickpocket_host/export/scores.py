"""Lattice's best scores and each day's games, as a table or as CSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pickpocket.lattice.rules import percent
from pickpocket.lattice.scores import BEST, DAY, Score, ranked
from pickpocket_host.export.saves import read_save, saved_names

# What a spreadsheet would take for a formula, a number or a truth value.
_NOT_TEXT = re.compile(
    r"[=+\-@\t\r.\d].*|TRUE|FALSE|VRAI|FAUX|WAHR|FALSCH|WAAR|ONWAAR", re.I | re.S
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


def score_rows(folder: Path) -> Iterator[Row]:
    tables = [
        ("best", name.removeprefix(BEST), read_save(folder, name))
        for name in saved_names(folder, BEST)
    ]
    for name in saved_names(folder, DAY):
        rows = sorted(read_save(folder, name), key=lambda row: row[0])
        for table, group in groupby(rows, lambda row: row[0]):
            tables.append((name.removeprefix(DAY), table, [row[1:] for row in group]))
    for kind, table, scores in tables:
        category, _, words = table.partition("@")
        for score in ranked([Score(*row) for row in scores]):
            player, found, hidden, *rest = score.row()
            share = percent(found, hidden).removesuffix("%")
            yield Row(kind, words, category, player, share, found, hidden, *rest)


def as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Row._fields)
    for row in rows:
        name, words = ("'" * bool(_NOT_TEXT.fullmatch(t)) + t for t in (row.name, row.dictionary))
        writer.writerow([row.table, words, row.category, name, *row[4:-1], "yes" * row.helped])
    return text.getvalue()


def as_text(rows: list[Row]) -> str:
    lines = []
    for (table, words, category), group in groupby(rows, lambda row: row[:3]):
        lines.append(f"{table.capitalize()}: {category} ({words})")
        for place, row in enumerate(group, 1):
            tally = f"{row.found} of {row.hidden} words, {row.points} points"
            note = "  ".join(filter(None, [row.date, "with hints" * row.helped]))
            lines.append(f"{place:3}  {row.name:8} {row.percent:>5}%  {tally}  {note}".rstrip())
    return "\n".join(lines or ["No scores yet."]) + "\n"
