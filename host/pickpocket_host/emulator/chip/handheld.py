"""The game on the emulated chip, played by fingers at a person's pace."""

import json
import re
from dataclasses import dataclass

from pickpocket_host.boards.loading import Board
from pickpocket_host.emulator.chip.image import Symbols
from pickpocket_host.emulator.chip.pico import Pico
from pickpocket_host.emulator.unix import onboard_script
from pickpocket_host.emulator.view import Rect, View
from pickpocket_host.packing.firmware import packed_firmware

_HOLD_US = 70_000  # a quick tap, and still longer than an erase of the flash
_BETWEEN_KEYS_US = 130_000
_CONFIRMED_US = 3_500  # what is drawn sooner than this was not drawn for the key
_ANSWER_BEGUN_US = 150_000  # a key that has drawn nothing by then, on an idle chip, never will
_JOB_US = 50_000
_HUNG_US = 30_000_000
_LONGEST_SEARCH_US = 600_000_000
_SECOND_TRY_US = 1_000_000
_TROUBLE = re.compile(rb"Traceback|uncaught exception|FATAL|>>> ")
_APP = "from pickpocket.boot import running\napp = running[0]\n"
_HEAP = "import gc, micropython\ngc.collect()\nmicropython.mem_info()"
_HEAP_BLOCK = 16


@dataclass(frozen=True)
class Answer:
    """What a key led to. Times are in ms from its first contact, and None if nothing was drawn."""

    key: str
    contact_us: float
    ms: float | None  # to the last pixel before the chip had nothing left to do
    begun_ms: float | None = None  # to the first pixel; None too if it was drawing already


@dataclass(frozen=True)
class Heap:
    """In bytes, after a collection."""

    free: int
    largest_block: int


class ChipHandheld(Pico):
    """Switched on and showing its first screen. A crash in the firmware is raised here."""

    hold_us = _HOLD_US

    def __init__(self, board: Board, flash: bytes, symbols: Symbols | None = None) -> None:
        super().__init__(board, flash, symbols)
        try:
            self._boot()
        except BaseException:
            self.close()
            raise

    def _boot(self) -> None:
        while not (self._advance(_HUNG_US, until_idle=True) and self.panel.brightness()):
            if self.clock.us > _HUNG_US:
                # What failed before USB was up went unheard. At a prompt, Ctrl-D runs it again.
                self.advance(_SECOND_TRY_US, typed=b"\x04")
                raise self.fault("the chip has shown nothing")
        self.boot_ms = self.wires.bursts[-1][1] / 1000

    def power_cycle(self) -> None:
        super().power_cycle()
        self._boot()

    def _advance(self, us: int, until_idle: bool = False) -> bool:
        idle, printed = self.advance(us, until_idle)
        if printed and _TROUBLE.search(self.console):
            for _ in range(10):  # for the rest of what it has to say
                self.advance(10_000)
            raise self.fault("the firmware failed")
        return idle

    def _run_to(self, us: int) -> None:
        while self.clock.us < us:
            self._advance(us - self.clock.us)

    def run(self, ms: float) -> None:
        self._run_to(self.clock.us + round(ms * 1000))

    def finish_drawing(self) -> None:
        """A long search, such as the review's of a large pool, shows how far it has got."""
        began = self.clock.us
        while not self._advance(_HUNG_US, until_idle=True):
            drawn = max([began, *(end for _, end in self.wires.bursts[-1:])])
            if self.clock.us > min(drawn + _HUNG_US, began + _LONGEST_SEARCH_US):
                seconds = (self.clock.us - began) // 10**6
                raise self.fault(f"the chip hangs: it has not rested for {seconds} s")

    def settle(self) -> None:
        self.finish_drawing()
        while self.ask("app.motion.running"):
            self.run(200)
        self.finish_drawing()

    def press(self, *codes: str) -> None:
        for code in codes:
            self.tap(code)

    def tap(self, code: str) -> Answer:
        """Press a key, and wait for its answer and for the finger to be ready for the next."""
        contact = self.typist.tap(code)
        self._run_to(contact + self.typist.noticed_us)
        self.wires.bursts = [b for b in self.wires.bursts if b[1] > contact]
        self.finish_drawing()
        while not self.wires.bursts and self.clock.us < contact + _ANSWER_BEGUN_US:
            self.run(1)
            self.finish_drawing()
        ends = [(end - contact) / 1000 for _, end in self.wires.bursts]
        begun = self.wires.bursts[0][0] - contact if ends else 0
        self._run_to(max(self.typist.done_us, contact + _BETWEEN_KEYS_US))
        if not ends:
            return Answer(code, contact, None)
        return Answer(code, contact, ends[-1], begun / 1000 if begun > _CONFIRMED_US else None)

    def look(self, code: str) -> str:
        """The code may import any name from the firmware's source."""
        return super().look(packed_firmware().linked(code) if "from pickpocket." in code else code)

    def ask(self, expression: str) -> object:
        """The value of an expression about the firmware's `app`, by way of JSON.

        Any job is left to finish first: in mid-job there may be no screen.
        """
        value = f"json.dumps(({expression}))"
        asking = f"{_APP}import json\nif not app.screens.unsettled: print({value})"
        for _ in range(_HUNG_US // _JOB_US):
            if answer := self.look(asking):
                return json.loads(answer)
            self.run(_JOB_US / 1000)
        raise self.fault("its jobs never end")

    def words(self) -> str:
        return str(self.ask("app.settings['words']"))

    def letters(self) -> str:
        return str(self.ask("app.input.own_letters()"))

    def view(self) -> View:
        self.finish_drawing()
        call = "print(describe(app, lambda *note: print(json.dumps(note))))"
        code = f"{onboard_script('probe')}{_APP}import json\n{call}"  # which is linked already
        *notes, screen = super().look(code).split("\n")[:-1]
        size = Rect(0, 0, self.panel.width, self.panel.height)
        return View(screen, map(json.loads, notes), size)

    def heap(self) -> Heap:
        figures = dict(re.findall(r"(free|max free sz): (\d+)", self.look(_HEAP)))
        return Heap(int(figures["free"]), int(figures["max free sz"]) * _HEAP_BLOCK)
