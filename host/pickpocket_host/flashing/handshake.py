"""Stop a board's program, and soft-reset it into the raw REPL.

mpremote's own way sends a single Ctrl-C, which a board that is starting up can lose: MicroPython
takes any exception in an import's search, Ctrl-C included, to mean "no such file".
"""

import time
from typing import Any

_KNOCK = b"\r\x03\r\x01"  # Ctrl-C, then Ctrl-A
_SOFT_RESET = b"\x04"
_BANNER = b"raw REPL; CTRL-B to exit\r\n"
_REBOOTED = b"soft reboot\r\n"
_CORRUPT = b"filesystem appears to be corrupted"  # an ESP32 repeats it for ever
_KNOCK_EVERY_S = 0.2
_READ_S = 0.05
_ATTEMPTS = 2


class Unmountable(Exception):
    """MicroPython is there, but will not start on its file system."""


def enter_raw_repl(serial: Any, stopping_s: float, booting_s: float) -> bool:
    """Whether the board is now at the raw REPL, with its prompt still to be read."""
    serial.timeout = _READ_S
    for _ in range(_ATTEMPTS):
        serial.read(serial.in_waiting)  # stale
        if not _hear(serial, _BANNER + b">", stopping_s, knocking=True):
            return False
        serial.write(_SOFT_RESET)
        # No knocking now: it would cut short a boot.py, and leave banners behind the prompt.
        if _hear(serial, _REBOOTED, booting_s) and _hear(serial, _BANNER, booting_s):
            return True
    return False


def _hear(serial: Any, wanted: bytes, seconds: float, knocking: bool = False) -> bool:
    heard, began = bytearray(), time.monotonic()
    next_knock = began
    while not heard.endswith(wanted):
        now = time.monotonic()
        if now - began > seconds:
            return False
        if knocking and now >= next_knock:
            serial.write(_KNOCK)
            next_knock = now + _KNOCK_EVERY_S
        heard += serial.read(1)
        if heard.endswith(_CORRUPT):
            raise Unmountable
    return True
