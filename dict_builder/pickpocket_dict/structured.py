"""Find the words in a list that a program wrote or reads: JSON, or an array in source code."""

import json
import re
from typing import Any

from pickpocket.errors import PickpocketError
from pickpocket_dict.aside import Aside
from pickpocket_dict.glossary import MEANING_LABELS, WORD_LABELS, label
from pickpocket_dict.markup import HTML_TAG
from pickpocket_dict.tables import ALL, Entry, bare, chosen, is_word, labelled, pick, share, spread

_JSON = re.compile(r'(?P<above>(\s*+(#|//).*+)*+)\s*(\[\s*(["\[\]{]|$)|\{\s*("|\}|$))')
_LAST_COMMA = re.compile(r'",\s*\]\s*$')  # which JSON forbids, and programs allow
_TAG_FIRST = re.compile(r"\s*(?=<(\?xml|!doctype|!--|[a-z][\w:]*[\s>]))", re.IGNORECASE)
_STRING = re.compile(r""""((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'""")
_REMARKS = re.compile(r"(?m)(^|(?<=[,\[{;] ))[ \t]*+(//|#).*|^/\*(?s:.{0,4000}?)\*/")
_ARRAY = re.compile(
    rf"(?:\A|=|\bdefault|\breturn)[\w\s.&!<>]{{0,40}}+(?:\(\s*)?[\[({{]"
    rf"(?P<strings>(?:\s*+(?:{_STRING.pattern})\s*+,?){{2,}}+)\s*[\])}}]"
)
_CODE = re.compile(
    r"(?m)^\s*+(<\?php|(export |static |public |final )*(const|let|var|val) [^=\n]{1,60}=|"
    r"(?i:insert into|create table) |(def|function) \w+\(|module\.exports|export default|"
    r"[\w$]+ ?= ?[\[({]\s*($|[\"'\[({]))"
)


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
            return meaning(next((fields[key] for key in MEANING_LABELS if key in fields), ""))
        if isinstance(value, list):
            return meaning(value[0]) if value else ""
        return value if isinstance(value, str) else ""

    words = bare(list(data), aside.language)
    aside.define(zip(words, map(meaning, data.values()), strict=True))
    return words


def _json_words(data: Any, column: str | None, name: str, aside: Aside) -> list[str]:
    if isinstance(data, dict):
        return _json_object(data, column, name, aside)
    labels: list[str] = []
    if data and all(isinstance(item, dict) for item in data):
        keys = list(dict.fromkeys(key for item in spread(data) for key in item))
        labels = [label(key) for key in keys]
        rows = [(0, [_cell(item.get(key)) for key in keys]) for item in data]
        if not keys:
            return []
        if column and column != ALL:
            column = str(chosen(column, labels, len(keys), name) + 1)
        elif not column and (index := labelled(labels, aside.language)) is not None:
            column = str(index + 1)
    elif data and all(isinstance(item, list) for item in data):
        rows = [(0, [_cell(value) for value in item]) for item in data]
    else:
        return bare([cell for item in data if (cell := _cell(item))], aside.language)
    return [word for _, word in pick(rows, column, name, aside, keys=labels)]


def _arrays(text: str) -> list[str] | None:
    """The strings of a program that is little but arrays of them."""
    code = _REMARKS.sub("", text)
    arrays = [array["strings"] for array in _ARRAY.finditer(code)]
    strings = [one or other for array in arrays for one, other in _STRING.findall(array)]
    if 2 * len(strings) <= len(_STRING.findall(code)):
        return None
    return [re.sub(r"\\u([\da-fA-F]{4})", lambda at: chr(int(at[1], 16)), s) for s in strings]


def entries(text: str, name: str, column: str | None, aside: Aside) -> list[Entry] | None:
    """The words of an array, of an object keyed by word, or of records. None for plain text."""
    words: list[str] | None
    if (start := _JSON.match(text)) and not _LAST_COMMA.search(text[-100:]):
        text = "\n" * start["above"].count("\n") + text[start.end("above") :]
        words = _json_words(_parse_json(text, name), column, name, aside)
    elif start or _CODE.search(text, 0, 2000) or re.match(r"""\s*[\[({]\s*["']""", text):
        if not (words := _arrays(text)):
            raise PickpocketError(
                f"{name}: a program, and not just an array of words; save them one a line"
            )
        words = bare(words, aside.language)
    elif (start := _TAG_FIRST.match(text)) and not HTML_TAG.match(text, start.end()):
        raise PickpocketError(f"{name}: a web page or XML, not a word list; save it as plain text")
    else:
        return None
    return [(0, word) for word in words]
