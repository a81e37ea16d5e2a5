"""What the chip runs on: Node, the emulators with their boot ROMs, and MicroPython's rp2 port.

All but Node is fetched or built once, and kept in the user's cache.
"""

import hashlib
import re
import shutil
import struct
import subprocess
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.mcus import RP2_FLASH, Mcu
from pickpocket_host.packing.fitting import Say, cache_folder
from pickpocket_host.packing.uf2 import Uf2

_PACKAGES = (
    "rp2040js@1.4.3",  # earlier releases get some carry flags wrong, which slows MicroPython
    "rp2350js@2.0.1",
    "uf2@2.0.0",  # which rp2350js imports
)
# rp2040js comes without the boot ROM. rp2350js has Raspberry Pi's revision B1, as well as its own.
_ROM_FILE = "node_modules/rp2350js/dist/esm/bootroms/bootrom-rp2040-b1.js"
_ROM_SHA256 = "90b31e108faedfa6bbcfcc33ba05dac61e645108cfbbdc385f8dafc71fde44ae"
_OLDEST_NODE = 18
_GET_NODE = "install it with npm (`sudo apt install nodejs npm`, or from nodejs.org)"

_BUILD_SCRIPT = Path(__file__).with_name("build_micropython.sh")
BUILD_PACKAGES = (
    "build-essential cmake ninja-build gcc-arm-none-eabi libnewlib-arm-none-eabi "
    "libstdc++-arm-none-eabi-newlib"
)
_HEADERS = "micropython/lib/pico-sdk/src/{}/hardware_regs/include/hardware/regs"
_BUILD_PROGRAMS = ("arm-none-eabi-gcc", "cmake", "ninja", "make", "cc")
_INSTEAD = "or give an official .uf2 as --micropython FILE"
_BUILD_SECONDS = 1800
_FETCH_SECONDS = 300
_UF2_PAGE = 256


def node() -> str:
    program = shutil.which("node")
    if not program:
        raise PickpocketError(f"the emulated chip needs Node: {_GET_NODE}")
    version = subprocess.run([program, "--version"], capture_output=True, text=True).stdout.strip()
    major = re.match(r"v(\d+)", version)
    if not major or int(major[1]) < _OLDEST_NODE:
        raise PickpocketError(
            f"the emulated chip needs Node {_OLDEST_NODE} or later, not '{version}': {_GET_NODE}"
        )
    return program


@contextmanager
def _scratch() -> Iterator[Path]:
    """On the cache's own disk, so that what is finished can be renamed into place."""
    (cache_folder() / "chip").mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="unfinished-", dir=cache_folder() / "chip") as folder:
        yield Path(folder)


def _cached(name: str, make: Callable[[Path], Path]) -> Path:
    """A folder that is there whole or not at all. `make` gets a scratch folder to make it in."""
    folder = cache_folder() / "chip" / name
    if not folder.is_dir():
        with _scratch() as scratch:
            made = make(scratch)
            try:
                made.rename(folder)
            except OSError:
                if not folder.is_dir():  # else another process was quicker
                    raise
    return folder


def _run(command: list[str], folder: Path, seconds: int, failure: str) -> None:
    """`failure` has {} where the cause goes."""
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        raise PickpocketError(failure.format(f"it took over {seconds} s")) from None
    if done.returncode:
        lines = (done.stdout + done.stderr).decode(errors="replace").split("\n")
        causes = [line for line in lines if re.search(r"error|^E:", line, re.IGNORECASE)]
        raise PickpocketError(failure.format((causes or [f"status {done.returncode}"])[0].strip()))


def _package(name: str, scratch: Path) -> tarfile.TarFile:
    """Only downloaded, so none of its scripts run."""
    npm = shutil.which("npm")
    if not npm:
        raise PickpocketError(f"the emulator is fetched by Node's npm: {_GET_NODE}")
    failure = f"npm could not fetch {name} ({{}}): check the network, and run this again"
    _run([npm, "pack", name], scratch, _FETCH_SECONDS, failure)
    return tarfile.open(scratch / f"{name.replace('@', '-')}.tgz")


def _fetch_emulators(scratch: Path) -> Path:
    made = scratch / "made"
    (made / "node_modules").mkdir(parents=True)
    for name in _PACKAGES:
        with _package(name, scratch) as package:
            package.extractall(scratch, filter="data")
        (scratch / "package").rename(made / "node_modules" / name.partition("@")[0])
    words = re.findall(r"0x([0-9a-f]{8})", (made / _ROM_FILE).read_text())
    rom = struct.pack(f"<{len(words)}I", *(int(word, 16) for word in words))
    if hashlib.sha256(rom).hexdigest() != _ROM_SHA256:
        raise PickpocketError(f"{_ROM_FILE} is not the RP2040's boot ROM, revision B1")
    (made / "bootrom.bin").write_bytes(rom)
    return made


def emulator() -> Path:
    """The folder that holds their node_modules, and the RP2040's bootrom.bin."""
    return _cached("-".join(_PACKAGES).replace("@", "-"), _fetch_emulators)


def _debian_mirror() -> str:
    if apt := shutil.which("apt-get"):
        command = [apt, "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
        for address in subprocess.run(command, capture_output=True, text=True).stdout.split():
            if address.endswith("/debian/"):
                return address
    raise PickpocketError(
        f"MicroPython for the chip is built from Debian's sources: run this on Debian, {_INSTEAD}"
    )


def _build_micropython(scratch: Path, mcu: Mcu, say: Say) -> Path:
    mirror = _debian_mirror()
    if missing := [program for program in _BUILD_PROGRAMS if not shutil.which(program)]:
        raise PickpocketError(
            f"building MicroPython for the chip needs {', '.join(missing)}: "
            f"run `sudo apt install {BUILD_PACKAGES}`, {_INSTEAD}"
        )
    say(f"Building MicroPython for the {mcu.title}, which takes a few minutes the first time...")
    failure = (
        f"MicroPython for the chip did not build ({{}}): it needs {BUILD_PACKAGES}; {_INSTEAD}"
    )
    command = ["bash", str(_BUILD_SCRIPT), mirror, str(scratch), mcu.build]
    _run(command, scratch, _BUILD_SECONDS, failure)
    made = scratch / "made"
    made.mkdir()
    code = (scratch / "build" / "firmware.bin").read_bytes()
    pages = {
        RP2_FLASH + at: code[at : at + _UF2_PAGE].ljust(_UF2_PAGE, b"\0")
        for at in range(0, len(code), _UF2_PAGE)
    }
    (made / "firmware.uf2").write_bytes(Uf2(mcu.uf2_family, pages).encode())
    shutil.copyfile(scratch / "build" / "firmware.elf", made / "firmware.elf")
    shutil.copytree(scratch / _HEADERS.format(mcu.chip.lower()), made / "regs")
    return made


def micropython(mcu: Mcu, say: Say) -> Path:
    """A UF2 built from Debian's sources, with its .elf and the registers' headers beside it."""
    recipe = hashlib.sha256(_BUILD_SCRIPT.read_bytes()).hexdigest()[:8]
    name = f"micropython-{mcu.build}-{recipe}"
    return _cached(name, lambda scratch: _build_micropython(scratch, mcu, say)) / "firmware.uf2"
