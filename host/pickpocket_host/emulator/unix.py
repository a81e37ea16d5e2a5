"""Run the firmware on MicroPython's unix port."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pickpocket.errors import PickpocketError
from pickpocket_host.files import sha256
from pickpocket_host.packing.firmware import data_files, firmware_files, packed_firmware
from pickpocket_host.packing.fitting import remembered
from pickpocket_host.packing.mpy import compile_code
from pickpocket_host.packing.party import library_licences, library_modules

ONBOARD = Path(__file__).with_name("onboard")
HOW_TO_INSTALL = (
    "Install MicroPython's unix port, 1.25 or later (`make micropython` in a checkout, "
    "`brew install micropython`, Debian 13's `apt install micropython`, or ports/unix of its "
    "source), and put it on PATH or in $MICROPYTHON."
)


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


def onboard_script(name: str) -> str:
    """The source of a module in onboard/, made short to send to a REPL."""
    source = packed_firmware().linked((ONBOARD / f"{name}.py").read_text("utf-8"))
    return "".join(line for line in source.splitlines(keepends=True) if line.strip())


def stage(folder: Path, arch: str | None = None) -> None:
    """Lay out the packed firmware, its libraries and the onboard scripts: as source, or for `arch`.

    They are copied because an installed package's neighbours would shadow MicroPython's modules.
    """
    packed = packed_firmware()
    code = {f"pickpocket/{path}": (m.code, m.source_name) for path, m in packed.modules.items()}
    for path in ONBOARD.glob("*.py"):
        place = path.relative_to(ONBOARD.parents[2]).as_posix()
        code[place] = packed.linked(path.read_text("utf-8")), path.name
    code |= {path: (text, path) for path, text in library_modules().items()}
    files = {f"pickpocket/{path}": data for path, data in data_files(hosting=True).items()}
    files |= library_licences()
    for place, (text, source_name) in code.items():
        if arch:
            files[place.removesuffix("py") + "mpy"] = compile_code(text, source_name, arch)
        else:
            files[place] = text.encode()
    for place, data in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(data)


@dataclass(frozen=True)
class MicroPython:
    """An interpreter, and the folder that `stage` filled for it."""

    program: str
    folder: Path
    heap: int = 64 << 20

    def command(self, code: str, *arguments: str) -> list[str]:
        """The command line that runs `code`, which finds `arguments` in sys.argv[1:]."""
        prelude = f"import sys; sys.path[:] = [{str(self.folder)!r}, '.frozen']\n"
        return [self.program, "-X", f"heapsize={self.heap}", "-c", prelude + code, *arguments]

    def run(self, code: str, *arguments: str, stdin: str = "") -> str:
        """What `code` prints. It may import any name from the firmware's source."""
        if "from pickpocket." in code:
            code = packed_firmware().linked(code)
        done = subprocess.run(
            self.command(code, *arguments),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
        )
        if done.returncode:
            last_lines = " ".join((done.stdout + done.stderr).strip().splitlines()[-3:])
            raise PickpocketError(f"{self.program} failed (status {done.returncode}): {last_lines}")
        return done.stdout


def _staged_zip() -> bytes:
    with TemporaryDirectory(prefix="pickpocket-") as folder:
        stage(Path(folder, "files"))
        archive = shutil.make_archive(f"{folder}/staged", "zip", Path(folder, "files"))
        return Path(archive).read_bytes()


@contextmanager
def micropython() -> Iterator[MicroPython]:
    """The interpreter behind `--runtime micropython`."""
    program = find_micropython()
    # Packing takes two seconds, so it is remembered until the firmware or the host changes.
    sources = [*firmware_files(), *sorted(ONBOARD.parents[1].rglob("*.py"))]
    ours = b"".join(path.name.encode() + path.read_bytes() for path in sources)
    key = sha256(ours + repr(library_modules()).encode())
    staged = remembered(f"{key[:24]}.staged", _staged_zip)
    with TemporaryDirectory(prefix="pickpocket-") as folder:
        zipfile.ZipFile(io.BytesIO(staged)).extractall(folder)
        yield MicroPython(program, Path(folder))
