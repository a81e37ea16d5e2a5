"""MicroPython's own image for a board: fetch it, and check that it fits the chip."""

import os
import re
import struct
import urllib.request
from contextlib import suppress
from dataclasses import dataclass, replace
from http.client import HTTPException
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.mcus import (
    BLOCK,
    MB,
    MCUS,
    RP2_FLASH,
    Mcu,
    build_named,
    oldest_release,
    release_of,
)
from pickpocket_host.files import replace_file
from pickpocket_host.packing import partitions
from pickpocket_host.packing.fitting import Say, cache_folder
from pickpocket_host.packing.uf2 import Uf2

OFFICIAL = "https://micropython.org/resources/firmware"
_LARGEST = 34 * MB
_ESP32_S3 = 9  # the chip's id in an image's header
_APPLICATION_AT = 0x10000
# The Pico SDK's binary info: a block device (7) with MicroPython's tag, then name, start and size.
_BLOCK_DEVICE = re.compile(rb"\x07\x00MP(.{12})", re.DOTALL)


@dataclass(frozen=True)
class Interpreter:
    path: Path
    data: bytes
    release: str
    uf2: Uf2 | None = None
    files: tuple[int, int] | None = None  # its file system's address and size, if that is known
    build: Mcu | None = None  # the official one that it is, going by its banner or those

    @property
    def name(self) -> str:
        """Builds keep their files in different places, and format what they find there."""
        official = self.build if self.build and self.build.files == self.files else None
        return official.build if official else self.path.name


def _declared_files(flash: bytes) -> tuple[int, int] | None:
    for match in _BLOCK_DEVICE.finditer(flash):
        name, address, size = struct.unpack("<3I", match[1])
        named = name >= RP2_FLASH and flash.startswith(b"MicroPython\0", name - RP2_FLASH)
        if named and 0 < size <= 16 * MB and not (address % BLOCK or size % BLOCK):
            return address, size
    return None


def _check_esp32(data: bytes) -> None:
    if data[:1] != b"\xe9" or len(data) <= _APPLICATION_AT:
        raise ValueError("not an ESP32 image")
    if int.from_bytes(data[12:14], "little") != _ESP32_S3:
        raise ValueError("made for another kind of ESP32")
    if not data.startswith(partitions.ENTRY_MAGIC, partitions.TABLE_AT):
        raise ValueError("only an application, with no bootloader")
    at = _APPLICATION_AT  # a header, then segments that state their lengths
    segments, at = data[at + 1], at + 24
    for _ in range(segments):
        at += 8 + int.from_bytes(data[at + 4 : at + 8], "little")
    if at > len(data):
        raise ValueError("cut off")


def _examine(path: Path, data: bytes, mcu: Mcu) -> Interpreter:
    uf2 = Uf2.decode(data) if mcu.uf2_family else None
    if not uf2:
        _check_esp32(data)
    elif uf2.family != mcu.uf2_family:
        chips = {other.uf2_family: f"an {other.chip}" for other in MCUS.values()}
        raise ValueError(f"made for {chips.get(uf2.family, 'another chip')}")
    flash = uf2.flat() if uf2 else data
    banner = re.search(rb"MicroPython v(\d+\.\d+(\.\d+)?)", flash)
    if not banner:
        raise ValueError("not MicroPython")
    release = banner[1].decode()
    if release_of(release) < release_of(oldest_release(mcu.chip)):
        raise ValueError(f"MicroPython {release}, which is too old")
    files = _declared_files(flash) if uf2 else None
    alike = (m for m in MCUS.values() if (m.chip, m.files) == (mcu.chip, files))
    build = build_named(flash.decode("latin-1")) or next(alike, None)
    if uf2 and build and not files:
        files = build.files
    return Interpreter(path, data, release, uf2, files, build)


def read(path: Path, mcu: Mcu) -> Interpreter:
    with path.open("rb") as file:
        data = file.read(_LARGEST)
    try:
        return _examine(path, data, mcu)
    except ValueError as error:
        raise PickpocketError(
            f"{path} is {error}: the {mcu.title} needs {mcu.download} or a later one"
        ) from None


def download(mcu: Mcu, say: Say) -> Interpreter:
    """The pinned release, fetched once. $PICKPOCKET_MICROPYTHON_URL names a mirror's folder."""
    path = cache_folder() / mcu.download
    with suppress(OSError, PickpocketError):
        return read(path, mcu)
    folder = os.environ.get("PICKPOCKET_MICROPYTHON_URL") or OFFICIAL
    url = f"{folder.rstrip('/')}/{mcu.download}"
    say(f"Downloading {url}")
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            interpreter = _examine(path, response.read(_LARGEST), mcu)
    except (OSError, HTTPException, ValueError) as error:
        raise PickpocketError(
            f"could not download {url} ({getattr(error, 'reason', error)}): "
            "fetch it some other way, and pass it as --micropython FILE"
        ) from None
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, interpreter.data)
    return interpreter


def obtain(path: Path | None, mcu: Mcu, say: Say) -> Interpreter:
    if path:
        return read(path, mcu)
    image = download(mcu, say)
    if image.build:
        return image
    return replace(image, build=mcu, files=image.files or (mcu.files if image.uf2 else None))
