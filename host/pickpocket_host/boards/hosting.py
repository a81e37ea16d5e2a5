"""Which boards can host a party, and for how many phones."""

from dataclasses import dataclass

from pickpocket_host.boards.loading import Board


@dataclass(frozen=True)
class Capacity:
    phones: int
    connections: int  # open at once, besides the listener


COMPUTER = Capacity(30, 128)
_RADIOS = {"pico2-w": Capacity(4, 5), "esp32-s3": Capacity(8, 9)}
_HOSTS = "A Pico 2 W, an ESP32-S3 with PSRAM or a computer can"


def radio_of(board: Board) -> Capacity | None:
    """For a board whose pack has the party. An S3 finds out at start-up whether it has PSRAM."""
    return _RADIOS.get(board["mcu"]) if board.get("psram", True) else None


def capacity_of(board: Board) -> Capacity:
    """A board that cannot host lends its screen and keys, and the computer does the rest."""
    return radio_of(board) or COMPUTER


def why_not(board: Board) -> str:
    """Of a board with no `radio_of`."""
    lacks = {"pico-w": "too little memory", "esp32-s3": "no PSRAM"}.get(board["mcu"], "no radio")
    return f"{board['name']} cannot host a party, since it has {lacks}. {_HOSTS}"
