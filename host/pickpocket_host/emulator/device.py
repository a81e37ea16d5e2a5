"""What every emulated handheld has, whatever runs its firmware: twins, and fingers."""

from datetime import datetime
from typing import Self

from pickpocket_host.boards.loading import Board
from pickpocket_host.emulator.chips import attach
from pickpocket_host.emulator.circuit import Circuit
from pickpocket_host.emulator.clock import VirtualClock
from pickpocket_host.emulator.typist import SHORTEST_HOLD_US, Typist
from pickpocket_host.emulator.view import View


class Device:
    """Time passes only in `run` and its kin."""

    hold_us = SHORTEST_HOLD_US

    def __init__(self, board: Board) -> None:
        self.board = board

    def wire_up(self, clock: VirtualClock, date: datetime | None) -> None:
        """Fresh twins, as at power-on."""
        self.clock = clock
        self.circuit = Circuit(clock, date)
        self.chips = attach(self.board, self.circuit)
        self.panel, self.keyboard = self.chips["display"], self.chips["keyboard"]
        self.typist = Typist(self.board["keyboard"], self.keyboard, clock, self.hold_us)

    def run(self, ms: float) -> None:
        raise NotImplementedError

    def finish_drawing(self) -> None:
        """Run until the firmware has nothing left to draw or to work out."""
        raise NotImplementedError

    def settle(self) -> None:
        """The same, and until nothing is moving."""
        raise NotImplementedError

    def press(self, *codes: str) -> None:
        """Tap keys one after another: letters, digits, signs, or names such as ENTER."""
        raise NotImplementedError

    def view(self) -> View:
        raise NotImplementedError

    def words(self) -> str:
        """The name of the chosen dictionary."""
        raise NotImplementedError

    def letters(self) -> str:
        """Those beyond Z that the screen takes."""
        raise NotImplementedError

    def power_cycle(self) -> None:
        """Cut the power with no warning, and switch on again."""
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
