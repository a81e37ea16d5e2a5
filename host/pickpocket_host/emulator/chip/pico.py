"""A Pico or a Pico 2 on its board: time, the USB port, the flash, and looking inside."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import MCUS
from pickpocket_host.emulator.chip.image import MODELS, Symbols
from pickpocket_host.emulator.chip.process import ChipFault, Process
from pickpocket_host.emulator.chip.wires import Wires
from pickpocket_host.emulator.clock import VirtualClock
from pickpocket_host.emulator.device import Device

_LONGEST_RUN_US = 1_000_000
_LOOK_US = 10_000_000  # the longest that a look inside may take
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
_CONSOLE_KEPT = 4096


@dataclass(frozen=True)
class Counters:
    """Since power-on; but the stack's depths and the profile are since they were last read."""

    asleep_us: float
    interrupts_us: float
    erases: int
    pages: int
    thread_stack: int
    interrupt_stack: int  # on top of the thread's
    profile: dict[str, dict[str, float]] | None


class Pico(Device):
    """It runs whatever `flash` holds. With `symbols` it keeps a profile, and runs slower."""

    def __init__(self, board: Board, flash: bytes, symbols: Symbols | None = None) -> None:
        super().__init__(board)
        self._symbols = symbols
        self.stack_limit = MODELS[board["mcu"]].stack_limit
        self._process = Process(MCUS[board["mcu"]].chip)
        try:
            self._power_on(flash)
        except BaseException:
            self.close()
            raise

    def _power_on(self, flash: bytes) -> None:
        self.wire_up(VirtualClock(), None)
        display = self.board["display"]
        told = [display[name] for name in ("cs", "dc", "rst", "backlight") if name in display]
        self.wires = Wires(self.circuit, told)
        self.console = b""  # the last that came over USB
        self._command("power_on", flash, told=told, steady=told[:2], symbols=self._symbols)

    def power_cycle(self) -> None:
        self._power_on(self.flash())

    def _command(self, name: str, data: bytes = b"", **fields: Any) -> tuple[dict[str, Any], bytes]:
        reply, data = self._process.command(self.wires, name, data, **fields)
        if "fault" in reply:
            self.console += data
            raise self.fault(f"the chip stopped with {reply['fault']}")
        return reply, data

    def fault(self, what: str) -> ChipFault:
        said = self.console.decode(errors="replace").replace("Pickpocket is running.", "")
        lines = [line.strip() for line in said.splitlines() if line.strip()]
        last = [line for line in lines if not re.match('MicroPython v|Type "help|>>>', line)][-6:]
        words = f"; it said: {' / '.join(last)}" if last else ""
        return ChipFault(f"{what}, {self.clock.us / 1e6:.3f} s after power-on{words}", said)

    def _run(self, until_us: float, until_idle: bool, typed: bytes) -> tuple[dict[str, Any], bytes]:
        contacts = " ".join(sorted(self.keyboard.closed))
        fields = {"until_us": until_us, "until_idle": until_idle, "contacts": contacts}
        return self._command("run", typed, **fields)

    def advance(self, us: int, until_idle: bool = False, typed: bytes = b"") -> tuple[bool, bytes]:
        """Run for up to `us`, or to the next movement of a key, with `typed` sent over USB.

        Returns whether it stopped at a wait, and what came over USB.
        """
        clock = self.clock
        until = min(clock.us + min(us, _LONGEST_RUN_US), clock.next_event_us())
        reply, printed = self._run(until, until_idle, typed)
        self.wires.catch_up(reply["us"] + 0.001)
        for pin, hertz, duty in reply["pulses"]:
            self.circuit.pwm(pin, hertz, duty)
        self.console = (self.console + printed)[-_CONSOLE_KEPT:]
        if reply["reset"]:
            self._power_on(self.flash())
        return reply["idle"], printed

    def flash(self) -> bytes:
        """What a power cut would leave now."""
        return self._command("flash")[1]

    def counters(self, span: tuple[float, float] | None = None) -> Counters:
        """With a `span`, in microseconds since power-on, the profile is of that time alone."""
        reply = self._command("counters", span=span)[0]
        return Counters(**{name: reply[name] for name in Counters.__dataclass_fields__})

    @contextmanager
    def _aside(self) -> Iterator[None]:
        self._command("mark")
        self._aside_us = float(self.clock.us)
        self.wires.muted = True
        yield
        self._command("wind_back")
        self.wires.muted = False

    def _exchange(self, typed: bytes, prompt: bytes, again: bytes = b"") -> bytes:
        """What comes up to the prompt, aside. While nothing comes, `again` is typed."""
        heard = b""
        while not heard.endswith(prompt):
            if self._aside_us > self.clock.us + _LOOK_US:
                raise self.fault(f"the REPL did not answer, but for {heard[-80:]!r}")
            reply, printed = self._run(self._aside_us + 5_000, False, typed)
            self._aside_us, heard, typed = reply["us"], heard + printed, again * (not printed)
        return heard

    def _interrupt(self) -> bytes:
        return self._exchange(b"\x03", b">>> ", again=b"\x03")

    def after_ctrl_c(self) -> str:
        """What it would print. The chip is then wound back."""
        with self._aside():
            return self._interrupt().decode(errors="replace")

    def look(self, code: str) -> str:
        """What `code` prints at the REPL. The chip is then wound back, as if nothing had run."""
        with self._aside():
            self._interrupt()
            self._exchange(b"\x01", _RAW_PROMPT)
            answer = self._exchange(code.encode() + b"\x04", b"\x04>")
        printed, error, _ = answer.removeprefix(b"OK").decode(errors="replace").split("\x04")
        if error:
            raise self.fault(f"a look inside failed with {error.strip().splitlines()[-1]}")
        return printed.replace("\r\n", "\n")

    def close(self) -> None:
        self._process.close()
