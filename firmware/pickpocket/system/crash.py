"""The traceback for the crash log, with the files and lines that the source has."""

import io
import sys

from pickpocket.system.assets import open_asset


def traceback_of(error: Exception) -> str:
    if sys.implementation.name != "micropython":
        from traceback import format_exception

        return "".join(format_exception(error))
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return "\n".join(_in_source(line) for line in text.getvalue().split("\n"))


def _in_source(line: str) -> str:
    """A package is packed as one module. Each row of lines.txt says where a file starts in one."""
    parts = line.split(", ")
    if len(parts) < 2 or not parts[1].startswith("line "):
        return line
    place, number = parts[0], int(parts[1][5:])
    with open_asset("lines.txt") as file:
        for row in file:
            package, offset, path = row.decode().split()
            if place.endswith('"%s"' % package) and int(offset) < number:
                parts[:2] = ['  File "%s"' % path, "line %d" % (number - int(offset))]
    return ", ".join(parts)
