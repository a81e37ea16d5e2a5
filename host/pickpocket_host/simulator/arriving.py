"""Lines from a pipe or a terminal, with something else to do while none comes."""

from collections.abc import Callable, Iterator
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

_LONGEST_LINE = 1 << 16


def arriving(stream: BinaryIO, meanwhile: Callable[[], object] | None) -> Iterator[str]:
    # A thread that waits inside a buffered stream would hold its lock as Python exits.
    raw = getattr(stream, "raw", stream)
    lines: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        try:
            while line := raw.readline(_LONGEST_LINE):
                lines.put(line)
        except OSError:
            pass  # it is closed
        lines.put(b"")

    Thread(target=read, daemon=True).start()
    while True:
        while meanwhile and lines.empty():
            meanwhile()
        if not (line := lines.get()):
            return
        yield line.decode("utf-8-sig", "replace")
