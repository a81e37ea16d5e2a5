"""Find the words in a table, whether it came as CSV, spaced columns or JSON."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from pickpocket.errors import PickpocketError
from pickpocket_dict.aside import Aside, is_phrase
from pickpocket_dict.folding import fold
from pickpocket_dict.glossary import (
    ARTICLES,
    HABITS,
    LABELS,
    LANGUAGE_NAMES,
    MEANING_LABELS,
    OTHER_LABELS,
    WORD_LABELS,
    habits,
    label,
)
from pickpocket_dict.markup import Articles, plain_word

Entry = tuple[int, str]  # a line number (0 if there is none) and what stands for a word there
Row = tuple[int, list[str]]

SAMPLE = 2000
ALL = "all"
_TITLE_ROWS = 6
_TRANSLATIONS = LANGUAGE_NAMES | HABITS.keys() - OTHER_LABELS
_LABEL = re.compile(r"(?!(?i:nan?|inf|infinity|null|none)$)[^\W\d][\w .()%]*")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_NUMBER = re.compile(r"[-+(\[]?\d[\d.,'\s]*(e[-+]?\d+)?[%)\]:]?", re.IGNORECASE)


def is_word(text: str) -> bool:
    return bool(_WORD.fullmatch(text))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def share(tests: Iterable[object]) -> float:
    """The part of `tests` that are true."""
    results = [bool(test) for test in tests]
    return sum(results) / len(results) if results else 0.0


def spread(items: Sequence[Any]) -> Sequence[Any]:
    """A sample from all over `items`."""
    return items[:: len(items) // SAMPLE + 1]


def precedes(first: str, second: str) -> bool:
    return fold(first, "") <= fold(second, "")


def is_sorted(words: Sequence[str]) -> bool:
    """Nearly so, since each locale orders accents and capitals in its own way."""
    return share(precedes(*pair) for pair in pairwise(words[:SAMPLE])) >= 0.9


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [cells[index] for _, cells in rows if index < len(cells) and cells[index]]


def names_columns(cells: Sequence[str]) -> bool:
    """Whether a row is a header on the face of it, as "Word" beside "Definition" is."""
    names = [label(cell) for cell in cells[:100] if cell.strip()]
    known = [name for name in names if name in LABELS]
    if len(names) > 1 and len(set(names) & HABITS.keys()) == len(names):
        return True  # languages' codes
    # A line of words or of a definition may hold a label or two by chance.
    chance = 2 * len(known) < len(names) and not set(known[:1]) & set(names[:1]) & set(WORD_LABELS)
    return len(known) > 1 and not chance and not any(map(is_number, names))


def _is_header(cells: list[str], body: Sequence[Row], column: str | None) -> bool:
    names = [label(cell) for cell in cells if cell]
    if not (body and names) or any(map(is_number, names)):
        return False
    if names_columns(cells) or (column and label(column) in names):
        return True
    for index, cell in enumerate(cells):
        if _LABEL.fullmatch(cell) and share(map(is_number, _column(body, index))) > 0.8:
            return True
    if any(len(name.split()) > 3 for name in names):
        return False
    if all(cell[0].isupper() for cell in cells if cell):
        in_lower_case = (share(c[0].islower() for c in _column(body, at)) for at in range(2))
        if max(in_lower_case) > 0.9 or set(names) & {*LANGUAGE_NAMES, *MEANING_LABELS}:
            return True
    if not set(names) & set(WORD_LABELS):
        return False
    # A row that starts with "word" may define that word, if that is where the order puts it.
    words = _column(body, 0)
    return not (
        words and is_sorted(words) and names[0] in WORD_LABELS and precedes(names[0], words[0])
    )


def _header_row(rows: list[Row], column: str | None) -> int | None:
    """Where the header is, which may be below a title."""
    for index, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        if names_columns(cells) and set(map(label, cells)) & set(WORD_LABELS):
            return index
    index = next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if sum(map(bool, row[1])) > 1), 0)
    return index if _is_header(rows[index][1], spread(rows[index + 1 :]), column) else None


def labelled(labels: list[str], language: str) -> int | None:
    """The column that is headed as that of the words, or by the name of their language."""
    own = (*habits(language).names, language)
    # Beside "word", a language's name heads the translations.
    wanted = next((each for each in (*WORD_LABELS, *own) if each in labels), None)
    return labels.index(wanted) if wanted else None


def chosen(column: str, labels: list[str], width: int, name: str) -> int:
    if column.isdecimal() and 0 < int(column) <= width:
        return int(column) - 1
    if label(column) in labels:
        return labels.index(label(column))
    has = ", ".join(filter(None, labels)) or f"1 to {width}"
    raise PickpocketError(f"{name}: has no column {column!r}; its columns are {has}")


def bare(cells: list[str], language: str) -> list[str]:
    """A column's words, without their markup and articles."""
    cells = [cell if cell.isalpha() else plain_word(cell) for cell in cells]
    if not (articles := Articles.of(spread(cells), language)):
        return cells
    # A noun's plural may follow it: "der Hund, -e".
    return [plain_word(articles.off(cell).partition(",")[0]) for cell in cells]


