"""The firmware's files, and its modules as MicroPython runs them."""

import ast
from functools import cache
from pathlib import Path

import pickpocket
from pickpocket.home.menu import GAMES
from pickpocket_dict.languages import WORDS
from pickpocket_host.packing import lines
from pickpocket_host.packing.modules import Packed, pack_modules
from pickpocket_host.packing.mpy import compile_code, machine_code_bytes
from pickpocket_host.packing.program import Symbol

FIRMWARE = Path(pickpocket.__file__).parent
_HOST = Path(__file__).parent.parent
# The host's scripts that run beside the firmware, and so keep the names that they use alive.
_SCRIPTS = ("emulator/onboard/*.py", "flashing/sent/*.py")
_HOST_ONLY = ("standins.py", "hardware.py", "raster_plain.py")
MERGED = ("system", "ui", "home", *GAMES)
_SEALED = ("home", *GAMES)
LOADER = "system/packfs.py"
_APART = (  # since they are not needed during play
    LOADER, "system/crash.py", "system/roster.py", "ui/confetti.py",
    "ui/naming.py", "ui/options.py", "ui/pager.py", "ui/prompt.py", "ui/set_clock.py",
)  # fmt: skip
# What docs/python.md and docs/solver.md promise, and packing might otherwise fold or drop.
_PUBLISHED = {
    "lexicon.reader": ("Lexicon", "LISTED", "EVERYDAY", "OFFENSIVE"),
    "lexicon.meanings": ("meaning",),  # which the firmware calls by its name
    "lexicon.solver": ("Solver", "PLAIN"),
    "lexicon.finder": ("Finder",),
    "lattice.grid": ("Grid", "points"),
    "snaffle.record": ("replay",),
    "snaffle.roots": ("judge",),
}
_PUBLISHED_MEMBERS = (
    "letters", "size", "find_path", "pool", "left", "winners", "players", "initials", "words",
    "score",
)  # fmt: skip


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


def _stages(game: str) -> list[str]:
    """The modules that `App.open_stage` can load."""
    screens = sorted((FIRMWARE / game / "screens").glob("*.py"))
    opening = [path for path in screens if "\ndef open_stage(" in path.read_text("utf-8")]
    return [f"{game}.screens.{path.stem}" for path in opening]


@cache
def packed_firmware(*more_scripts: Path) -> Packed:
    """The firmware's modules as MicroPython runs them. No board pays for `more_scripts`."""
    published = [
        Symbol(f"pickpocket.{module}", name) for module in _PUBLISHED for name in _PUBLISHED[module]
    ]
    scripts = sorted(path for pattern in _SCRIPTS for path in _HOST.glob(pattern))
    return pack_modules(
        FIRMWARE,
        firmware_sources(),
        MERGED,
        _APART,
        scripts=[*scripts, *more_scripts],
        published=published,
        sealed=_SEALED,
        members=_PUBLISHED_MEMBERS,
        stages={f"{game}.screens.lobby": _stages(game) for game in GAMES},
    )


def true_place(place: str) -> str:
    """The file and line behind a `NAME:LINE` of a traceback or a profile, as `PATH:LINE`."""
    return lines.true_place(packed_firmware().spans, place)


def as_packed(code: str) -> str:
    """Code that looks into the running firmware, with attributes under their packed names."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute):
            node.attr = packed_firmware().attributes.get(node.attr, node.attr)
    return ast.unparse(tree)


def compile_module(source: Path, arch: str) -> bytes:
    """What a device has at the path of one of the firmware's modules: a stub if it was merged."""
    module = packed_firmware().modules[source.relative_to(FIRMWARE).as_posix()]
    return compile_code(module.code, module.source_name, arch)


def data_files() -> dict[str, bytes]:
    """All but the code, by path under the package."""
    paths = [path for path in firmware_files() if path.suffix != ".py"]
    files = {path.relative_to(FIRMWARE).as_posix(): path.read_bytes() for path in paths}
    return files | {lines.LINES_FILE: lines.table_text(packed_firmware().spans).encode()}


def native_bytes(*left_out: str) -> int:
    """The size of a Pico's viper code, but for that of the unmerged modules `left_out`.

    A board keeps that code on its heap and the unix port does not, so a heap cap must drop by it.
    """
    return sum(
        machine_code_bytes(compile_module(FIRMWARE / path, "armv6m"))
        for path, module in packed_firmware().modules.items()
        if "@micropython." in module.code and Path(path).stem not in left_out
    )
