"""A party's rounds of Lattice, a row for each player in each."""

import csv
import io
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from pickpocket.errors import PickpocketError
from pickpocket.party.results import SAVE_NAME, SHAPE
from pickpocket_host.export.saves import read_save, saved_names, shaped
from pickpocket_host.export.scores import text_cell


class Row(NamedTuple):
    date: str
    round: int
    code: str
    place: int
    name: str
    points: int
    total: int
    words: int
    own_words: str
    struck_out: str


def party_rows(saves: Path) -> Iterator[Row]:
    if SAVE_NAME not in saved_names(saves, SAVE_NAME):
        raise PickpocketError("no party has finished a round of Lattice here: try --data DIR")
    for played in read_save(saves, SAVE_NAME, shaped(SHAPE)):
        scores = [player[1] for player in played["players"]]
        for name, points, total, own, struck in played["players"]:
            place = 1 + sum(other > points for other in scores)
            lists = " ".join(own), " ".join(struck)
            count = len(" ".join(lists).split())
            head = played["date"], played["round"], played["code"]
            yield Row(*head, place, name, points, total, count, *lists)


def as_csv(rows: list[Row]) -> str:
    """It starts with the mark by which Excel knows UTF-8, since names may be in any script."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Row._fields)
    for row in rows:
        texts = {
            name: text_cell(getattr(row, name)) for name in ("name", "own_words", "struck_out")
        }
        writer.writerow((row._asdict() | texts).values())
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


def as_text(rows: list[Row]) -> str:
    lines = []
    for (date, number, code), players in groupby(rows, lambda row: row[:3]):
        lines.append(f"Round {number}, {date or 'undated'}, lattice {code}")
        lines += [
            f"{row.place:4}  {row.name:12} points {row.points:3}   words {row.words:3}"
            f"   total {row.total:4}"
            for row in players
        ]
        lines.append("")
    return "\n".join(lines)
