"""The virtual device's USB cable: a pseudo-terminal that outlasts its MicroPython processes."""

import os
import select
import signal
import threading
import time
from contextlib import suppress
from pathlib import Path

from pickpocket_host.emulator.onboard.virtual import IDLE, RUNNING

LEAVING_S = 2.0  # for a process to go, once it has said that it will
_CTRL_C = b"\x03"
_KEPT = 1 << 16  # of output that nobody reads; a board drops it too
# Reports its process id on the state pipe, then becomes MicroPython with the cable as its console.
_SHELL = 'folder=$1; shift; echo $$ >"$folder/state"; exec "$@" <"$folder/in" >"$folder/out" 2>&1'


class Cable:
    def __init__(self, folder: Path) -> None:
        import tty

        self._folder = folder
        # The slave end stays open here, or the master would fail between two clients.
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port = os.ttyname(self._slave)
        self.state_pipe = folder / "state"
        self._in, self._out, self._state = map(self._pipe, ("in", "out", "state"))
        self._lock = threading.Lock()
        self._pid = 0
        self._digits = b""
        self._now = b""  # RUNNING, IDLE, or nothing between two processes
        self._way = b""
        self._gone_by = 0.0
        self._inward = self._outward = self.recent = b""
        self.started = False  # whether the last process got as far as to report a state
        self.ended = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def _pipe(self, name: str) -> int:
        os.mkfifo(self._folder / name)
        return os.open(self._folder / name, os.O_RDWR | os.O_NONBLOCK)

    def wire(self, command: list[str]) -> list[str]:
        """The command line that runs `command` at the far end of the cable."""
        self.started = False
        self.ended.clear()
        return ["sh", "-c", _SHELL, "sh", str(self._folder), *command]

    @property
    def idle(self) -> bool:
        with self._lock:
            self._listen()
            return self._now == IDLE

    def next_way(self) -> bytes:
        """Once a process has gone: how it asked for the next to start, if it did."""
        with self._lock:
            self._listen()
            way, self._way, self._now, self._pid = self._way, b"", b"", 0
            return way

    def last_words(self) -> str:
        return " ".join(self.recent.decode(errors="replace").split()[-20:])

    def say(self, text: str) -> None:
        with suppress(BlockingIOError):
            os.write(self._out, text.encode())

    def kill(self) -> None:
        with self._lock:
            self._listen()
            self._signal(signal.SIGKILL)
            self._pid = 0

    def _signal(self, number: int) -> None:
        if self._pid:
            with suppress(ProcessLookupError):
                os.kill(self._pid, number)

    def _listen(self) -> None:
        """Output is taken before the state, so a state is known by the time its prompt is seen."""
        printed = _read(self._out).replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        self._outward = (self._outward + printed)[-_KEPT:]
        self.recent = (self.recent + printed)[-4096:]
        for code in _read(self._state):
            byte = bytes([code])
            if byte.isdigit():
                self._digits += byte
            elif byte == b"\n":
                self._pid, self._digits = int(self._digits), b""
            elif byte in (RUNNING, IDLE):
                self._now, self.started = byte, True
            else:
                self._now, self._way = b"", byte
                self._gone_by = time.monotonic() + LEAVING_S
                self.ended.set()

    def _relay(self) -> None:
        while not self._closing:
            writable = [self._master] * bool(self._outward)
            writable += [self._in] * bool(self._inward and self._now)
            readable = [self._out, self._state] + [self._master] * (len(self._inward) < _KEPT)
            select.select(readable, writable, [], 0.02)
            with self._lock:
                self._listen()
                # The unix port raises Ctrl-C from its signal handler, even inside the collector,
                # so it may be in no state to exit. Nothing else would ever reach it again.
                if self._way and time.monotonic() > self._gone_by:
                    self._signal(signal.SIGKILL)
                self._inward += _read(self._master)
                if self._now == RUNNING and _CTRL_C in self._inward:
                    self._inward = self._inward.rpartition(_CTRL_C)[2]
                    self._signal(signal.SIGINT)
                if self._now:
                    self._inward = _write(self._in, self._inward)
                self._outward = _write(self._master, self._outward)

    def close(self) -> None:
        self._closing = True
        os.write(self._out, b"\n")  # wakes the relay
        self._thread.join()
        for end in (self._master, self._slave, self._in, self._out, self._state):
            os.close(end)


def _read(end: int) -> bytes:
    try:
        return os.read(end, _KEPT)
    except BlockingIOError:
        return b""


def _write(end: int, data: bytes) -> bytes:
    """Returns what would not go yet."""
    try:
        return data[os.write(end, data) :] if data else data
    except BlockingIOError:
        return data
