"""Whether a board has the heap for the game, and how much of it the dictionary's cache may take."""

from pickpocket.errors import PickpocketError
from pickpocket.system.heap import COPIED
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import KB

PICO_HEAP = 200 * KB  # a Pico has at least 220 KB free; the rest is margin
RELAY_HEAP = 8 * KB  # what the heap test's link to the emulated chips takes of that
# Alive late in a game on a tight heap, besides what is copied and the cache: the portable column
# of benchmarks/budgets.py. A roomy heap keeps about 13 KB more.
_GAME_HEAP = 160 * KB
_ESP32_EXTRA = 7 * KB  # by packed sizes: the other game's searches, less a smaller buffer of pixels
_ROOM_TO_WORK = 10 * KB
_HEAP_MARGIN = 8 * KB
_LEAST_CACHE_KB = 4


def reads_in_place(board: Board) -> bool:
    return board["mcu"].startswith("pico") and not board.get("portable")


def with_cache(board: Board, heap: int) -> Board:
    """The board, with its dictionary cache made smaller if `heap` bytes would not hold it.

    One that reads in place makes its cache only if it cannot find a dictionary in its flash.
    """
    left = heap - _GAME_HEAP - _ROOM_TO_WORK - (0 if reads_in_place(board) else COPIED)
    left -= _ESP32_EXTRA if board["mcu"] == "esp32-s3" else 0
    if left < _LEAST_CACHE_KB * KB:
        advice = (
            "Raspberry Pi Pico's MicroPython, with no Wi-Fi, also runs on a Pico W and has enough: "
            "flash with a pico-... board and --reinstall"
            if board["mcu"] == "pico-w"
            else "remove a boot.py of your own, or flash with --reinstall for the stock MicroPython"
        )
        needed = (heap - left) // KB + _LEAST_CACHE_KB
        raise PickpocketError(
            f"too little memory: {board['name']} needs {needed} KB and has {heap // KB}; {advice}"
        )
    most = max(_LEAST_CACHE_KB, (left - _HEAP_MARGIN) // (4 * KB) * 4)
    return board | {"cache_kb": min(board["cache_kb"], most)}
