"""The heap test, for each board."""

from dataclasses import replace

from pickpocket_host.packing import firmware
from pickpocket_host.packing.memory import PICO_HEAP

# What MicroPython leaves free, less a margin of 20 KB. A Pico W has no margin to give.
HEAPS = {"pico": PICO_HEAP, "pico-w": 185 << 10, "pico2": 460 << 10, "esp32-s3": 220 << 10}


def native_bytes(board):
    """The viper code that this board would keep on its heap."""
    unused = () if board["keyboard"]["driver"] == "matrix" else ("scanning",)
    return firmware.native_bytes(*unused)


def capped(board, mp32):
    return replace(mp32, heap=HEAPS[board["mcu"]] - native_bytes(board))
