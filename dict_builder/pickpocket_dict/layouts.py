"""Find the words in a list's text, among its titles, comments, counts and definitions."""

import csv
import re
from collections.abc import Callable
from operator import methodcaller

from pickpocket.errors import PickpocketError
from pickpocket_dict import tables
from pickpocket_dict.aside import Aside
from pickpocket_dict.tables import Entry, Row, is_number, is_sorted, precedes, share, spread

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"))
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_JSON = re.compile(r'(?P<above>(\s*+(#|//).*+)*+)\s*(\[\s*(["\[\]{]|$)|\{\s*("|\}|$))')
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html)", re.IGNORECASE)
_COMMENT = re.compile(r"""["']?(#|//|%|;\s|--\s)|sep=.$|[-=_*|:+\s]{3,}$""")
_BULLET = re.compile(r"(?:[-*•·–]\s+|•|\d+[.)]\s*(?=[^\W\d]))")
_DEFINED = re.compile(r"(\S+?)(?::\s|\s+[-–—=:#]\s|\s+#|\s+[(\[]|\s{2,}|\t)")
_BEFORE_MEANING = re.compile(r"""^[-–—=:#,;"'”’»\s\d.]*""")
_QUOTED = re.compile(r'"[^"]*"')
_FLAGGED = re.compile(r"[^\s/,;|=:]+/\S+")
_DELIMITERS = "\t;,|=:"
_QUOTES = "\"'“”„‘’«»`"
_TITLE_LINES = 12


def _lines(text: str) -> tuple[list[Entry], list[int]]:
    """The lines that hold something, and how many of them stand above each gap."""
    lines: list[Entry] = []
    gaps: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.isalpha():
            lines.append((number, line))
        elif not line.strip().strip(',;"\t '):
            if lines and gaps[-1:] != [len(lines)]:
                gaps.append(len(lines))
        elif not _COMMENT.match(line.strip()):
            line = line.strip(" \u00a0")
            lines.append(
                (number, line[bullet.end() :] if (bullet := _BULLET.match(line)) else line)
            )
        elif len(lines) == 1 and line.strip()[:3] in ("---", "===") and not gaps:
            gaps.append(1)  # an underlined title
    return lines, [gap for gap in gaps if gap < len(lines)]


def _shape(line: str) -> tuple[object, ...]:
    """What the lines of one list have in common, and a title seldom shares."""
    line = line.strip().rstrip(",;\t")
    first = re.split(r"[\s,;|]", line, maxsplit=1)[0].strip(_QUOTES + ":")
    case = "number" if is_number(first) else first.isupper() + 2 * first[:1].isupper()
    marks = tuple(mark in line for mark in "\t;|")
    return case, marks, first == line.strip(_QUOTES), line[-1:].isdigit()


def _title_lines(lines: list[Entry], gaps: list[int]) -> int:
    """How many lines at the top are a title: a short block, set off by a gap, unlike the rest."""
    top = 0
    for index, gap in enumerate(gaps[:3]):
        block, body = [line for _, line in lines[top:gap]], lines[gap:]
        if len(block) > _TITLE_LINES or len(body) < min(len(block) + 1, 3):
            break
        if any(tables.names_columns(re.split(f"[{_DELIMITERS}]", line)) for line in block):
            break
        shapes = {_shape(line) for _, line in spread(body)}
        unlike = share(_shape(line) not in shapes for line in block) > 0.5
        lone = len(block) == 1 and index == len(gaps) - 1 and len(body) > 2
        if not unlike and lone and block[0].replace(" ", "").isalpha():
            # A lone line above the only gap is a title if it breaks the list's order or, where
            # there is no order, if it has a capital.
            words = [line for _, line in body[: tables.SAMPLE]]
            in_order = precedes(block[0], words[0])
            unlike = not in_order if is_sorted(words) else block[0][:1].isupper()
        if not unlike:
            break
        top = gap
    return top


def _delimiter(sample: list[str]) -> str | None:
    """The character that parts the columns, if this is a table."""
    for delimiter in _DELIMITERS:
        rows = [_QUOTED.sub("_", line).split(delimiter) for line in sample]
        parted = [[cell.strip() for cell in cells] for cells in rows if len(cells) > 1]
        if tables.names_columns(sample[0].split(delimiter)):
            return delimiter
        if len(parted) <= 0.6 * len(sample):
            continue
        # A comma that follows several words lies within a definition, unless columns line up.
        tight = share(" " not in cells[0] or is_number(cells[0]) for cells in parted) > 0.5
        aligned = len(parted) > 2 and len(set(map(len, rows))) == 1
        last = share(" " not in cells[-1] for cells in parted) > 0.9
        if tight or delimiter == "\t" or (aligned and last):
            return delimiter
    return None