def _word_column(sample: Sequence[Row], width: int, name: str, language: str) -> int | None:
    """The column of a table with no telling header; None if every cell is a word of the list."""
    columns = [bare(_column(sample, index), language) for index in range(width)]
    wordy = [
        index
        for index, cells in enumerate(columns)
        if share(map(is_word, cells)) > (0.5 if index else 0.25)  # phrases don't turn a list round
        and share(len(cell) > 1 and cell.lower() not in ARTICLES for cell in cells) > 0.5
    ]
    # A column that repeats itself holds a category, such as the part of speech.
    varied = [at for at in wordy if len(set(columns[at])) > 0.6 * len(columns[at])] or wordy
    cells = [cell for _, row in sample for cell in row if cell]
    if len(sample) == 1 and share(len(cell) > 1 and not is_number(cell) for cell in cells) > 0.8:
        return None if len(wordy) > 1 else min(wordy, default=0)
    full = [index for index in varied if 2 * len(columns[index]) >= len(sample)]
    if len(full) >= 3 and share(len(cell) > 2 and is_word(cell) for cell in cells) > 0.9:
        if is_sorted(cells) or is_sorted([cell for column in columns for cell in column]):
            return None
        raise PickpocketError(
            f"{name}:{sample[0][0]}: several words on each line; say --column all to take them "
            "all, or --column 1 to take the first"
        )
    return varied[0] if varied else 0


def _keep_meanings(
    rows: list[Row], words: int, labels: list[str], joint: str, aside: Aside
) -> None:
    """From the column that is labelled so, or else has most phrases."""
    named = [labels.index(each) for each in MEANING_LABELS if each in labels]
    named += [at for at, each in enumerate(labels) if each in _TRANSLATIONS and at != words]
    sample = spread(rows)
    others = [at for at in range(max(len(cells) for _, cells in sample)) if at != words]
    if labels and not named:  # an example or a note is no definition
        others = [at for at in others if at >= len(labels) or labels[at] not in OTHER_LABELS]
    if not others or (named and named[0] == words):
        return
    at = max(named[:1] or others, key=lambda at: sum(map(is_phrase, set(_column(sample, at)))))
    # A last column may hold the delimiter without quotes, and so have come apart.
    least = len(labels) or min(len(cells) for _, cells in sample)
    end = None if joint and at > words and at >= least - 1 else at + 1
    pairs = ((c[words], joint.join(filter(None, c[at:end]))) for _, c in rows if len(c) > words)
    aside.define(pairs, bool(named))


def _translations(rows: list[Row], language: str) -> list[Row]:
    """A translator saves its rows as "Irish,English,madra,dog", whichever way they were asked."""
    pairs = []
    for line, cells in rows:
        if len(cells) != 4 or not {label(cells[0]), label(cells[1])} <= LANGUAGE_NAMES:
            return []
        is_second = label(cells[1]) in habits(language).names
        pairs.append((line, cells[:1:-1] if is_second else cells[2:]))
    return pairs


def pick(
    rows: list[Row],
    column: str | None,
    name: str,
    aside: Aside,
    joint: str | None = "",
    keys: Sequence[str] = (),
) -> list[Entry]:
    """The cells of `rows` that hold the words. `column` is a label, a number from 1, or ALL.

    `joint` puts a definition's cells together again; with None, no definitions are looked for.
    `keys` label the columns if no row does.
    """
    labels: list[str] = []
    if not column and (pairs := _translations(rows, aside.language)):
        labels, rows = ["word", "translation"], pairs
    elif column != ALL and (top := _header_row(rows, column)) is not None:
        line, cells = rows[top]
        aside.notes.append(f"{name}:{line}: taken as the header: {', '.join(cells)[:60]}")
        labels, rows = [label(cell) for cell in cells], rows[top + 1 :]
    if not rows:
        return []
    width = max(len(cells) for _, cells in rows)
    index: int | None
    if column == ALL:
        index = None
    elif column:
        index = chosen(column, labels, max(width, len(labels)), name)
    elif (index := labelled(labels, aside.language)) is None:
        index = _word_column(rows[:SAMPLE], width, name, aside.language)
        if index is not None:
            aside.notes.append(
                f"{name}: words taken from column {index + 1} (--column chooses another)"
            )
    if index is None:
        found = [(line, cell) for line, cells in rows for cell in cells if cell]
        words = bare([cell for _, cell in found], aside.language)
        return [(line, word) for (line, _), word in zip(found, words, strict=True)]
    rows = [row for row in rows if index < len(row[1]) and row[1][index]]
    for (_, cells), word in zip(rows, bare(_column(rows, index), aside.language), strict=True):
        cells[index] = word
    if rows and joint is not None:
        _keep_meanings(rows, index, labels or list(keys), joint, aside)
    return [(line, cells[index]) for line, cells in rows if cells[index]]
