"""MicroPython's end of the pipes to the emulated board; emulator/link.py has the other.

A message is a line of JSON. One from here is [operation, values, wants a reply, length], followed
by that many bytes of data. One from the host is [command, values, ticks]. Either side serves the
other's requests while it waits for a "reply", so a timer can fire in the middle of an SPI write.
"""

import json

from pickpocket_host.emulator.onboard.console import Console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Relay:
    def __init__(self, reading: int, writing: int) -> None:
        self._in = open(reading, "rb")
        self._out = open(writing, "wb")
        self._ticks = 0
        self._levels = ""  # of all the pins, until the next message
        self.timers: dict[int, Callable[[], object]] = {}
        self.console = Console(self)

    def ticks(self) -> int:
        return self._ticks

    def tell(self, operation: str, *values: "Any") -> None:
        self._levels = ""
        self._out.write((json.dumps((operation, values, 0, -1)) + "\n").encode())

    def ask(self, operation: str, *values: "Any", data: "Any" = None) -> "Any":
        if operation == "pin_read":
            self._levels = self._levels or self.ask("pin_levels")
            if self._levels[values[0]] != "?":
                return int(self._levels[values[0]])
        length = -1 if data is None else len(data)
        self._out.write((json.dumps((operation, values, 1, length)) + "\n").encode())
        if length > 0:
            self._out.write(data)
        return self.serve()

    def serve(self) -> "Any":
        while True:
            line = self._in.readline()
            if not line:
                raise SystemExit
            command, values, self._ticks = json.loads(line)
            del line
            self._levels = ""
            if command == "reply":
                return values
            result = getattr(self.console, command)(*values)
            del values
            self.tell("reply", result)
