"""Read and write an ESP32-S3's flash with esptool."""

import os
import re
import subprocess
import sys
from collections import deque
from pathlib import Path

from tqdm import tqdm

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.mcus import ESP32_SERIAL_JTAG
from pickpocket_host.flashing.ports import Found
from pickpocket_host.packing.fitting import Say

COMMAND = [sys.executable, "-m", "esptool"]  # a process of its own, since it is under the GPL
FAST_BAUD = 460_800  # four times esptool's default
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?%")
_BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
_ADVICE = "hold BOOT as you plug the board in, and repeat the command"


class _Failed(Exception):
    """Holds esptool's last words."""


def copy_flash(found: Found, copy: Path, say: Say) -> None:
    reading = "--after", "no-reset", "read-flash", "0", "ALL", str(copy)
    try:
        _run("Copying", found.place, "--baud", str(FAST_BAUD), *reading)
    except _Failed:
        # A long read can fail in esptool's helper program, and a bridge at the higher speed.
        say("That failed. Trying the chip's own loader, which is much slower...")
        try:
            _run("Copying", found.place, "--no-stub", *reading)
        except _Failed as error:
            raise PickpocketError(
                f"esptool failed ({error}), and nothing was erased: {_ADVICE}. "
                "Add --no-flash-copy to go on without a copy"
            ) from None


def write_flash(found: Found, image: Path) -> None:
    # Over USB-Serial/JTAG, the usual reset cannot end a download mode that was entered by hand.
    reset = "watchdog-reset" if found.usb == ESP32_SERIAL_JTAG else "hard-reset"
    writing = "--after", reset, "write-flash", "--erase-all", "0", str(image.absolute())
    try:
        _run("Writing", found.place, *writing)
    except _Failed as error:
        raise PickpocketError(f"esptool failed ({error}): {_ADVICE}") from None


def _run(title: str, port: str, *arguments: str) -> None:
    said: deque[str] = deque(maxlen=10)
    with (
        tqdm(desc=title, total=100, bar_format=_BAR, disable=None) as bar,
        subprocess.Popen(
            [*COMMAND, "--chip", "esp32s3", "--port", port, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
        ) as process,
    ):
        for line in process.stdout or ():
            if percent := _PERCENT.search(line):
                bar.update(min(100, int(float(percent[1]))) - bar.n)
            else:
                said.append(line)
    if process.returncode:
        raise _Failed(" ".join("".join(said).split())[-300:])