def _spaced_rows(lines: list[Entry], sample: list[str]) -> list[Row]:
    """Columns parted by spaces. Beside a count, "ice cream" is a phrase and not ICE, defined."""
    pairs = [cells for line in sample if len(cells := line.split()) == 2]
    split: Callable[[str], list[str]] = str.split
    if sum(is_number(cells[1]) for cells in pairs) > 0.6 * len(sample):
        split = methodcaller("rsplit", None, 1)
    elif sum(is_number(cells[0]) for cells in pairs) > 0.6 * len(sample):
        split = methodcaller("split", None, 1)
    return [(at, [cell.strip(_QUOTES + ",;: ") for cell in split(line)]) for at, line in lines]


def _rows(lines: list[Entry], delimiter: str, name: str) -> list[Row]:
    sample = [line for _, line in spread(lines)]
    # Tab-separated definitions often open a quotation that they never close.
    quoted = delimiter != "\t" or all(line.count('"') % 2 == 0 for line in sample)
    reader = csv.reader(
        (line + "\n" for _, line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=False,
    )
    rows: list[Row] = []
    start = 0
    try:
        for cells in reader:
            if any(cell.count("\n") > 20 for cell in cells) or (
                reader.line_num == len(lines) and cells and cells[-1].endswith("\n")
            ):
                raise csv.Error
            rows.append((lines[start][0], [cell.strip().strip(_QUOTES) for cell in cells]))
            start = reader.line_num
    except csv.Error:
        raise PickpocketError(f"{name}:{lines[start][0]}: a quotation is never closed") from None
    return rows


def _first_word(line: str) -> str:
    """The word on a line of a list that mostly has one word a line; a phrase stays whole."""
    line = line.strip()
    if line.isalpha() or not line:
        return line
    if defined := _DEFINED.match(line):
        return defined[1].strip(_QUOTES + ",;")
    first, *rest = line.split()
    if rest and (all(map(is_number, rest)) or (first.isupper() and not line.isupper())):
        return first.strip(_QUOTES + ",;")
    line = line.rstrip(",;")
    return line[1:-1].strip() if line[:1] in _QUOTES and line[-1:] in _QUOTES else line


def _keep_meanings(found: list[Entry], lines: dict[int, str], aside: Aside) -> None:
    """What follows the word on each line."""
    rests = (
        (word, lines[at].partition(word)[2]) for at, word in found if word and word != lines[at]
    )
    aside.define((word, _BEFORE_MEANING.sub("", rest).strip(_QUOTES)) for word, rest in rests)


def _has_heading(entries: list[Entry], name: str) -> bool:
    """Whether "word" on the first line heads the list, rather than being its first word."""
    first, rest = entries[0][1], [word for _, word in entries[1 : tables.SAMPLE]]
    if first.lower().rstrip(":") not in tables.WORD_LABELS or not rest:
        return False
    if is_sorted(rest) and len(rest) > 1:
        return not precedes(first, rest[0])
    in_a_table = name.lower().endswith((".csv", ".tsv", ".xlsx"))
    return in_a_table or _shape(first) not in map(_shape, rest)


def entries(text: str, name: str, column: str | None, aside: Aside) -> list[Entry]:
    """What stands for a word on each line of `text`."""
    if not text.isascii():
        text = text.translate(_INVISIBLE)
    text = _FENCE.sub("", text) if "```" in text else text
    if start := _JSON.match(text):
        text = "\n" * start["above"].count("\n") + text[start.end("above") :]
        return tables.from_json(text, column, name, aside)
    if _MARKUP.match(text):
        raise PickpocketError(f"{name}: a web page or XML, not a word list; save it as plain text")
    lines, gaps = _lines(text)
    if top := _title_lines(lines, gaps):
        aside.notes.append(f"{name}:{lines[0][0]}: taken as the title: {lines[0][1].strip()[:60]}")
        del lines[:top]
    counted = len(lines) > 1 and lines[0][1].strip().isdecimal()  # by the number of its entries
    del lines[:counted]
    if share(_FLAGGED.match(line) for _, line in spread(lines)) > (0.1 if counted else 0.5):
        raise PickpocketError(
            f"{name}: a hunspell dictionary without its affixes; put its .aff file beside it"
        )
    if not lines:
        return []

    sample = [line for _, line in spread(lines)]
    if delimiter := _delimiter(sample):
        rows = _rows(lines, delimiter, name)
    elif column or share(len(line.split()) > 1 for line in sample) > 0.6:
        rows = _spaced_rows(lines, sample)
    else:
        rows = []
    if rows and (column or any(sum(map(bool, cells)) > 1 for _, cells in rows)):
        joint = delimiter and {",": ", ", ";": "; ", ":": ": "}.get(delimiter, " ")
        cells = tables.pick(rows, column, name, aside, joint)
        found = [(number, _first_word(cell)) for number, cell in cells]
        if not delimiter and len(found) <= len(lines):
            _keep_meanings(found, dict(lines), aside)
        return found
    if rows:
        lines = [(number, "".join(cells)) for number, cells in rows if any(cells)]
    found = [(number, _first_word(line)) for number, line in lines]
    if found and _has_heading(found, name):
        aside.notes.append(f"{name}:{found[0][0]}: taken as the header: {found[0][1]}")
        del found[0]
    _keep_meanings(found, dict(lines), aside)
    return found
