"""Which boards can host a party, and for how many phones."""

from dataclasses import dataclass

from pickpocket_host.boards.builds import mismatch
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import KB, OCTAL_S3, build_named


@dataclass(frozen=True)
class Capacity:
    phones: int
    connections: int  # open at once, besides the listener


COMPUTER = Capacity(30, 128)
_RADIOS = {"pico2-w": Capacity(4, 5), "esp32-s3": Capacity(8, 9)}
_WITH_PSRAM = 450 * KB  # free: an S3 has about 240 without it, and 2,000 or more with
_HOSTS = "A Pico 2 W, an ESP32-S3 with PSRAM or a computer can"


def radio_of(board: Board) -> Capacity | None:
    """For a board whose pack has the party. An S3 finds out at start-up whether it has PSRAM."""
    return _RADIOS.get(board["mcu"]) if board.get("psram", True) else None


def capacity_of(board: Board) -> Capacity:
    """A board that cannot host lends its screen and keys, and the computer does the rest."""
    return radio_of(board) or COMPUTER


def hindrance(board: Board, machine: str, heap: int) -> str:
    """Why a board cannot host, if it cannot. `machine` and `heap` are what its MicroPython says."""
    wrong = mismatch(board, build_named(machine), installed=True)
    if wrong and board["mcu"] != "pico":  # which hosts with neither build
        return wrong
    if not radio_of(board):
        lacks = {"pico-w": "too little memory", "esp32-s3": "no PSRAM"}.get(
            board["mcu"], "no radio"
        )
        cause = f"it has {lacks}. {_HOSTS}"
    elif board["mcu"] == "esp32-s3" and heap < _WITH_PSRAM:
        cause = (
            "its MicroPython finds no PSRAM. If the module has the octal kind, as an N8R8 or an "
            f"N16R8 does, flash it with --reinstall and --micropython {OCTAL_S3.download}"
        )
    else:
        return ""
    return f"{board['name']} cannot host a party, since {cause}"


def shortfall(board: Board, machine: str, heap: int) -> str:
    """What a board loses by its name or its MicroPython, if anything, and how to mend that."""
    if radio_of(board):
        return hindrance(board, machine, heap)
    return mismatch(board, build_named(machine), installed=True)
