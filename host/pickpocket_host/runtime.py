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

import mpy_cross

import pickpocket
from pickpocket.errors import PickpocketError
from pickpocket_host.shrink import shrink

FIRMWARE = Path(pickpocket.__file__).parent
ONBOARD = Path(__file__).with_name("onboard")
HOW_TO_INSTALL = (
    "Install MicroPython's unix port, 1.25 or later (`make micropython` in a checkout, "
    "`brew install micropython`, Debian 13's `apt install micropython`, or ports/unix of its "
    "source), and put it on PATH or in $MICROPYTHON."
)
_HOST_ONLY = ("standins.py", "hardware.py")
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


def compile_module(source: Path, arch: str) -> bytes:
    """One of our modules, shrunk and compiled. `arch` is mpy-cross's -march: armv6m, x86..."""
    return _compile(shrink(source, _program()), source.name, arch)


def onboard_script(name: str) -> str:
    """The source of a module in onboard/, made short to send to a REPL."""
    lines = shrink(ONBOARD / f"{name}.py", _program()).splitlines(keepends=True)
    return "".join(line for line in lines if line.strip())


@cache
def _program() -> tuple[Path, ...]:
    return (*(path for path in firmware_files() if path.suffix == ".py"), *ONBOARD.glob("*.py"))


@cache
def _compile(code: str, name: str, arch: str) -> bytes:
    with TemporaryDirectory() as folder:
        source = Path(folder, name)
        source.write_text(code, "utf-8")
        process = mpy_cross.run(f"-march={arch}", "-s", name, str(source), stderr=subprocess.PIPE)
        complaint = process.communicate()[1].decode()
        if process.returncode:
            raise PickpocketError(f"{name}: mpy-cross: {' '.join(complaint.split())}")
        return source.with_suffix(".mpy").read_bytes()


def stage(folder: Path, arch: str | None = None) -> None:
    """Lay out the firmware and the onboard scripts for import: as source, or compiled for `arch`.

    They are copied because an installed package's neighbours would shadow MicroPython's modules.
    """
    places = {path: path.relative_to(FIRMWARE.parent) for path in firmware_files()}
    places |= {path: path.relative_to(ONBOARD.parent.parent) for path in ONBOARD.glob("*.py")}
    for source, place in places.items():
        target = folder / place
        target.parent.mkdir(parents=True, exist_ok=True)
        if arch and source.suffix == ".py":
            target.with_suffix(".mpy").write_bytes(compile_module(source, arch))
        else:
            shutil.copyfile(source, target)


def native_bytes(*left_out: str) -> int:
    """The size of a Pico's .mpy files that hold viper code, but for the modules `left_out`.

    A board keeps that code on its heap and the unix port does not, so a heap cap must drop by it.
    """
    return sum(
        len(compile_module(path, "armv6m"))
        for path in firmware_files()
        if path.suffix == ".py" and path.stem not in left_out
        if "@micropython.viper" in path.read_text("utf-8")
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
