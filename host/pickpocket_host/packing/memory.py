"""Whether a board has the heap for the game, and how much of it the dictionary's cache may take."""

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import KB

PICO_HEAP = 200 * KB  # a Pico has about 220 KB free; the rest is margin
RELAY_HEAP = 8 * KB  # what the heap test's link to the emulated chips takes of PICO_HEAP
PACK_HEAP = 5 * KB  # what it leaves out: the pack's loader, and 1.1 KB for each open littlefs file
_GAME_HEAP = PICO_HEAP - RELAY_HEAP + PACK_HEAP - 320 * 240 // 2 - 16 * KB  # less frame and cache
_HEAP_MARGIN = 8 * KB
_LEAST_CACHE_KB = 4


def with_cache(board: Board, heap: int) -> Board:
    """The board, with its dictionary cache made smaller if `heap` bytes would not hold it."""
    frame = board["display"]["width"] * board["display"]["height"] // 2
    left = heap - _GAME_HEAP - frame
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
