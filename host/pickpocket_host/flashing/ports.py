"""Find boards: serial ports by their USB ids, and RP2s in their bootloader by their drives."""

import os
import re
import string
from contextlib import suppress
from dataclasses import dataclass
from glob import glob
from pathlib import Path

from serial.tools import list_ports

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.mcus import DRIVE_CHIPS, ESP32_USB, MICROPYTHON_USB

MOUNTS = ("/media/*", "/media/*/*", "/run/media/*/*", "/Volumes/*", "/mnt/*")


@dataclass(frozen=True)
class Found:
    place: str
    what: str
    drive_chip: str = ""  # set for a drive
    maybe_esp32: bool = False  # a port on which esptool may find what MicroPython does not
    usb: tuple[int, int] | None = None  # its ids, if they are among those that we know


def _drive(folder: str) -> Found | None:
    with suppress(OSError):
        about = Path(folder, "INFO_UF2.TXT").read_text(errors="replace")
        for name, chip in DRIVE_CHIPS.items():
            if re.search(rf"^Board-ID: {name}", about, re.MULTILINE):
                return Found(folder, f"an {chip} in its bootloader", chip)
    return None


def _ports() -> list[Found]:
    known = MICROPYTHON_USB | ESP32_USB
    ids = {port.device: (port.vid or 0, port.pid or 0) for port in list_ports.comports()}
    return [
        Found(place, known[usb], maybe_esp32=usb in ESP32_USB, usb=usb)
        for place, usb in sorted(ids.items())
        if usb in known
    ]


def _spelling(port: str) -> str:
    """The same for all the names of one port: links, macOS's tty and cu, and Windows' forms."""
    if windows := re.fullmatch(r"(?:[\\/]{2}\.[\\/])?(COM\d+):?", port, re.IGNORECASE):
        return windows[1].upper()
    return re.sub(r"^/dev/tty\.", "/dev/cu.", os.path.realpath(port))


def exists(port: str) -> bool:
    """Whatever its USB ids."""
    listed = {_spelling(other.device) for other in list_ports.comports()}
    return _spelling(port) in listed or (os.name != "nt" and os.path.exists(port))


def scan() -> list[Found]:
    folders = [folder for pattern in MOUNTS for folder in sorted(glob(pattern))]
    if os.name == "nt":
        folders = [f"{letter}:\\" for letter in string.ascii_uppercase[3:]]
    return _ports() + [drive for drive in map(_drive, folders) if drive]


def find(port: str | None) -> list[Found]:
    """What `--port` names, or else the boards that are plugged in: at least one."""
    if port and os.path.isdir(port):
        if drive := _drive(port):
            return [drive]
        raise PickpocketError(f"{port} is a folder, but not the drive of an RP2 in its bootloader")
    if port:
        same = (found for found in _ports() if _spelling(found.place) == _spelling(port))
        return [next(same, Found(port, "a serial port"))]
    boards = scan()
    if not boards:
        raise PickpocketError(
            "no board found: plug it in with a cable that carries data, or give --port. Hold "
            "BOOTSEL as you plug in a Pico that has no MicroPython yet, and mount its drive. "
            "Take a PicoCalc's cells out first"
        )
    return boards
