"""The firmware for the page: a board's pack, in bytecode alone, with the page's drivers in it."""

import json
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from pickpocket import VERSION
from pickpocket.ui.records import FONT_ADVANCES, FONT_EXTRAS, FONT_EXTRAS_SIZE, FONT_HEIGHT
from pickpocket_host.packing import pack
from pickpocket_host.packing.bytecode import without_viper
from pickpocket_host.packing.firmware import LOADER, data_files, device_modules, packed_firmware
from pickpocket_host.packing.mpy import compile_code
from pickpocket_host.simulator.pc_keys import LABELS

_HOST = Path(__file__).parent.parent
_ONBOARD = ("probe", "buttons", "pointer", "shaping")
_SHARED = [_HOST / f"emulator/onboard/{name}.py" for name in _ONBOARD]
_SCRIPTS = (*sorted(_HOST.glob("web/onpage/*.py")), *_SHARED, _HOST / "backup_format.py")
_POINTERS = "pickpocket_host.web.onpage.pointers"
_DRIVERS = ("drivers/clock.py", "drivers/keymap.py")  # the others know `machine`
_ANY_ARCH = "armv6m"  # bytecode is the same for all

# Texts with letters about as common as in play, by which the page sizes its outline fonts.
_SENTENCE, _CAPITALS = "Type the word and press Enter to steal it from a player", "STREAMINGCLOUD"

_KEYBOARD = {
    "keys": [
        "1 2 3 4 5 6 7 8", "9 0 A B C D E F", "G H I J K L M N", "O P Q R S T U V",
        "W X Y Z + = SPACE ENTER", "LEFT UP DOWN RIGHT BREAK DELETE",
    ],
    "shifts": {},
    "labels": LABELS,
    "pick": ["1", "0", "M", "Z"],
}  # fmt: skip


def _metrics() -> dict[str, bytes]:
    """Each font's file up to its bitmaps, which the page does without."""
    fonts = {path: data for path, data in data_files().items() if fnmatch(path, "fonts/*.bin")}
    return {path: data[: FONT_EXTRAS + data[FONT_EXTRAS_SIZE]] for path, data in fonts.items()}


def font_sizes() -> dict[str, object]:
    """As page/lettering.js takes them."""
    faces = {}
    for path, data in _metrics().items():
        sample = _SENTENCE if data[FONT_ADVANCES + ord("e")] else _CAPITALS
        width = sum(data[FONT_ADVANCES + ord(letter)] for letter in sample)
        faces[Path(path).stem] = {"height": data[FONT_HEIGHT], "sample": sample, "width": width}
    extras = max((data[FONT_EXTRAS:] for data in _metrics().values()), key=len)
    return {"faces": faces, "extras": extras.decode()}


@cache
def firmware_files() -> dict[str, bytes]:
    """The pack and its loader, under the names that they have on a board."""
    packed = packed_firmware()
    assets = data_files() | _metrics()
    files = {f"/{path}": data for path, data in assets.items() if "LICENSE" not in path}
    for path, module in device_modules().items():
        if path != "__init__.py" and (path in _DRIVERS or not path.startswith("drivers/")):
            code = without_viper(module.code, _POINTERS)
            files[f"/{path[:-2]}mpy"] = compile_code(code, module.source_name, _ANY_ARCH)
    for script in _SCRIPTS:
        path = script.relative_to(_HOST.parent).as_posix()
        code = packed.linked(script.read_text("utf-8"))
        files[f"/lib/{path[:-2]}mpy"] = compile_code(code, path, _ANY_ARCH)
    files["/board.json"] = json.dumps({"pickpocket": VERSION, "keyboard": _KEYBOARD}).encode()
    loader = files.pop(f"/{LOADER[:-2]}mpy")
    return {"pickpocket.mpy": loader, "pickpocket.pack": pack.pack(files)}
