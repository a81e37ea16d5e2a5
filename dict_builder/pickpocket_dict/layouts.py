"""Find the words in a list's text, among its titles, comments, counts and definitions."""

import csv
import re
from collections.abc import Callable
from itertools import groupby
from operator import methodcaller
from textwrap import shorten

from pickpocket.errors import PickpocketError
from pickpocket_dict import glossary, structured, tables, worksheets
from pickpocket_dict.aside import Aside
from pickpocket_dict.markup import INVISIBLE, Articles, plain_word, unstyled
from pickpocket_dict.tables import Entry, Row, is_number, is_sorted, precedes, share, spread

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_OFFICE_HEAD = re.compile(r"OOoUserDict1\n(?:\w+: .*\n)*---$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n)+---$", re.MULTILINE)
_COMMENT = re.compile(r"""["']?(#|//|%|;\s|--\s)|sep=.$|[-=_*|:+\s]{3,}$""")
_BULLET = re.compile(
    r"(?:[-*+·–—]\s+(?:\[[ xX]\]\s+)?|[•◦▪■□●○☐☑✓✔➢►→\uf0a7\uf0b7]\s*|"
    r"\(?\d+(?:[.)]|\.?\)|\.-| [-–] )\s*(?=[^\W\d]|\*\*|[¡¿])|[a-z]\)\s+)"
)
_NUMBERED_ROW = re.compile(r"(?:\d+[.)]\s*+[^\s\d.),;]++[\s,;]*+){2,}")
_GROUP = re.compile(r"([^:,;\t]+):\s+((?:[^:,;]+[,;]){2,}+[^:,;]*)")
_DEFINED = re.compile(r"(\S+?)(?::\s|\s+[-–—=:#]\s|\s+#|\s+[(\[]|\s{2,}|\t)")
_BEFORE_MEANING = re.compile(r"""^(\s*\([^()]{1,12}\)(?=\s*[-–—=:]))?[-–—=:#,;"'”’»\s\d.]*""")
_QUOTED = re.compile(r'"[^"]*"|&#?\w+;|<[^<>]*>')  # with HTML, which may hold a delimiter too
_FLAGGED = re.compile(r"[^\s/,;|=:<]+/(\S+)")
_DELIMITERS = "\t;,|=:"
_QUOTES = "\"'“”„‘’«»`"
_TITLE_LINES = 12


def _lines(text: str) -> tuple[list[Entry], list[int], set[int]]:
    """The lines that hold something, how many stand above each gap, and which had a bullet."""
    lines: list[Entry] = []
    gaps: list[int] = []
    bulleted: set[int] = set()
    for number, line in enumerate(text.split("\n"), 1):
        if line.isalpha():
            lines.append((number, line))
        elif not line.strip().strip(',;"\t '):
            if lines and gaps[-1:] != [len(lines)]:
                gaps.append(len(lines))
        elif not _COMMENT.match(line.strip()):
            line = line.strip(" \u00a0")
            if line[0].isdigit() and _NUMBERED_ROW.fullmatch(line.strip()):
                lines += [(number, word) for word in re.findall(r"[^\s\d.),;]+", line)]
                bulleted.add(number)
                continue
            if bullet := _BULLET.match(line):
                line = line[bullet.end() :]
                bulleted.add(number)
            lines.append((number, unstyled(line)))
        elif len(lines) == 1 and line.strip()[:3] in ("---", "===") and not gaps:
            gaps.append(1)  # an underlined title
    return lines, [gap for gap in gaps if gap < len(lines)], bulleted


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
        if len(block) > 2 and all(map(str.isalpha, block)) and block[1].islower():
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


def _delimiter(sample: list[str], language: str) -> str | None:
    """The character that parts the columns, if this is a table."""
    for delimiter in _DELIMITERS:
        rows = [_QUOTED.sub("_", line).split(delimiter) for line in sample]
        parted = [[cell.strip() for cell in cells] for cells in rows if len(cells) > 1]
        if tables.names_columns(sample[0].split(delimiter)):
            return delimiter
        if len(parted) <= 0.6 * len(sample):
            continue
        # A comma that follows several words lies within a definition, unless columns line up.
        firsts = tables.bare([cells[0] for cells in parted], language)
        tight = share(" " not in first or is_number(first) for first in firsts) > 0.5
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
        cause = "a quotation is never closed" if '"' in lines[start][1] else "a cell is too long"
        raise PickpocketError(f"{name}:{lines[start][0]}: {cause}") from None
    return rows


