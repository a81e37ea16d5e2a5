"""A board at the end of a serial port, reached through mpremote's raw REPL."""

import ast
import errno
import io
import re
import struct
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import serial
from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.mcus import ARCHITECTURES, BLOCK, chip_of
from pickpocket_host.files import sha256
from pickpocket_host.flashing import handshake
from pickpocket_host.packing.modules import script_source
from pickpocket_host.packing.reserve import FOLDER_BLOCKS

Progress = Callable[[int], object]

HANDSHAKE_S = 6.0  # for a program to stop
_BOOT_S = 20.0  # for a soft reset, in which a user's boot.py may join a network
_PATIENCE_S = 90  # hashing a megabyte, or counting a large file system's blocks
_CHUNK = 4608
REPAIR = "run `pickpocket flash`, which saves all that can be read and repairs it"


class SilentError(PickpocketError):
    """The port opens, but no MicroPython answers."""


class BoardError(PickpocketError):
    """Code that was sent raised an exception on the board."""


class FullError(BoardError):
    """The board's file system found no free block."""


class DamagedError(BoardError):
    """The board's file system is corrupt."""

    def __init__(self, port: str) -> None:
        super().__init__(f"the file system on {port} is damaged: {REPAIR}")


@dataclass(frozen=True)
class Facts:
    machine: str
    release: str
    mpy: int  # sys.implementation._mpy
    heap: int  # bytes free
    virtual: bool = False  # whether it is our virtual device

    @property
    def chip(self) -> str:
        return chip_of(self.machine)

    @property
    def mpy_version(self) -> tuple[int, int]:
        return self.mpy & 255, self.mpy >> 8 & 3

    @property
    def arch(self) -> str:
        number = self.mpy >> 10 & 15
        return ARCHITECTURES[number] if number < len(ARCHITECTURES) else ""


def _why_closed(port: str) -> str:
    """mpremote does not say why it could not open a port, so it is tried once more here."""
    try:
        serial.Serial(port, exclusive=True).close()
        number = errno.EBUSY  # it was, a moment ago
    except (OSError, ValueError) as error:
        windows = {"PermissionError": errno.EBUSY, "FileNotFoundError": errno.ENOENT}
        named = [number for name, number in windows.items() if name in str(error)]
        number = getattr(error, "errno", None) or [*named, 0][0]
    if number in (errno.EBUSY, errno.EAGAIN):
        return f"{port} is busy: close Thonny, mpremote or the serial monitor that has it open"
    if number in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {port}: run `sudo usermod -aG dialout $USER` "
            "(the group is uucp on Arch), then log out and in again"
        )
    if number == errno.ENOENT:
        return f"there is no port {port}: plug the board in, or leave out --port to look for it"
    return f"{port} is not a serial port: leave out --port to look for the board"


def _open(port: str) -> Any:
    """A port that has just appeared may be busy, or not yet ours, for a moment."""
    for _ in range(5):
        with suppress(TransportError, ValueError):
            return SerialTransport(port, timeout=0.1)
        time.sleep(0.05)
    raise PickpocketError(_why_closed(port))


