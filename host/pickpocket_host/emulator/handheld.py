"""A whole emulated device: the firmware, its circuit, and the twins of its chips."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Self

from pickpocket.errors import PickpocketError
from pickpocket_host.boards import Board
from pickpocket_host.emulator.chips import attach
from pickpocket_host.emulator.circuit import Circuit
from pickpocket_host.emulator.clock import VirtualClock
from pickpocket_host.emulator.four_wire import open_panel
from pickpocket_host.emulator.link import DirectLink, PipeLink
from pickpocket_host.emulator.typist import Typist
from pickpocket_host.emulator.view import Rect, View
from pickpocket_host.runtime import MicroPython

_IDLE_US = 10_000  # between the steps of an app that has nothing to do
_WORK_US = 200  # the least that a busy step takes


class Handheld:
    """Switched on and showing its first screen. Time passes only in `run` and its kin.

    `words` names the dictionary to start with, in place of the saved choice.
    `date` is what the board's clock says; with None it has never been set. With `strict`, a crash
    in the firmware is raised here instead of being shown on the screen.
    """

    def __init__(
        self,
        board: Board,
        data: Path,
        dictionaries: Mapping[str, Path],
        *,
        seed: int = 0,
        words: str | None = None,
        micropython: MicroPython | None = None,
        date: datetime | None = None,
        first_tick: int = 0,
        strict: bool = True,
    ) -> None:
        self.board = board
        self.dictionaries = dictionaries
        self.clock = VirtualClock(first_tick)
        self.circuit = Circuit(self.clock, date)
        self.chips = attach(board, self.circuit)
        self.panel, self.keyboard = self.chips["display"], self.chips["keyboard"]
        self.typist = Typist(board["keyboard"], self.keyboard, self.clock)
        self._strict = strict
        through_displayio = board["display"]["driver"] == "displayio"
        if through_displayio and micropython:
            raise PickpocketError("displayio needs CPython: leave out --runtime micropython")
        self.link = PipeLink(self.circuit, micropython) if micropython else DirectLink(self.circuit)
        self.circuit.fire_timer = lambda number: self.link.command("timer", number)
        data.mkdir(parents=True, exist_ok=True)
        images = {name: str(path.absolute()) for name, path in dictionaries.items()}
        try:
            if through_displayio and isinstance(self.link, DirectLink):
                self.link.console.display = open_panel(board["display"], self.circuit)
            self.link.command("boot", board, str(data.absolute()), images, seed)
            if words:
                self.link.command("choose_words", words)
            self.finish_drawing()
        except BaseException:
            self.close()
            raise

    def step(self, limit_us: int = _IDLE_US) -> bool:
        busy: bool = self.link.command("step", self._strict)
        self.clock.advance(_WORK_US if busy else min(limit_us, _IDLE_US))
        return busy

    def run(self, ms: float) -> None:
        end = self.clock.us + round(ms * 1000)
        while self.clock.us < end:
            self.step(end - self.clock.us)

    def finish_drawing(self) -> None:
        """Run until the firmware has nothing left to draw or to work out."""
        while self.step(0):
            pass

    def finish_typing(self) -> None:
        """Run until the keys given to the typist have been pressed, released and dealt with."""
        self.run((self.typist.done_us - self.clock.us) / 1000)
        self.finish_drawing()

    def press(self, *codes: str) -> None:
        """Tap keys one after another: letters, digits, signs, or names such as ENTER."""
        for code in codes:
            self.typist.tap(code)
            self.finish_typing()

    def view(self) -> View:
        self.circuit.notes.clear()
        screen = self.link.command("describe")
        return View(screen, self.circuit.notes, Rect(0, 0, self.panel.width, self.panel.height))

    def close(self) -> None:
        self.link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
