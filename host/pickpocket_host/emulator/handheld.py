"""A whole emulated device: the firmware, its circuit, and the twins of its chips."""

import time
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import Board
from pickpocket_host.emulator.clock import VirtualClock
from pickpocket_host.emulator.device import Device
from pickpocket_host.emulator.four_wire import open_panel
from pickpocket_host.emulator.link import DirectLink, PipeLink
from pickpocket_host.emulator.unix import MicroPython
from pickpocket_host.emulator.view import Rect, View

IDLE_US = 10_000  # between the steps of an app that has nothing to do
_WORK_US = 200  # the least that a busy step takes


class Handheld(Device):
    """Switched on and showing its first screen.

    `words` names the dictionary to start with, in place of the saved choice.
    `date` is what the board's clock says; with None it has never been set. With `strict`, a crash
    in the firmware is raised here instead of being shown on the screen.
    """

    nap_ms = 4  # between idle steps, for whoever runs it against the wall clock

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
        super().__init__(board)
        self.dictionaries = dictionaries
        self._data, self._seed, self._words = data, seed, words
        self._micropython, self._date, self._first_tick = micropython, date, first_tick
        self._strict = strict
        self._power_on()

    def _power_on(self) -> None:
        board, micropython = self.board, self._micropython
        self.wire_up(VirtualClock(self._first_tick), self._date)
        self._zero_us: int | None = None
        through_displayio = board["display"]["driver"] == "displayio"
        if through_displayio and micropython:
            raise PickpocketError("displayio needs CPython: leave out --runtime micropython")
        self.link = PipeLink(self.circuit, micropython) if micropython else DirectLink(self.circuit)
        self.circuit.fire_timer = lambda number: self.link.command("timer", number)
        self._data.mkdir(parents=True, exist_ok=True)
        images = {name: str(path.absolute()) for name, path in self.dictionaries.items()}
        try:
            if through_displayio and isinstance(self.link, DirectLink):
                self.link.console.display = open_panel(board["display"], self.circuit)
            self.link.command("boot", board, str(self._data.absolute()), images, self._seed)
            if self._words:
                self.link.command("choose_words", self._words)
            self.finish_drawing()
        except BaseException:
            self.close()
            raise

    def power_cycle(self) -> None:
        self._words = self._words and self.words()
        self.close()
        self._power_on()

    def words(self) -> str:
        return str(self.link.command("words"))

    def letters(self) -> str:
        return str(self.link.command("letters"))

    def step(self, limit_us: int = IDLE_US) -> bool:
        busy: bool = self.link.command("step", self._strict)
        self.clock.advance(_WORK_US if busy else min(limit_us, IDLE_US))
        return busy

    def catch_up(self) -> bool:
        """Keep to the wall clock from now on. False while ahead of it: a bus is still sending."""
        now = time.monotonic_ns() // 1000
        if self._zero_us is None:
            self._zero_us = now - self.clock.us
        behind = now - self._zero_us - self.clock.us
        self.clock.advance(max(0, behind))
        return behind >= 0

    def run(self, ms: float) -> None:
        end = self.clock.us + round(ms * 1000)
        while self.clock.us < end:
            self.step(end - self.clock.us)

    def finish_drawing(self) -> None:
        while self.step(0):
            pass

    def settle(self) -> None:
        self.finish_drawing()
        self.link.command("settle")
        self.finish_drawing()

    def finish_typing(self) -> None:
        """Run until the keys given to the typist have been pressed, released and dealt with."""
        self.run((self.typist.done_us - self.clock.us) / 1000)
        self.finish_drawing()

    def press(self, *codes: str) -> None:
        for code in codes:
            self.typist.tap(code)
            self.finish_typing()

    def view(self) -> View:
        self.circuit.notes.clear()
        screen = self.link.command("describe")
        return View(screen, self.circuit.notes, Rect(0, 0, self.panel.width, self.panel.height))

    def close(self) -> None:
        self.link.close()
