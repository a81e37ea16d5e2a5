"""The parts of MicroPython's `machine` and `time` that the drivers use, made of Blinka's pins."""

import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from pickpocket.errors import PickpocketError
from pickpocket.system.ticks import MASK
from pickpocket_host.blinka import library


def gpio(number: int) -> Any:
    try:
        return getattr(library("board"), f"D{number}")
    except AttributeError:
        raise PickpocketError(f"this computer has no GPIO pin {number} that Blinka knows") from None


class Time:
    @staticmethod
    def ticks_ms() -> int:
        return time.monotonic_ns() // 1_000_000 & MASK

    @staticmethod
    def sleep_ms(ms: int) -> None:
        time.sleep(ms / 1000)


class Pin:
    """Open drain is made by turning the pin into an input, which every Blinka host can do."""

    IN, OUT, OPEN_DRAIN = "in", "out", "open_drain"
    PULL_UP = "up"
    cleanup: ExitStack

    def __init__(self, number: int, mode: str = "", pull: str = "", value: int = 0) -> None:
        self.number, self._mode = number, mode
        if not mode:
            return
        digitalio = library("digitalio")
        self._io = digitalio.DigitalInOut(gpio(number))
        self.cleanup.callback(self._io.deinit)
        if mode == self.IN:
            self._io.switch_to_input(pull=digitalio.Pull.UP if pull else None)
        else:
            self(value)

    def __call__(self, value: int | None = None) -> int | None:
        if value is None:
            return int(self._io.value)
        if value and self._mode == self.OPEN_DRAIN:
            self._io.switch_to_input()
        else:
            self._io.switch_to_output(value=bool(value))
        return None


class PWM:
    def __init__(self, cleanup: ExitStack, pin: Pin, *, freq: int, duty_u16: int) -> None:
        make = library("pwmio").PWMOut
        self._out = make(
            gpio(pin.number), frequency=freq, duty_cycle=duty_u16, variable_frequency=True
        )
        cleanup.callback(self._out.deinit)

    def freq(self, hertz: int) -> None:
        self._out.frequency = hertz

    def duty_u16(self, duty: int) -> None:
        self._out.duty_cycle = duty


class Timer:
    """A thread. What it raises is kept in `failures`, for the main loop to raise."""

    PERIODIC = 1
    cleanup: ExitStack
    failures: list[Exception]

    def __init__(self, number: int) -> None:
        self._stopped = threading.Event()

    def init(self, *, period: int, mode: int, callback: Callable[["Timer"], object]) -> None:
        self._stopped.set()  # any earlier thread
        stopped = self._stopped = threading.Event()

        def run() -> None:
            try:
                while not stopped.wait(period / 1000):
                    callback(self)
            except Exception as error:
                self.failures.append(error)

        # By default the main thread would keep the interpreter for 5 ms at a time.
        self.cleanup.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(period / 2000)
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        self.cleanup.callback(thread.join)
        self.cleanup.callback(stopped.set)


class RTC:
    """The computer's clock. Setting it moves only the game's."""

    def __init__(self) -> None:
        self._ahead = timedelta()

    def datetime(self, fields: Sequence[int] | None = None) -> tuple[int, ...]:
        if fields:
            year, month, day, _, hour, minute, second, _ = fields
            self._ahead = datetime(year, month, day, hour, minute, second) - datetime.now()
        now = datetime.now() + self._ahead
        return now.year, now.month, now.day, now.weekday(), now.hour, now.minute, now.second, 0


class Machine:
    """Everything that it hands out is given back when `cleanup` closes."""

    def __init__(self, cleanup: ExitStack) -> None:
        self.failures: list[Exception] = []
        self.Pin = type("Pin", (Pin,), {"cleanup": cleanup})
        self.Timer = type("Timer", (Timer,), {"cleanup": cleanup, "failures": self.failures})
        self.PWM = partial(PWM, cleanup)
        self.RTC = RTC
