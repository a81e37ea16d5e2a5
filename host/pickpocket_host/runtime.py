"""Run the firmware on MicroPython's unix port."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pickpocket
from pickpocket.errors import PickpocketError
from pickpocket_host.packing import lines
from pickpocket_host.packing.modules import Packed, pack_modules, script_source
from pickpocket_host.packing.mpy import compile_code, machine_code_bytes
from pickpocket_host.packing.program import Symbol

FIRMWARE = Path(pickpocket.__file__).parent
ONBOARD = Path(__file__).with_name("onboard")
HOW_TO_INSTALL = (
    "Install MicroPython's unix port, 1.25 or later (`make micropython` in a checkout, "
    "`brew install micropython`, Debian 13's `apt install micropython`, or ports/unix of its "
    "source), and put it on PATH or in $MICROPYTHON."
)
_HOST_ONLY = ("standins.py", "hardware.py", "raster_plain.py")
MERGED = ("system", "ui", "home", "snaffle", "lattice")
LOADER = "system/packfs.py"
# What docs/python.md and docs/solver.md promise, and packing might otherwise fold or drop.
_PUBLISHED = {
    "lexicon.reader": ("Lexicon", "LISTED", "EVERYDAY", "OFFENSIVE"),
    "lexicon.solver": ("Solver", "PLAIN"),
    "lexicon.finder": ("Finder",),
    "lattice.grid": ("Grid", "points"),
    "snaffle.record": ("replay",),
    "snaffle.roots": ("judge",),
}
PICO_HEAP = 200 * 1024  # a Pico has about 220 KB free; the rest is margin


def find_micropython() -> str:
    """$MICROPYTHON, else the one on PATH, else the one that `make` put beside this Python."""
    if named := os.environ.get("MICROPYTHON"):
        if found := shutil.which(named):
            return found
        raise PickpocketError(f"$MICROPYTHON is {named}, which is not a program that can be run")
    beside = str(Path(sys.executable).parent)
    if found := shutil.which("micropython") or shutil.which("micropython", path=beside):
        return found
    raise PickpocketError("MicroPython was not found. " + HOW_TO_INSTALL)


def firmware_files() -> list[Path]:
    """All that belongs on a device: code, fonts and texts."""
    return sorted(
        path
        for path in FIRMWARE.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and path.name not in _HOST_ONLY
    )


def firmware_sources() -> list[Path]:
    return [path for path in firmware_files() if path.suffix == ".py"]


@cache
def packed_firmware() -> Packed:
    """The firmware's modules as MicroPython runs them."""
    published = [
        Symbol(f"pickpocket.{module}", name) for module in _PUBLISHED for name in _PUBLISHED[module]
    ]
    scripts = sorted(ONBOARD.glob("*.py"))
    return pack_modules(
        FIRMWARE, firmware_sources(), MERGED, [LOADER], scripts=scripts, published=published
    )


def true_place(place: str) -> str:
    """The file and line behind a `NAME:LINE` of a traceback or a profile, as `PATH:LINE`."""
    return lines.true_place(packed_firmware().spans, place)


def compile_module(source: Path, arch: str) -> bytes:
    """What a device has at the path of one of the firmware's modules: a stub if it was merged."""
    module = packed_firmware().modules[source.relative_to(FIRMWARE).as_posix()]
    return compile_code(module.code, module.source_name, arch)


def data_files() -> dict[str, bytes]:
    """All but the code, by path under the package."""
    paths = [path for path in firmware_files() if path.suffix != ".py"]
    files = {path.relative_to(FIRMWARE).as_posix(): path.read_bytes() for path in paths}
    return files | {lines.LINES_FILE: lines.table_text(packed_firmware().spans).encode()}


def onboard_script(name: str) -> str:
    """The source of a module in onboard/, made short to send to a REPL."""
    source = script_source(ONBOARD / f"{name}.py")
    return "".join(line for line in source.splitlines(keepends=True) if line.strip())


def stage(folder: Path, arch: str | None = None) -> None:
    """Lay out the packed firmware and the onboard scripts: as source, or compiled for `arch`.

    They are copied because an installed package's neighbours would shadow MicroPython's modules.
    """
    packed = packed_firmware()
    code = {f"pickpocket/{path}": (m.code, m.source_name) for path, m in packed.modules.items()}
    for path in ONBOARD.glob("*.py"):
        place = path.relative_to(ONBOARD.parent.parent).as_posix()
        code[place] = script_source(path, packed.keywords), path.name
    files = {f"pickpocket/{path}": data for path, data in data_files().items()}
    for place, (text, source_name) in code.items():
        if arch:
            files[place.removesuffix("py") + "mpy"] = compile_code(text, source_name, arch)
        else:
            files[place] = text.encode()
    for place, data in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(data)


def native_bytes(*left_out: str) -> int:
    """The size of a Pico's viper code, but for that of the unmerged modules `left_out`.

    A board keeps that code on its heap and the unix port does not, so a heap cap must drop by it.
    """
    return sum(
        machine_code_bytes(compile_module(FIRMWARE / path, "armv6m"))
        for path, module in packed_firmware().modules.items()
        if "@micropython." in module.code and Path(path).stem not in left_out
    )


@dataclass(frozen=True)
class MicroPython:
    """An interpreter, and the folder that `stage` filled for it."""

    program: str
    folder: Path
    heap: int = 64 << 20

    def command(self, code: str, *arguments: str) -> list[str]:
        """The command line that runs `code`, which finds `arguments` in sys.argv[1:]."""
        prelude = f"import sys; sys.path[:] = [{str(self.folder)!r}]\n"
        return [self.program, "-X", f"heapsize={self.heap}", "-c", prelude + code, *arguments]

    def run(self, code: str, *arguments: str, stdin: str = "") -> str:
        """What `code` prints."""
        done = subprocess.run(
            self.command(code, *arguments), input=stdin, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            last_lines = " ".join((done.stdout + done.stderr).strip().splitlines()[-3:])
            raise PickpocketError(f"{self.program} failed (status {done.returncode}): {last_lines}")
        return done.stdout


@contextmanager
def micropython() -> Iterator[MicroPython]:
    """The interpreter behind `--runtime micropython`."""
    program = find_micropython()
    with TemporaryDirectory(prefix="pickpocket-") as folder:
        stage(Path(folder))
        yield MicroPython(program, Path(folder))
