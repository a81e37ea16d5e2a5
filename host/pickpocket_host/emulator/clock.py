"""Virtual time, and the timers that interrupt it as they would on a board."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from heapq import heappop, heappush
from itertools import count
from math import inf

from pickpocket.system.ticks import MASK

# Scanners settle within this long of a contact moving, and then do nothing until the next one
# moves. Leaving most of those ticks out makes idle time cheap. A few are kept, by which a driver
# can tell that its timer is alive.
SETTLED_US = 24_000
_SIGN_OF_LIFE_US = 200_000


class Busy(Enum):
    """What the processor is doing while time passes."""

    IDLE = 0
    BUS = 1  # holds up soft timers
    FLASH = 2  # masks every interrupt


@dataclass
class _Timer:
    period: int
    hard: bool
    callback: Callable[[], object]
    due: int
    missed: int = 0
    fired: int = 0


@dataclass(order=True)
class _Event:
    at: int
    order: int
    action: Callable[[], object] = field(compare=False)


class VirtualClock:
    def __init__(self, first_tick: int = 0) -> None:
        self.us = 0
        self.skip_settled = True
        self._first_tick = first_tick
        self._timers: dict[int, _Timer] = {}
        self._events: list[_Event] = []
        self._order = count()
        self._awake_until = 0
        self._in_timer = False

    def ticks(self) -> int:
        return (self._first_tick + self.us // 1000) & MASK

    def set_timer(
        self, number: int, period: int, hard: bool, callback: Callable[[], object]
    ) -> None:
        self._timers[number] = _Timer(period, hard, callback, (self.us // period + 1) * period)

    def cancel_timers(self) -> None:
        """As MicroPython does when a hard timer's callback raises."""
        self._timers.clear()

    def at(self, us: int, action: Callable[[], object]) -> None:
        """Have something happen in the world outside the board, such as a contact closing."""
        heappush(self._events, _Event(max(us, self.us), next(self._order), action))

    def next_event_us(self) -> float:
        return self._events[0].at if self._events else inf

    def stir(self, us: int = SETTLED_US) -> None:
        """An input changed: timers have work to do for a while."""
        self._awake_until = max(self._awake_until, self.us + us)

    def advance(self, us: int, busy: Busy = Busy.IDLE) -> None:
        end = self.us + us
        while True:
            until = min(end, self._events[0].at) if self._events else end
            for timer in self._timers.values() if not self._in_timer else ():
                self._run_timer(timer, until, busy)
            self.us = max(self.us, until)
            if not self._events or self._events[0].at > end:
                break
            heappop(self._events).action()
        for timer in self._timers.values():
            if timer.missed and not self._in_timer:
                # An interrupt is pending only once, and the scheduler queues eight callbacks.
                repeats, timer.missed = min(timer.missed, 1 if busy is Busy.FLASH else 8), 0
                self.stir()
                for _ in range(repeats):
                    self._fire(timer)

    def _run_timer(self, timer: _Timer, until: int, busy: Busy) -> None:
        while timer.due <= until:
            settled = self.skip_settled and timer.due > self._awake_until
            if settled and until - timer.fired < _SIGN_OF_LIFE_US:
                timer.due = (until // timer.period + 1) * timer.period
                return
            self.us = max(self.us, timer.due)
            timer.due += timer.period
            timer.fired = until if settled else self.us
            if busy is Busy.FLASH or (busy is Busy.BUS and not timer.hard):
                timer.missed += 1
            else:
                self._fire(timer)

    def _fire(self, timer: _Timer) -> None:
        self._in_timer = True
        try:
            timer.callback()
        finally:
            self._in_timer = False
