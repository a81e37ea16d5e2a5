"""A whole littlefs, made on the host."""

from collections.abc import Mapping

from littlefs import LittleFS, UserContext

from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import BLOCK, Mcu
from pickpocket_host.packing import contents
from pickpocket_host.packing.contents import MANIFEST, SAVES, WORDS, Target, Wishes
from pickpocket_host.packing.fitting import Say
from pickpocket_host.packing.reserve import FOLDER_BLOCKS, Room


def open_littlefs(flash: bytearray, prog_size: int) -> LittleFS:
    """Not yet mounted. The settings are MicroPython's, which formats what it cannot mount."""
    return LittleFS(
        UserContext(buffer=flash),
        mount=False,
        block_size=BLOCK,
        block_count=len(flash) // BLOCK,
        read_size=32,
        prog_size=prog_size,
        cache_size=4 * prog_size,
        name_max=255,
        disk_version=0x00020001,
    )


def littlefs_image(files: Mapping[str, bytes], mcu: Mcu) -> tuple[bytes, int]:
    """The image, and the bytes that are free in it."""
    flash = bytearray(b"\xff" * mcu.files_size)
    system = open_littlefs(flash, mcu.prog_size)
    system.format()
    system.mount()
    for folder in (WORDS, SAVES):
        system.mkdir(folder)
    for path, data in files.items():
        with system.open(path, "wb") as file:
            file.write(data)
    free = mcu.files_size - system.used_block_count * BLOCK
    system.unmount()
    return bytes(flash), free


def board_files(
    board: Board, mcu: Mcu, wishes: Wishes, say: Say = str
) -> tuple[dict[str, bytes], list[str]]:
    """What `flash` would put on an empty board, and its notes for the user."""
    free = mcu.files_size // BLOCK - 2 * FOLDER_BLOCKS  # the root, and /words
    target = Target(board, mcu.arch, mcu.heap, Room(free, free - FOLDER_BLOCKS))
    chosen = contents.choose(target, wishes, say=say)
    return chosen.files | chosen.first_saves | {MANIFEST: chosen.manifest.encode()}, chosen.notes
