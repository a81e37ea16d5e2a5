"""Wires the twins that a board file names to a circuit."""

import importlib
from typing import Any

from pickpocket_host.boards.processors import PROCESSORS
from pickpocket_host.emulator.circuit import Circuit


def attach(board: dict[str, Any], circuit: Circuit) -> dict[str, Any]:
    """The twins by their parts. A driver's twin is the class Twin in the module of its name."""
    circuit.spi_clock = PROCESSORS[board["mcu"]].spi_hertz
    twins: dict[str, Any] = {}
    for part in ("display", "keyboard", "sound", "battery"):
        if part in board:
            name = "spi_panel" if part == "display" else board[part]["driver"]
            twins[part] = importlib.import_module(f"{__package__}.{name}").Twin(
                board[part], circuit
            )
    return twins