def _first_word(line: str) -> str:
    """The word on a line of a list that mostly has one word a line; a phrase stays whole."""
    line = line.strip()
    if line.isalpha() or not line:
        return line
    if defined := _DEFINED.match(line):
        return plain_word(defined[1].strip(_QUOTES + ",;"))
    first, *rest = line.split()
    if rest and (all(map(is_number, rest)) or (first.isupper() and not line.isupper())):
        return first.strip(_QUOTES + ",;")
    line = plain_word(line.rstrip(",;"))
    return line[1:-1].strip() if line[:1] in _QUOTES and line[-1:] in _QUOTES else line


def _keep_meanings(found: list[Entry], lines: list[Entry], aside: Aside) -> None:
    """What follows the word on each line."""
    longer = {at: line for at, line in lines if not line.isalpha()}
    rests = ((word, longer[at].partition(word)[2]) for at, word in found if word and at in longer)
    aside.define((word, _BEFORE_MEANING.sub("", rest).strip(_QUOTES)) for word, rest in rests)


def _has_heading(entries: list[Entry], name: str, aside: Aside) -> bool:
    """Whether a label such as "word" on the first line heads the list, or is its first word."""
    (line, first), rest = entries[0], [word for _, word in entries[1 : tables.SAMPLE]]
    label = glossary.label(first)
    names = glossary.habits(aside.language).names
    if not rest or label not in (*glossary.WORD_LABELS, *names):
        return False
    if _shape(first) not in map(_shape, rest):
        return True
    if len(rest) > 1 and is_sorted(rest):
        return not precedes(first, rest[0])
    in_a_table = name.lower().endswith((".csv", ".tsv", ".xlsx"))
    if in_a_table or (label in (*glossary.SURE_WORD_LABELS, *names) and not first.islower()):
        return True
    aside.notes.append(f"{name}:{line}: {first} may be a header (--remove {first} leaves it out)")
    return False


def _without_head(text: str, name: str) -> str:
    """Blank lines in place of what an office suite or a notes app puts above the words."""
    if not (head := _OFFICE_HEAD.match(text) or _FRONT_MATTER.match(text)):
        return text
    body = text[head.end() :]
    if head.re is _OFFICE_HEAD:
        if "type: negative" in head[0]:
            raise PickpocketError(f"{name}: a list of words that the spelling checker is to refuse")
        body = body.replace("=", "")  # where a word may be hyphenated
    return "\n" * head[0].count("\n") + body


def _body(text: str, name: str, aside: Aside) -> list[Entry]:
    """The lines below the title, and below any such as "Date: 3 May", less the headings."""
    lines, gaps, bulleted = _lines(_without_head(text, name))
    top = _title_lines(lines, gaps)
    if share(":" in line for _, line in spread(lines[top + 2 :])) < 0.5:
        for index, (_, line) in enumerate(lines[: min(_TITLE_LINES, len(lines) - 2)]):
            key, colon, _ = line.partition(":")
            if colon and index <= top + 1 and key.strip().lower() in glossary.ABOUT_LABELS:
                top = max(top, index + 1) if index <= top or " " in lines[top][1] else top
    if top:
        aside.notes.append(f"{name}:{lines[0][0]}: taken as the title: {lines[0][1].strip()[:60]}")
        del lines[:top]
    if found := worksheets.headings(lines, [gap - top for gap in gaps if gap > top], bulleted):
        named = ", ".join(line.strip() for at, line in lines if at in found)
        aside.notes.append(f"{name}:{min(found)}: taken as headings: {shorten(named, 200)}")
        lines = [(at, line) for at, line in lines if at not in found]
    counted = len(lines) > 1 and lines[0][1].strip().isdecimal()  # by the number of its entries
    del lines[:counted]
    flags = (_FLAGGED.match(line) for _, line in spread(lines))  # or endings, as in alto/a
    if share(f and (counted or not f[1].islower()) for f in flags) > (0.1 if counted else 0.5):
        raise PickpocketError(
            f"{name}: a hunspell dictionary without its affixes; put its .aff file beside it"
        )
    return lines


