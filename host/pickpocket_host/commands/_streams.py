"""Make the standard streams safe to use, however the command was started."""

import errno
import io
import os
import sys
from typing import Any


class _Closed(io.RawIOBase):
    """Fails when it is used, so that a command which has no need of it still runs."""

    def __init__(self, name: str) -> None:
        self._name = name

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise OSError(errno.EBADF, f"{self._name} is closed")

    def write(self, data: Any) -> int:
        return self.readinto(data) if data else 0


def prepare() -> None:
    for number in range(3):
        try:
            os.fstat(number)
        except OSError:  # or the next file to be opened would take its place
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("standard input")), "utf-8")
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Closed("standard output")), "utf-8")
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
