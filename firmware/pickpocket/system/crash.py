"""The traceback for the crash log, with the files and lines that the source has."""

import io
import sys

from pickpocket.system.assets import open_asset

CRASH_LOG = "crash.log"
_PACKAGE = "pickpocket."


def traceback_of(error: Exception) -> str:
    if sys.implementation.name != "micropython":
        from traceback import format_exception

        return "".join(format_exception(error))
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return "\n".join(_in_source(line) for line in text.getvalue().split("\n"))


def _in_source(line: str) -> str:
    """Files are packed together. Each row of lines.txt says where a file starts in its module."""
    parts = line.split(", ")
    if len(parts) < 2 or not (parts[0].startswith('  File "') and parts[1].startswith("line ")):
        return line
    packed_as, packed_line = parts[0].split('"')[1], int(parts[1].split()[1])
    if packed_as.startswith(_PACKAGE):
        packed_as = packed_as[len(_PACKAGE) :].replace(".", "/") + ".py"
    place = packed_as, packed_line
    unit = "/" + packed_as.replace("/__init__", "")
    with open_asset("lines.txt") as file:
        for row in file:
            package, offset, path = row.decode().split()
            if unit.endswith("/%s.py" % package.replace(".", "/")) and int(offset) < packed_line:
                place = path, packed_line - int(offset)
    return ", ".join(['  File "%s", line %d' % place] + parts[2:])
