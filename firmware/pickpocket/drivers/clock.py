"""Ticks, and the calendar where the board knows it."""

from pickpocket.system.ticks import FIRST_YEAR, LAST_YEAR, MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Clock:
    settable = True  # a page's is the browser's own

    def __init__(self, time: "Any", rtc: "Any") -> None:
        self.now = time.ticks_ms
        self.sleep = time.sleep_ms
        self._rtc = rtc

    def wait(self, since: int, ms: int) -> None:
        """Sleep until at least `ms` have passed since that tick, whichever part of it was meant."""
        passed = (self.now() - since) & MASK
        if passed <= ms:
            self.sleep(ms + 1 - passed)

    def calendar(self) -> "tuple[int, int, int, int, int] | None":
        """Year, month, day, hour and minute, or None if the clock has not been set."""
        year, month, day, _, hour, minute = self._rtc.datetime()[:6]
        return (year, month, day, hour, minute) if FIRST_YEAR <= year <= LAST_YEAR else None

    def date(self) -> str:
        """Today as YYYY-MM-DD, or "" if the clock has not been set."""
        calendar = self.calendar()
        return "%04d-%02d-%02d" % calendar[:3] if calendar else ""

    def set_calendar(self, year: int, month: int, day: int, hour: int, minute: int) -> None:
        self._rtc.datetime((year, month, day, 0, hour, minute, 0, 0))
