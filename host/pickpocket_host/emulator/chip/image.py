"""The chip's flash: MicroPython and the files that `pickpocket image` writes, and saves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from pickpocket.drivers.flashed import SEED_FILE
from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import MB, MCUS, RP2_FLASH, Mcu
from pickpocket_host.emulator.chip import toolchain
from pickpocket_host.flashing import interpreter
from pickpocket_host.packing.contents import SAVES, Wishes
from pickpocket_host.packing.fitting import Dictionary, Say
from pickpocket_host.packing.image import board_files, littlefs_image, open_littlefs

_KEYBOARDS = ("matrix", "picocalc")
_PROFILED = {"mp_execute_bytecode", "gc_alloc", "qstr_str", "__GcHeapStart"}

Symbols = list[tuple[int, str]]


@dataclass(frozen=True)
class Model:
    flash_size: int
    stack_limit: int  # MicroPython raises when its C stack is deeper than this


MODELS = {"pico": Model(2 * MB, 7936), "pico2": Model(4 * MB, 12032)}  # by a board's `mcu`


def check_board(board: Board) -> None:
    wired = board["display"]["driver"] == "spi_panel" and board["keyboard"]["driver"] in _KEYBOARDS
    if board["mcu"] not in MODELS or not wired:
        raise PickpocketError(
            f"the emulated chip cannot be {board['name']}: it is a Pico or a Pico 2, with an SPI "
            "panel and no radio, as in pico-ili9341, pico2-ili9341, picocalc and picocalc-pico2"
        )


@dataclass(frozen=True)
class Port:
    """A build of MicroPython for a Pico or a Pico 2, and where it keeps its files."""

    path: Path
    release: str
    code: bytes
    mcu: Mcu
    flash_size: int

    @classmethod
    def load(cls, path: Path | None = None, say: Say = str, model: str = "pico") -> "Port":
        """With no `path`, the one built from Debian's sources."""
        mcu, flash_size = MCUS[model], MODELS[model].flash_size
        python = interpreter.read(path or toolchain.micropython(mcu, say), mcu)
        if python.files:
            mcu = replace(mcu, files_at=python.files[0], files_size=python.files[1])
        assert python.uf2
        code = python.uf2.flat()
        start = mcu.files_at - RP2_FLASH
        if start + mcu.files_size > flash_size:
            raise PickpocketError(
                f"{python.path} is for a board with more flash than a {mcu.title}"
            )
        return cls(python.path, python.release, code[:start], mcu, flash_size)

    def symbols(self) -> Symbols | None:
        """Its functions in order, if its .elf lies beside it. Only a profile needs them."""
        return _symbols(self.path.with_suffix(".elf"))

    def flash(self, files: Mapping[str, bytes] | None) -> bytes:
        """With no `files`, as it is when MicroPython alone has been installed."""
        system = b"" if files is None else littlefs_image(files, self.mcu)[0]
        before = self.code.ljust(self.mcu.files_at - RP2_FLASH, b"\xff")
        return (before + system).ljust(self.flash_size, b"\xff")

    def game_files(
        self,
        board: Board,
        seed: int,
        languages: Sequence[str] = (),
        own: Sequence[Dictionary] = (),
        say: Say = str,
    ) -> dict[str, bytes]:
        files = board_files(board, self.mcu, Wishes(languages or None, own), say)[0]
        return files | {SEED_FILE: str(seed).encode()}

    def saves(self, flash: bytes) -> dict[str, bytes]:
        """By their names."""
        start = self.mcu.files_at - RP2_FLASH
        system = open_littlefs(
            bytearray(flash[start : start + self.mcu.files_size]), self.mcu.prog_size
        )
        system.mount()
        saves = {}
        for name in system.listdir(SAVES):
            with system.open(f"{SAVES}/{name}", "rb") as file:
                saves[name] = file.read()
        return saves


@cache
def _symbols(path: Path) -> Symbols | None:
    try:
        with path.open("rb") as file:
            table = ELFFile(file).get_section_by_name(".symtab")
            if not isinstance(table, SymbolTableSection):
                return None
            symbols = sorted(
                (symbol["st_value"] & ~1, symbol.name)
                for symbol in table.iter_symbols()
                if symbol["st_info"]["type"] == "STT_FUNC" or symbol.name in _PROFILED
            )
    except (OSError, ELFError):
        return None
    return symbols if {name for _, name in symbols} >= _PROFILED else None
