"""Compile the firmware into packs. firmware/pickpocket/system/packfs.py reads them."""

import json
import re
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import count

from pickpocket.errors import PickpocketError
from pickpocket.games import GAMES
from pickpocket.ui.texts import DEFAULT_LANGUAGE
from pickpocket_host.boards.hosting import radio_of
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import BLOCK
from pickpocket_host.packing.firmware import (
    FIRMWARE,
    LOADER,
    data_files,
    device_modules,
    firmware_sources,
    packed_firmware,
)
from pickpocket_host.packing.memory import reads_in_place
from pickpocket_host.packing.modules import DeviceModule, Packed
from pickpocket_host.packing.mpy import compile_code
from pickpocket_host.packing.party import PARTY, library_licences, library_modules

MAGIC = b"\x89PPK"
VERSION, COMPRESSED_VERSION = 1, 2
_FILE, _COMPRESSED, _FOLDER = 0x8000, 0x8001, 0x4000
_WINDOW_BITS = 10  # a board needs that much heap to read a compressed module
_SLOT = struct.Struct("<IHII")
_NOTICE = "drivers/unfinished.py"
_ASSEMBLY = "drivers/assembly.py"
_READ_IN_PLACE = ("/fonts/", "/languages/", *(f"/{game}/texts/" for game in (*GAMES, PARTY)))
_PAGE_ONLY = "touch/"
_PACKAGE = "__init__.py"  # the loader takes its place
_ANY_VIPER = "@micropython.viper\ndef nothing():\n    pass\n"
_HOST_ONLY = ("face", "title", "extends")


def _room_in_block(position: int) -> int:
    """From a place in a file to its littlefs block's end. Later blocks begin with pointers."""
    end = BLOCK
    for number in count(1):
        if position < end:
            break
        end += BLOCK - 4 * (number & -number).bit_length()
    return end - position


def pack(files: Mapping[str, bytes], compressed: bool = False) -> bytes:
    """`files` are by paths such as /ui/menu.mpy. Each font and text is kept within one block.

    `compressed` modules take less flash, and longer to load.
    """
    folders: dict[str, set[str]] = defaultdict(set)
    for path in files:
        while path:
            path, _, name = path.rpartition("/")
            folders[path or "/"].add(name)
    entries = {path: (_FILE, data) for path, data in files.items()}
    for path, data in files.items():
        if compressed and path.endswith(".mpy"):
            smaller = zlib.compress(data, 9, _WINDOW_BITS)
            entries[path] = (_COMPRESSED, smaller) if len(smaller) < len(data) else (_FILE, data)
    entries |= {path: (_FOLDER, " ".join(sorted(n)).encode()) for path, n in folders.items()}
    keys = {zlib.crc32(path.encode()): path for path in sorted(entries)}
    for path in entries:
        if " " in path or keys[zlib.crc32(path.encode())] != path:
            raise PickpocketError(f"{path} cannot go into the pack under that name: rename it")
    slots = [bytes(_SLOT.size)] * (2 * len(keys))
    start, body = 8 + _SLOT.size * len(slots), b""
    placed: dict[bytes, int] = {}  # files that are alike share their bytes

    def size_of(path: str) -> int:
        return len(entries[path][1])

    whole = sorted((path for path in keys.values() if path.startswith(_READ_IN_PLACE)), key=size_of)
    others = sorted((entries.keys() - set(whole)), key=lambda path: (size_of(path), path))
    while whole or others:
        room = _room_in_block(start + len(body))
        fitting = [path for path in whole if size_of(path) <= room or entries[path][1] in placed]
        if fitting or others:
            path = fitting[-1] if fitting else others[-1]
        elif room < BLOCK // 2:
            body += bytes(room)
            continue
        else:  # no block can hold it
            path = whole[-1]
        (whole if path in whole else others).remove(path)
        mode, data = entries[path]
        key = zlib.crc32(path.encode())
        slot = key % len(slots)
        while any(slots[slot]):
            slot = (slot + 1) % len(slots)
        if data not in placed:
            placed[data] = start + len(body)
            body += data
        slots[slot] = _SLOT.pack(key, mode, placed[data], len(data))
    version = COMPRESSED_VERSION if compressed else VERSION
    return MAGIC + struct.pack("<HH", version, len(slots)) + b"".join(slots) + body


