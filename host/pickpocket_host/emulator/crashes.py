"""A crash in the firmware, as a traceback of the source's own files, lines and functions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import TracebackException

from pickpocket.errors import PickpocketError
from pickpocket_host.packing.firmware import FIRMWARE, true_place

_START = "Traceback (most recent call last):"
_PRINTED = re.compile(re.escape(_START) + r"\n(?:  .*\n)*.*")
_NOT_FIRMWARE = re.compile(r'  File "(<stdin>|pickpocket_host/).*\n')
_PACKED = re.compile(r'File "(pickpocket[./][^"]*?)(?:/__init__)?(?:\.py)?", line (\d+)')


class Stopped(PickpocketError):
    """A MicroPython that ran the firmware has stopped, having `printed` this."""

    def __init__(self, message: str, printed: str = "") -> None:
        super().__init__(message)
        self.printed = printed


class Crash(Exception):
    """Its text is the traceback."""

    def __init__(self, traceback: str, where: str) -> None:
        super().__init__(traceback)
        self.where = where


def _in_source(place: re.Match[str]) -> str:
    path, _, line = true_place(f"{place[1].replace('/', '.')}:{place[2]}").partition(":")
    return f'File "{path}", line {line}'


def _traceback(error: Exception) -> str:
    """Nothing, unless `error` tells of a crash in the firmware."""
    if isinstance(error, Stopped):
        found = _PRINTED.search(error.printed.replace("\r\n", "\n"))
        return _PACKED.sub(_in_source, _NOT_FIRMWARE.sub("", found[0])) + "\n" if found else ""
    told = TracebackException.from_exception(error)
    ours = [Path(frame.filename).is_relative_to(FIRMWARE) for frame in told.stack]
    if isinstance(error, PickpocketError) or not any(ours):
        return ""
    del told.stack[: ours.index(True)]
    return "".join(told.format())


@contextmanager
def noticing_crashes(where: str = "") -> Iterator[None]:
    """Raises one as a `Crash`, whichever interpreter it happened on."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, Crash) and (traceback := _traceback(error)):
            raise Crash(traceback, where) from None
        raise
