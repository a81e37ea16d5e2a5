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

FLASH_SIZE = 2 * MB
_KEYBOARDS = ("matrix", "picocalc")
_PROFILED = {"mp_execute_bytecode", "gc_alloc", "qstr_str", "__GcHeapStart"}

Symbols = list[tuple[int, str]]


def check_board(board: Board) -> None:
    parts = board["mcu"], board["display"]["driver"]
    if parts != ("pico", "spi_panel") or board["keyboard"]["driver"] not in _KEYBOARDS:
        raise PickpocketError(
            f"the emulated chip cannot be {board['name']}: it is a plain Pico with an SPI panel, "
            "as in pico-ili9341, pico-st7789 and picocalc"
        )


@dataclass(frozen=True)
class Port:
    """A build of MicroPython for the Pico, and where it keeps its files."""

    path: Path
    release: str
    code: bytes
    mcu: Mcu

    @classmethod
    def load(cls, path: Path | None = None, say: Say = str) -> "Port":
        """With no `path`, the one built from Debian's sources."""
        mcu = MCUS["pico"]
        python = interpreter.read(path or toolchain.micropython(say), mcu)
        if python.files:
            mcu = replace(mcu, files_at=python.files[0], files_size=python.files[1])
        assert python.uf2
        code = python.uf2.flat()
        start = mcu.files_at - RP2_FLASH
        if start + mcu.files_size > FLASH_SIZE:
            raise PickpocketError(f"{python.path} is for a board with more flash than a Pico has")
        return cls(python.path, python.release, code[:start], mcu)

    def symbols(self) -> Symbols | None:
        """Its functions in order, if its .elf lies beside it. Only a profile needs them."""
        return _symbols(self.path.with_suffix(".elf"))

    def flash(self, files: Mapping[str, bytes] | None) -> bytes:
        """With no `files`, as it is when MicroPython alone has been installed."""
        system = b"" if files is None else littlefs_image(files, self.mcu)[0]
        before = self.code.ljust(self.mcu.files_at - RP2_FLASH, b"\xff")
        return (before + system).ljust(FLASH_SIZE, b"\xff")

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
