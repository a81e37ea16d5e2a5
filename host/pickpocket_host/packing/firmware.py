"""The firmware's files, and its modules as MicroPython runs them."""

from functools import cache
from pathlib import Path

import pickpocket
from pickpocket.games import GAMES
from pickpocket_dict.languages import WORDS
from pickpocket_host.packing import lines
from pickpocket_host.packing.modules import DeviceModule, Packed
from pickpocket_host.packing.party import PAGE, PARTY, PHONE, is_partys
from pickpocket_host.packing.phone_page import PHONE_TEXTS, phone_page

FIRMWARE = Path(pickpocket.__file__).parent
_HOST_ONLY = ("standins.py", "hardware.py", "raster_plain.py")
LOADER = "system/packfs.py"
_STARTED = ("home", *GAMES, PARTY)
MERGED = ("system", "ui", "lexicon", *_STARTED)
_RESIDENT = ("app", "ui.painter", "system.dates", "lexicon.library")  # and all that they import
_PUBLISHED = {  # by docs/python.md and docs/solver.md
    "lexicon.reader": ("Lexicon", "LISTED", "EVERYDAY", "OFFENSIVE"),
    "lexicon.solver": ("Solver", "PLAIN"),
    "lexicon.finder": ("Finder",),
    "lattice.grid": ("Grid", "points"),
    "snaffle.record": ("replay",),
    "snaffle.roots": ("judge",),
} | dict.fromkeys(_STARTED, ("start",))


def firmware_files() -> list[Path]:
    """All that belongs on a device: code, fonts and texts."""
    return sorted(
        path
        for path in FIRMWARE.rglob("*")
        if path.is_file() and path.name not in _HOST_ONLY
        if path.parent.name not in ("__pycache__", WORDS)
    )


def firmware_sources() -> list[Path]:
    return [path for path in firmware_files() if path.suffix == ".py"]


@cache
def packed_firmware() -> Packed:
    """The firmware's modules as MicroPython runs them."""
    ours = "pickpocket.{}".format
    published = {ours(module): names for module, names in _PUBLISHED.items()}
    merged, resident = list(map(ours, MERGED)), list(map(ours, _RESIDENT))
    return Packed(FIRMWARE, firmware_sources(), merged, resident, published, optional=ours(PARTY))


def true_place(place: str) -> str:
    """The file and line behind a `NAME:LINE` of a traceback or a profile, as `PATH:LINE`."""
    return lines.true_place(packed_firmware().spans, place)


def device_modules(hosting: bool = False) -> dict[str, DeviceModule]:
    """Only a board that is `hosting` has the party's."""
    modules = packed_firmware().modules
    return {path: module for path, module in modules.items() if hosting or not is_partys(path)}


def data_files(hosting: bool = False) -> dict[str, bytes]:
    """All but the code, by path under the package."""
    paths = [path for path in firmware_files() if path.suffix != ".py"]
    paths = [path for path in paths if path.parent != PHONE and path.name != PHONE_TEXTS]
    files = {path.relative_to(FIRMWARE).as_posix(): path.read_bytes() for path in paths}
    spans = [span for span in packed_firmware().spans if hosting or not is_partys(span.path)]
    files |= {PAGE: phone_page(), lines.LINES_FILE: lines.table_text(spans).encode()}
    return {path: data for path, data in files.items() if hosting or not is_partys(path)}