def _compiled(modules: Mapping[str, DeviceModule], arch: str) -> dict[str, bytes]:
    return {
        f"/{path.removesuffix('py')}mpy": compile_code(module.code, module.source_name, arch)
        for path, module in modules.items()
        if path not in (LOADER, _PACKAGE)
    }


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def for_device(board: Board) -> Board:
    return {key: value for key, value in board.items() if key not in _HOST_ONLY}


def game_pack(
    board: Board,
    arch: str,
    without: Iterable[str] = (),
    untranslated: Iterable[str] = (),
    compressed: bool = False,
) -> bytes:
    """`without` are languages that are left out. The `untranslated` get English in the games."""
    unwanted = ("fonts/LICENSE", _PAGE_ONLY, *(f"languages/{code}/" for code in without))
    radio = radio_of(board)
    hosting = radio is not None
    files = {f"/{p}": data for p, data in data_files(hosting).items() if not p.startswith(unwanted)}
    for code in set(untranslated) - {DEFAULT_LANGUAGE}:
        folder = f"/languages/{code}/texts/"
        files = {p: d for p, d in files.items() if not p.startswith(folder) or "/home.txt" in p}
    if radio:
        board = board | {"network": {"driver": "wifi"} | vars(radio)}
        libraries = {f"lib/{p}": DeviceModule(code, p) for p, code in library_modules().items()}
        files |= _compiled(libraries, arch)
        files |= {f"/lib/{name}": text for name, text in library_licences().items()}
    files |= _compiled(_usable(device_modules(hosting), board), arch)
    return pack(files | {"/board.json": _json(for_device(board))}, compressed)


def _usable(modules: Mapping[str, DeviceModule], board: Board) -> dict[str, DeviceModule]:
    """Without the drivers that nothing names, what only they import, and the web page's own."""

    def with_imports(paths: Iterable[str]) -> set[str]:
        found = list(paths)
        for path in found:
            found += (modules[path].needs & modules.keys()) - set(found)
        return set(found)

    named = {part.get("driver") for part in board.values() if isinstance(part, dict)}
    if reads_in_place(board):
        named |= {f"rp2_{name}" for name in named}
    named |= set(re.findall(r"'(\w+)'", modules[_ASSEMBLY].code))
    wanted = {f"drivers/{name}.py" for name in named} & modules.keys()
    drivers = [path for path, module in modules.items() if "class Driver" in module.code]
    optional = {path for path in with_imports(drivers) if path.startswith("drivers/")}
    for_a_page = {path for path in modules if path.startswith(_PAGE_ONLY)}
    kept = with_imports((modules.keys() - optional | wanted) - {_NOTICE} - for_a_page)
    return {path: module for path, module in modules.items() if path in kept}


def notice_pack(board: Board, arch: str) -> bytes:
    """A few kilobytes that can drive the board's display, and say that it needs flashing."""
    files = _compiled(_notice(board["display"]["driver"]).modules, arch)
    files["/boot.mpy"] = files.pop("/drivers/unfinished.mpy")
    return pack(files | {"/board.json": _json({"display": board["display"]})})


@cache
def _notice(display_driver: str) -> Packed:
    entries = [FIRMWARE / _NOTICE, FIRMWARE / "drivers" / f"{display_driver}.py"]
    return Packed(FIRMWARE, firmware_sources(), entries=entries)


def loader(arch: str) -> bytes:
    return compile_code(packed_firmware().modules[LOADER].code, LOADER, arch)


def mpy_version() -> tuple[int, int]:
    """What the installed mpy-cross writes. Only native code states its sub-version."""
    header = compile_code(_ANY_VIPER, "version", "armv6m")
    return header[1], header[2] & 3


def main_py() -> bytes:
    """It lies beside the package in a checkout, and in a package of its own in the wheel."""
    installed = FIRMWARE.with_name("pickpocket_main") / "main.py"
    path = installed if installed.exists() else FIRMWARE.with_name("main.py")
    return path.read_bytes().replace(b"\r\n", b"\n")
