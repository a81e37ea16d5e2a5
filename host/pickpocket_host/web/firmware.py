"""The firmware for the page: a board's pack, in bytecode alone, with the page's drivers in it."""

import json
from functools import cache
from pathlib import Path

from pickpocket import VERSION
from pickpocket_host.packing import pack
from pickpocket_host.packing.bytecode import without_viper
from pickpocket_host.packing.firmware import LOADER, data_files, device_modules, packed_firmware
from pickpocket_host.packing.mpy import compile_code
from pickpocket_host.simulator.pc_keys import LABELS

_HOST = Path(__file__).parent.parent
_SHARED = [_HOST / f"emulator/onboard/{name}.py" for name in ("probe", "buttons", "pointer")]
_SCRIPTS = (*sorted(_HOST.glob("web/onpage/*.py")), *_SHARED, _HOST / "backup_format.py")
_POINTERS = "pickpocket_host.web.onpage.pointers"
_DRIVERS = ("drivers/clock.py", "drivers/keymap.py")  # the others know `machine`
_ANY_ARCH = "armv6m"  # bytecode is the same for all

_KEYBOARD = {
    "keys": [
        "1 2 3 4 5 6 7 8", "9 0 A B C D E F", "G H I J K L M N", "O P Q R S T U V",
        "W X Y Z + = SPACE ENTER", "LEFT UP DOWN RIGHT BREAK DELETE",
    ],
    "shifts": {},
    "labels": LABELS,
    "pick": ["1", "0", "M", "Z"],
}  # fmt: skip


@cache
def firmware_files() -> dict[str, bytes]:
    """The pack and its loader, under the names that they have on a board."""
    packed = packed_firmware()
    files = {f"/{path}": data for path, data in data_files().items() if "LICENSE" not in path}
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