def _groups(lines: list[Entry], name: str, column: str | None, aside: Aside) -> list[Entry] | None:
    """The words of lines such as "Farm animals: cow, hen, goat", if the list is made of those."""

    def group(line: str) -> tuple[str, list[str]] | None:
        if not (found := _GROUP.fullmatch(line.rstrip(". "))):
            return None
        heading, *words = tables.bare([found[1], *re.split("[,;]", found[2])], aside.language)
        return (heading, words) if share(map(tables.is_word, filter(None, words))) > 0.7 else None

    sample = [group(line) for _, line in spread(lines)]
    if column not in (None, tables.ALL) or share(sample) <= 0.6:
        return None
    if not column and len(lines) > 1 and share(each and " " in each[0] for each in sample) <= 0.5:
        raise PickpocketError(
            f"{name}:{lines[0][0]}: words on both sides of the colons; say --column all to take "
            "those after them, or --column 1 to take those before"
        )
    grouped = ((number, group(line) or ("", [line])) for number, line in lines)
    return [(number, word) for number, (_, words) in grouped for word in words if word]


def _refuse_prose(rows: list[Row], sample: list[str], name: str) -> None:
    """Sentences and phrases look like words with their definitions, but for how they start."""
    if share(_DEFINED.match(line) or _first_word(line) != line.strip() for line in sample) > 0.5:
        return
    cells = [cells for _, cells in rows[: tables.SAMPLE] if cells]
    firsts = [word for word, _ in groupby(first for first, *_ in cells)]
    if share(any(map(is_number, row[:2])) for row in cells) > 0.5:
        return
    if len(cells) > 3 and is_sorted(firsts) and 3 * len(firsts) > len(cells):
        return
    telling = {word.lower() for word in firsts if len(word) > 2}
    sentences = share(re.search(r"\w[.!?][\"”]?( [A-Z]|$)", line) for line in sample)
    if sentences > 0.5 or (len(cells) > 2 and len(telling) < 0.75 * len(cells)):
        raise PickpocketError(
            f"{name}:{rows[0][0]}: sentences or phrases, not a word list; say --column all to "
            "take every word, or --column 1 to take the first of each line"
        )


def entries(text: str, name: str, column: str | None, aside: Aside) -> list[Entry]:
    """What stands for a word on each line of `text`."""
    text = INVISIBLE.sub("", text)
    text = _FENCE.sub("", text) if "```" in text else text
    if (found := structured.entries(text, name, column, aside)) is not None:
        return found
    if not (lines := _body(text, name, aside)):
        return []
    if not column and (found := worksheets.beside_alphagrams(lines, name, aside)):
        return found
    if (found := _groups(lines, name, column, aside)) is not None:
        return found
    if column != tables.ALL and (sides := worksheets.separated(lines, name, column, aside)):
        return [(at, _first_word(cell)) for at, cell in tables.pick(sides, column, name, aside)]

    sample = [line for _, line in spread(lines)]
    delimiter = _delimiter(sample, aside.language)
    # A table's articles come off once its column is known.
    if not delimiter and (articles := Articles.of(sample, aside.language)):
        lines = [(number, articles.off(line)) for number, line in lines]
        sample = [line for _, line in spread(lines)]
    if delimiter:
        rows = _rows(lines, delimiter, name)
    elif column or share(len(plain_word(line).split()) > 1 for line in sample) > 0.6:
        rows = _spaced_rows(lines, sample)
        if not column:
            _refuse_prose(rows, sample, name)
    else:
        rows = []
    if rows and (column or any(sum(map(bool, cells)) > 1 for _, cells in rows)):
        joint = delimiter and {",": ", ", ";": "; ", ":": ": "}.get(delimiter, " ")
        cells = tables.pick(rows, column, name, aside, joint)
        found = [(number, _first_word(cell)) for number, cell in cells]
        if not delimiter and len(found) <= len(lines):
            _keep_meanings(found, lines, aside)
        return found
    if rows:
        lines = [(number, "".join(cells)) for number, cells in rows if any(cells)]
        words = tables.bare([line for _, line in lines], aside.language)
        lines = [(number, word) for (number, _), word in zip(lines, words, strict=True)]
    found = [line if line[1].isalpha() else (line[0], _first_word(line[1])) for line in lines]
    if found and _has_heading(found, name, aside):
        aside.notes.append(f"{name}:{found[0][0]}: taken as the header: {found[0][1]}")
        del found[0]
    _keep_meanings(found, lines, aside)
    return found
