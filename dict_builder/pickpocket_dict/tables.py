"""Find the words in a table, whether it came as CSV, spaced columns or JSON."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from pickpocket.errors import PickpocketError
from pickpocket_dict.aside import MEANING_LABELS, Aside, is_phrase
from pickpocket_dict.folding import fold

Entry = tuple[int, str]  # a line number (0 if there is none) and what stands for a word there
Row = tuple[int, list[str]]

SAMPLE = 2000
ALL = "all"
WORD_LABELS = (
    "word", "words", "mot", "mots", "woord", "woorden", "wort", "wörter", "woerter", "palabra",
    "parola", "headword", "ortho", "wordlist", "vocabulary", "lemma", "term", "entry", "token",
)  # fmt: skip
_OTHER_LABELS = {
    "id", "no", "nr", "rank", "count", "freq", "frequency", "score", "points", "length", "pos",
    "type", "category", "level", "definition", "meaning", "description", "translation", "example",
    "note", "notes", "clue", "hint", "name", "value", "text", "english", "french", "dutch",
    "définition", "fréquence", "sens", "betekenis", "definitie", "aantal", "frequentie",
    "german", "bedeutung", "anzahl", "häufigkeit", "definición", "significado",
}  # fmt: skip
_TITLE_ROWS = 6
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
    names = [cell.strip(' "').lower() for cell in cells]
    known = [name for name in names if name in WORD_LABELS or name in _OTHER_LABELS]
    return len(known) > 1 and not any(map(is_number, names))


def _is_header(labels: list[str], body: Sequence[Row], column: str | None) -> bool:
    names = [label.lower() for label in labels if label]
    if not (body and names) or any(map(is_number, names)):
        return False
    if names_columns(names) or (column and column.lower() in names):
        return True
    for index, label in enumerate(labels):
        if _LABEL.fullmatch(label) and share(map(is_number, _column(body, index))) > 0.8:
            return True
    if not set(names) & set(WORD_LABELS) or any(len(name.split()) > 3 for name in names):
        return False
    # A row that starts with "word" may define that word, if that is where the order puts it.
    words = _column(body, 0)
    return not (
        words and is_sorted(words) and names[0] in WORD_LABELS and precedes(names[0], words[0])
    )


def _header_row(rows: list[Row], column: str | None) -> int | None:
    """Where the header is, which may be below a title."""
    for index, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        if names_columns(cells) and any(cell.lower() in WORD_LABELS for cell in cells):
            return index
    index = next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if sum(map(bool, row[1])) > 1), 0)
    return index if _is_header(rows[index][1], spread(rows[index + 1 :]), column) else None


def _chosen(column: str, labels: list[str], width: int, name: str) -> int:
    if column.isdecimal() and 0 < int(column) <= width:
        return int(column) - 1
    if column.lower() in labels:
        return labels.index(column.lower())
    has = ", ".join(filter(None, labels)) or f"1 to {width}"
    raise PickpocketError(f"{name}: has no column {column!r}; its columns are {has}")


def _word_column(sample: Sequence[Row], width: int, name: str) -> int | None:
    """The column of a table with no telling header; None if every cell is a word of the list."""
    columns = [_column(sample, index) for index in range(width)]
    wordy = [
        index
        for index, cells in enumerate(columns)
        if share(map(is_word, cells)) > 0.5 and share(len(cell) > 1 for cell in cells) > 0.5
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
    labelled = [labels.index(label) for label in MEANING_LABELS if label in labels]
    sample = spread(rows)
    others = [at for at in range(max(len(cells) for _, cells in sample)) if at != words]
    if labels and not labelled:  # an example or a note is no definition
        others = [at for at in others if at >= len(labels) or labels[at] not in _OTHER_LABELS]
    if not others or (labelled and labelled[0] == words):
        return
    at = max(labelled[:1] or others, key=lambda at: sum(map(is_phrase, _column(sample, at))))
    # A last column may hold the delimiter without quotes, and so have come apart.
    least = len(labels) or min(len(cells) for _, cells in sample)
    end = None if joint and at > words and at >= least - 1 else at + 1
    pairs = ((c[words], joint.join(filter(None, c[at:end]))) for _, c in rows if len(c) > words)
    aside.define(pairs, bool(labelled))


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
    if column != ALL and (top := _header_row(rows, column)) is not None:
        line, cells = rows[top]
        aside.notes.append(f"{name}:{line}: taken as the header: {', '.join(cells)[:60]}")
        labels, rows = [label.lower() for label in cells], rows[top + 1 :]
    if not rows:
        return []
    width = max(len(cells) for _, cells in rows)
    index: int | None
    if column == ALL:
        index = None
    elif column:
        index = _chosen(column, labels, max(width, len(labels)), name)
    elif label := next((label for label in WORD_LABELS if label in labels), None):
        index = labels.index(label)
    else:
        index = _word_column(rows[:SAMPLE], width, name)
        if index is not None:
            aside.notes.append(
                f"{name}: words taken from column {index + 1} (--column chooses another)"
            )
    if index is None:
        return [(line, cell) for line, cells in rows for cell in cells if cell]
    if joint is not None:
        _keep_meanings(rows, index, labels or list(keys), joint, aside)
    return [(line, cells[index]) for line, cells in rows if index < len(cells) and cells[index]]


def _parse_json(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise PickpocketError(f"{name}: JSON nested too deeply") from None
    except json.JSONDecodeError as error:
        try:  # JSON Lines
            return [json.loads(line) for line in text.split("\n") if line.strip()]
        except (ValueError, RecursionError):
            raise PickpocketError(f"{name}:{error.lineno}: not valid JSON: {error.msg}") from None
    except ValueError as error:
        raise PickpocketError(f"{name}: not valid JSON: {error}") from None


def _cell(value: Any) -> str:
    return value.strip() if isinstance(value, str) else "" if value is None else json.dumps(value)


def _json_object(data: dict[str, Any], column: str | None, name: str, aside: Aside) -> list[str]:
    nested = {key: value for key, value in data.items() if isinstance(value, list | dict)}
    if column in nested:
        return _json_words(nested[column], None, name, aside)
    if len(data) <= 20 and (len(nested) == 1 or column):
        for key, value in nested.items():
            if key.lower() in (*WORD_LABELS, "data", "entries", "items", "list", "dictionary"):
                return _json_words(value, column, name, aside)
    if column in ("1", "keys"):
        return _keys(data, aside)
    # Keys that cannot be words are groups (by initial or by length), or row numbers.
    if column in ("2", "values") or not any(len(key) > 2 and is_word(key) for key in data):
        values = list(data.values())
        if all(isinstance(value, list) for value in values):
            values = [item for value in values for item in value]
        return _json_words(values, None if column in ("2", "values") else column, name, aside)
    lists = [value for value in spread(list(nested.values())) if isinstance(value, list)]
    items = [item for value in lists for item in value[:20]]
    if share(isinstance(item, str) and len(item) > 2 and is_word(item) for item in items) > 0.8:
        if len(data) == 1:
            return _json_words(lists[0], column, name, aside)
        if len(set(map(_cell, items))) > 0.6 * len(items):
            raise PickpocketError(
                f"{name}: both the keys and their lists hold words; say --column keys or "
                "--column values"
            )
    if len(data) == len(lists) == 1 and all(isinstance(item, dict) for item in items):
        return _json_words(lists[0], column, name, aside)
    return _keys(data, aside)


def _keys(data: dict[str, Any], aside: Aside) -> list[str]:
    def meaning(value: Any) -> str:
        if isinstance(value, dict):
            fields = {key.lower(): field for key, field in value.items()}
            return meaning(next((fields[label] for label in MEANING_LABELS if label in fields), ""))
        if isinstance(value, list):
            return meaning(value[0]) if value else ""
        return value if isinstance(value, str) else ""

    aside.define((key.strip(), meaning(value)) for key, value in data.items())
    return list(data)


def _json_words(data: Any, column: str | None, name: str, aside: Aside) -> list[str]:
    if isinstance(data, dict):
        return _json_object(data, column, name, aside)
    labels: list[str] = []
    if data and all(isinstance(item, dict) for item in data):
        keys = list(dict.fromkeys(key for item in spread(data) for key in item))
        labels = [key.lower() for key in keys]
        rows = [(0, [_cell(item.get(key)) for key in keys]) for item in data]
        if not keys:
            return []
        if wanted := column or next((label for label in WORD_LABELS if label in labels), None):
            column = ALL if wanted == ALL else str(_chosen(wanted, labels, len(keys), name) + 1)
    elif data and all(isinstance(item, list) for item in data):
        rows = [(0, [_cell(value) for value in item]) for item in data]
    else:
        return [cell for item in data if (cell := _cell(item))]
    return [word for _, word in pick(rows, column, name, aside, keys=labels)]


def from_json(text: str, column: str | None, name: str, aside: Aside) -> list[Entry]:
    """The words of an array, of an object keyed by word, or of records."""
    return [(0, word.strip()) for word in _json_words(_parse_json(text, name), column, name, aside)]
