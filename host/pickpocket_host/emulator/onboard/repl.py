"""A board's serial REPL, for the virtual device: friendly, raw, and raw with flow control.

The unix port's own will not do: 1.25 has no raw mode, and none has a soft reset.
"""

import os
import sys

from pickpocket_host.emulator.onboard.virtual import IDLE, MAIN, RAW, RUNNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

_WINDOW = 4096
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"


def _board_os(uname: "list[str]") -> object:
    """`os` with the `uname` that boards have and the unix port lacks."""
    from collections import namedtuple

    uname_result = namedtuple("uname_result", "sysname nodename release version machine")
    names = {name: getattr(os, name) for name in dir(os) if name[0] != "_" and name != "system"}
    names["uname"] = lambda: uname_result(*uname)
    return type("os", (), names)


class Repl:
    def __init__(self, state: "IO[bytes]", settings: "dict[str, Any]") -> None:
        self._state = state
        self._uname = settings["uname"]
        self._read = sys.stdin.buffer.read
        self._write = sys.stdout.buffer.write
        self._globals: dict[str, Any] = {"__name__": "__main__"}
        sys.modules["os"] = _board_os(self._uname)  # type: ignore[assignment]

    def serve(self, raw: bool) -> None:
        while True:
            try:
                self._state.write(IDLE)
                self._raw() if raw else self._friendly()
                raw = not raw
            except KeyboardInterrupt:
                pass  # it was meant for code that had just ended

    def _byte(self) -> int:
        return (self._read(1) or sys.exit())[0]

    def _reset(self, way: bytes) -> None:
        self._state.write(way)
        self._write(b"MPY: soft reboot\r\n")
        sys.exit()

    def _run(self, source: bytes, mode: str, separator: bytes) -> None:
        failure = None
        try:
            self._state.write(RUNNING)
            exec(compile(source, "<stdin>", mode), self._globals)
        except SystemExit as error:
            if error.args == (MAIN,):  # machine.reset()
                sys.exit()
        except BaseException as error:
            failure = error
        self._state.write(IDLE)
        self._write(separator)
        if failure:
            sys.print_exception(failure)  # type: ignore[attr-defined]
        self._write(separator)

    def _friendly(self) -> None:
        banner = ("\r\nMicroPython %s; %s\r\n>>> " % tuple(self._uname[3:])).encode()
        self._write(banner)
        line = b""
        while True:
            byte = self._byte()
            if byte == 1:
                self._write(b"\r\n")
                return
            if byte == 4:
                self._write(b"\r\n")
                self._reset(MAIN)
            elif byte in (2, 3):
                line = b""
                self._write(banner if byte == 2 else b"\r\n>>> ")
            elif byte == 13:
                self._write(b"\r\n")
                if line.strip():
                    self._run(line, "single", b"")
                line = b""
                self._write(b">>> ")
            elif byte in (8, 127):
                self._write(b"\b \b" if line else b"")
                line = line[:-1]
            elif byte >= 32:
                line += bytes((byte,))
                self._write(line[-1:])

    def _raw(self) -> None:
        self._write(_RAW_BANNER)
        source = bytearray()
        while True:
            byte = self._byte()
            if byte > 4 or byte == 0:
                source.append(byte)
                continue
            if byte == 2:
                return
            if byte == 1 and source != b"\x05A":
                self._write(_RAW_BANNER)
            elif byte == 4 and not source:
                self._write(b"OK\r\n")
                self._reset(RAW)
            elif byte != 3:
                if byte == 1:
                    source = self._paste()
                self._write(b"\x04" if byte == 1 else b"OK")
                self._run(bytes(source), "exec", b"\x04")
                self._write(b">")
            source = bytearray()

    def _paste(self) -> bytearray:
        self._write(b"R\x01" + _WINDOW.to_bytes(2, "little") + b"\x01")
        source = bytearray()
        read, append = self._read, source.append
        while True:
            for _ in range(_WINDOW):
                byte = read(1)[0]
                if byte == 3:
                    return bytearray(b"raise KeyboardInterrupt")
                if byte == 4:
                    return source
                append(byte)
            self._write(b"\x01")