class Remote:
    """Stops what the board is running. Closing starts it again."""

    def __init__(self, port: str) -> None:
        self.port = port
        if "://" in port:  # pyserial would open a network connection
            raise PickpocketError(f"{port} is not a serial port")
        self._transport = _open(port)
        self._serial = self._transport.serial
        self._connected = False
        try:
            self.reset()
            self.facts = Facts(*self.call("facts"))
        except BaseException:
            self.close()
            raise

    def reset(self) -> None:
        """A soft reset into the REPL, which also mounts the file system afresh."""
        self._handshake()
        self.send_script("agent")

    def _handshake(self) -> None:
        with self._cable(), suppress(serial.SerialTimeoutException):
            self._serial.write_timeout = 10
            try:
                answered = handshake.enter_raw_repl(
                    self._serial, HANDSHAKE_S, max(HANDSHAKE_S, _BOOT_S)
                )
            except handshake.Unmountable:
                raise SilentError(
                    f"the file system on {self.port} is too damaged to mount: hold BOOT as you "
                    "plug the board in, and run `pickpocket flash`, which copies the whole flash "
                    "and then starts afresh"
                ) from None
            if answered:
                self._serial.timeout = 10
                self._connected = self._transport.in_raw_repl = True
                return
        raise SilentError(
            f"no MicroPython answers on {self.port}: unplug the board and plug it in again. "
            "To put MicroPython on it, hold its BOOTSEL or BOOT button as you plug it in"
        )

    @contextmanager
    def _cable(self) -> Iterator[None]:
        try:
            yield
        except (OSError, TransportError, struct.error):
            self._connected = False
            raise PickpocketError(
                f"lost the board on {self.port}: plug it in again and repeat the command; "
                "its scores are safe"
            ) from None

    def run(self, code: str) -> str:
        """What `code` prints on the board."""
        connected, self._connected = self._connected, False  # in case Ctrl-C leaves it half sent
        with self._cable(), redirect_stdout(io.StringIO()):  # mpremote prints what it heard
            printed, complaint = self._transport.exec_raw(code, timeout=_PATIENCE_S)
        self._connected = connected
        if complaint:
            cause = complaint.decode(errors="replace").strip().splitlines()[-1]
            if re.match(r"OSError\b.*\b(84|EILSEQ)\b", cause):  # LFS_ERR_CORRUPT
                raise DamagedError(self.port)
            if re.match(r"OSError\b.*\b(28|ENOSPC)\b", cause):
                raise FullError(
                    f"the flash on {self.port} is full: remove files with `mpremote rm`"
                )
            raise BoardError(f"the board on {self.port} failed: {cause}")
        return str(printed.decode(errors="replace"))

    def send_script(self, name: str) -> None:
        path = Path(__file__).with_name("sent") / f"{name}.py"
        self.run(script_source(path.read_text("utf-8")))

    def call(self, function: str, *arguments: object) -> Any:
        printed = self.run(f"print(repr({function}({', '.join(map(repr, arguments))})))")
        try:
            return ast.literal_eval(printed.strip().splitlines()[-1])
        except (IndexError, SyntaxError, ValueError):
            raise BoardError(
                f"the board on {self.port} gave a garbled answer: try another cable"
            ) from None

    def listing(self) -> dict[str, int]:
        """Every file's size by its path, and -1 for every folder."""
        sizes, unreadable = self.explore()
        if unreadable:
            raise DamagedError(self.port)
        return sizes

    def explore(self) -> tuple[dict[str, int], set[str]]:
        """The listing, and the paths that damage keeps out of it."""
        self.call("settle")
        found = sorted(self.call("listing", "").items())
        sizes = {path: size for path, size in found if size is not None}
        return sizes, {path for path, size in found if size is None}

    def room(self) -> tuple[int, int]:
        """The blocks in all, and those that are free. MicroPython counts each folder's twice."""
        total, free = (int(size) // BLOCK for size in self.call("room"))
        folders = sum(size < 0 for size in self.explore()[0].values())
        return total, max(0, free + FOLDER_BLOCKS * folders)

    def digest(self, path: str) -> str:
        return str(self.call("digest", path))

    def read(self, path: str) -> bytes:
        data = b""
        while len(data) % _CHUNK == 0 and (part := self._part(path, len(data))):
            data += part
        if self.digest(path) != sha256(data):
            raise BoardError(f"{path} was damaged on its way here: try another cable")
        return data

    def head(self, path: str, count: int) -> bytes:
        return b64decode(self.call("fetch", path, 0, count))

    def _part(self, path: str, at: int) -> bytes:
        return b64decode(self.call("fetch", path, at, _CHUNK))

    def write(self, path: str, data: bytes, progress: Progress = int) -> None:
        """Write and verify. To replace a file safely, write another and rename it."""
        try:
            self._write(path, data, progress)
        except FullError:
            # littlefs looks for free blocks in a map that may be older than the last removal.
            self.reset()
            self._write(path, data, int)
        if self.digest(path) != sha256(data):
            self.call("os.remove", path)
            raise BoardError(f"{path} was damaged on its way to the board: try another cable")

    def _write(self, path: str, data: bytes, progress: Progress) -> None:
        self.call("begin", path)
        for at in range(0, len(data), _CHUNK):
            part = data[at : at + _CHUNK]
            self.call("more", b64encode(part))
            progress(len(part))
        self.call("finish")

    def clock(self, setting: datetime | None = None) -> datetime:
        now = setting and setting.timetuple()
        fields = now and (*now[:3], now.tm_wday, *now[3:6], 0)
        year, month, day, _, hour, minute, second, _ = self.call("clock", fields)
        return datetime(year, month, day, hour, minute, second)

    def enter_bootloader(self) -> None:
        self._connected = False
        with suppress(OSError, TransportError, struct.error):  # the port goes at once
            self._transport.exec_raw_no_follow("import machine; machine.bootloader()")
        self.close()

    def restart(self, wait_s: float = 0) -> str:
        """Soft-reset, which keeps the clock. Returns what main.py printed within `wait_s`."""
        self._connected = False
        with self._cable():
            self._serial.timeout = 0.05
            self._transport.exit_raw_repl()
            self._serial.write(b"\x04")
            self._transport.read_until(1, b"soft reboot\r\n", timeout_overall=5)
            printed, deadline = b"", time.monotonic() + wait_s
            while time.monotonic() < deadline and not re.search(b"is running|>>> ", printed):
                printed += self._serial.read(self._serial.in_waiting or 1)
        return printed.decode(errors="replace")

    def close(self) -> None:
        if self._connected:
            with suppress(PickpocketError):
                self.restart()
        with suppress(OSError):
            self._transport.close()  # drops RTS and DTR in an order that resets no ESP32
        with suppress(OSError):
            self._serial.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
