"""The heap test, for each board."""

from dataclasses import replace

from pickpocket.system.heap import COPIED
from pickpocket.ui import painter
from pickpocket_host.packing.memory import PICO_HEAP, RELAY_HEAP, reads_in_place
from support import machine_code

# What MicroPython leaves free, less a margin of 20 KB.
HEAPS = {"pico": PICO_HEAP, "pico2": 460 << 10, "esp32-s3": 220 << 10}
HEAPS["pico2-w"] = 410 << 10
# A Pico W's own build has 185 KB. Its margin is the 8 KB that the unix port takes beyond the chip,
# half of it for the portable paths' buffers. benchmarks/soak.py tells what stays free.
HEAPS["pico-w"] = (185 << 10) + RELAY_HEAP
_DRIVERS = {"scanning", "matrix", "picocalc_log", "rp2_matrix", "rp2_spi_panel", "rp2_picocalc"}


def native_bytes(board):
    """The viper code that this board would keep on its heap, with the larger game's search."""
    if board["mcu"] == "esp32-s3":
        return 0  # it has memory of its own for that
    used = {"rp2_spi_panel"} if reads_in_place(board) else set()
    if board["keyboard"]["driver"] == "matrix":
        used |= {"scanning", "rp2_matrix" if used else "matrix"}
    elif board["keyboard"]["driver"] == "picocalc":
        used |= {"picocalc_log", "rp2_picocalc"} if used else {"picocalc_log"}
    return machine_code.native_bytes("finder", *_DRIVERS - used)


def twin_only_bytes(board):
    """A twin has no DMA, so it paints in one large buffer where a Pico has two small ones."""
    if board["mcu"] != "pico" or not (reads_in_place(board) and board["keyboard"]["timer"]["hard"]):
        return 0
    return 2 * (painter._PATCH_PIXELS - 2 * painter._SHORT_PATCH_PIXELS)


def capped(board, mp32):
    """The unix port has no mapped flash, so it gets room for what the board would leave there."""
    copied = COPIED + (board["cache_kb"] << 10) if reads_in_place(board) else 0
    return replace(
        mp32, heap=HEAPS[board["mcu"]] - native_bytes(board) + copied + twin_only_bytes(board)
    )
