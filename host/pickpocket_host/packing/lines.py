"""Line numbers: each file of a merged module keeps its own, at an offset."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

LINES_FILE = "lines.txt"
_STEP = 100  # offsets are round, so that a person can subtract them
_ROOM = 5  # for the statements that packing adds after a file's last


class Span(NamedTuple):
    """Line `offset` + n of `package` is line n of `path`."""

    package: str
    offset: int
    path: str


def room_for(length: int) -> int:
    return -(-(length + _ROOM) // _STEP) * _STEP


def table_text(spans: Iterable[Span]) -> str:
    return "".join(f"{package} {offset} {path}\n" for package, offset, path in sorted(spans))


def true_place(spans: Iterable[Span], place: str) -> str:
    """`pickpocket.snaffle:1207` as `snaffle/screens/table.py:7`.

    A place that is in no packed module is given back.
    """
    name, _, line = place.partition(":")
    if not line.isdigit() or name.endswith(".py") or "." not in name:
        return place
    name = name.partition(".")[2]
    before = [span for span in spans if span.package == name and span.offset < int(line)]
    _, offset, path = max(before, default=(name, 0, name.replace(".", "/") + ".py"))
    return f"{path}:{int(line) - offset}"


def source_lines(tree: ast.Module) -> list[str]:
    """The code, with each statement on the line where it began in its file."""
    text = ast.unparse(tree)
    pairs = zip(_statements(ast.parse(text)), _statements(tree), strict=True)
    starting = {new.lineno: old for new, old in pairs}
    lines: list[str] = []
    open_indent = None  # that of the last line, if another statement may join it
    for number, line in enumerate(text.split("\n"), 1):
        if not line:
            continue
        statement = starting.get(number)
        wanted = getattr(statement, "lineno", 0)
        simple = statement is not None and not hasattr(statement, "body")
        indent = len(line) - len(line.lstrip()) if simple else None
        if simple and indent == open_indent and wanted <= len(lines):
            lines[-1] += "; " + line.lstrip()
        else:
            lines += [""] * (wanted - len(lines) - 1) + [line]
        open_indent = indent
    return lines


def _statements(node: ast.AST) -> list[ast.stmt]:
    found = [node] if isinstance(node, ast.stmt) else []
    for block in ("body", "handlers", "orelse", "finalbody"):
        for child in getattr(node, block, ()):
            found += _statements(child)
    return found
