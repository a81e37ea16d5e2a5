"""Compile the firmware into packs. firmware/pickpocket/system/packfs.py reads them."""

import ast
import json
import struct
import zlib
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.boards import Board
from pickpocket_host.runtime import FIRMWARE, compile_module, firmware_files

MAGIC = b"\x89PPK"
VERSION = 1
_FILE, _FOLDER = 0x8000, 0x4000
_SLOT = struct.Struct("<IHII")
_LOADER = FIRMWARE / "system" / "packfs.py"
_NOTICE = FIRMWARE / "drivers" / "unfinished.py"
_PACKAGE = FIRMWARE / "__init__.py"  # the loader takes its place
_HOST_ONLY = ("face", "title", "extends")


def pack(files: Mapping[str, bytes]) -> bytes:
    """`files` are by paths such as /ui/menu.mpy."""
    folders: dict[str, set[str]] = defaultdict(set)
    for path in files:
        while path:
            path, _, name = path.rpartition("/")
            folders[path or "/"].add(name)
    entries = {path: (_FILE, data) for path, data in files.items()}
    entries |= {path: (_FOLDER, " ".join(sorted(n)).encode()) for path, n in folders.items()}
    keys = {zlib.crc32(path.encode()): path for path in sorted(entries)}
    for path in entries:
        if " " in path or keys[zlib.crc32(path.encode())] != path:
            raise PickpocketError(f"{path} cannot go into the pack under that name: rename it")
    slots = [bytes(_SLOT.size)] * (2 * len(keys))
    start, body = 8 + _SLOT.size * len(slots), b""
    for key, path in keys.items():
        mode, data = entries[path]
        slot = key % len(slots)
        while any(slots[slot]):
            slot = (slot + 1) % len(slots)
        slots[slot] = _SLOT.pack(key, mode, start + len(body), len(data))
        body += data
    return MAGIC + struct.pack("<HH", VERSION, len(slots)) + b"".join(slots) + body


@cache
def _entry(path: Path, arch: str) -> tuple[str, bytes]:
    place = "/" + path.relative_to(FIRMWARE).as_posix()
    if path.suffix == ".py":
        return place[:-2] + "mpy", compile_module(path, arch)
    return place, path.read_bytes()


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()


def for_device(board: Board) -> Board:
    return {key: value for key, value in board.items() if key not in _HOST_ONLY}


def game_pack(board: Board, arch: str) -> bytes:
    paths = [path for path in firmware_files() if path not in (_LOADER, _NOTICE, _PACKAGE)]
    files = dict(_entry(path, arch) for path in paths if path.name != "LICENSE")
    return pack(files | {"/board.json": _json(for_device(board))})


def notice_pack(board: Board, arch: str) -> bytes:
    """A few kilobytes that can drive the board's display, and say that it needs flashing."""
    paths = _with_imports(_NOTICE, FIRMWARE / "drivers" / f"{board['display']['driver']}.py")
    files = dict(_entry(path, arch) for path in paths)
    files["/boot.mpy"] = files.pop("/drivers/unfinished.mpy")
    return pack(files | {"/board.json": _json({"display": board["display"]})})


def _with_imports(*modules: Path) -> list[Path]:
    """The modules, their packages, and all of the firmware that loading them loads."""
    found, known = list(modules), set(firmware_files()) - {_PACKAGE}
    for path in found:
        wanted = [path.with_name("__init__.py")]
        tree = ast.parse(path.read_text("utf-8"))
        tree.body = [n for n in tree.body if not ast.unparse(n).startswith("if TYPE_CHECKING")]
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module:
                source = FIRMWARE.parent.joinpath(*node.module.split("."))
                wanted += [
                    source.with_suffix(".py"),
                    *(source / f"{n.name}.py" for n in node.names),
                ]
        found += [other for other in dict.fromkeys(wanted) if other in known - set(found)]
    return found


def loader(arch: str) -> bytes:
    return _entry(_LOADER, arch)[1]


def mpy_version() -> tuple[int, int]:
    """What the installed mpy-cross writes. Only native code states its sub-version."""
    header = _entry(FIRMWARE / "pixels.py", "armv6m")[1]
    return header[1], header[2] & 3


def main_py() -> bytes:
    """It lies beside the package in a checkout, and in a package of its own in the wheel."""
    installed = FIRMWARE.with_name("pickpocket_main") / "main.py"
    path = installed if installed.exists() else FIRMWARE.with_name("main.py")
    return path.read_bytes().replace(b"\r\n", b"\n")
