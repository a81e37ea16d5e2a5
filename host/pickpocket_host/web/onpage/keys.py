"""The page's keyboard: events that carry the browser's own timestamps."""

from pickpocket.drivers.keymap import Keymap
from pickpocket.system.keys import Key
from pickpocket.system.ticks import MASK, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket.system.stray_keys import StrayKeys

_AIMED = "AIMED"  # the base of a tap on a button, which cannot have been meant for another screen
GATHER_MS = 10  # a PICK waits this long for an earlier one that the browser has yet to hand in


class PageKeys(Keymap):
    def __init__(self, config: "dict[str, Any]") -> None:
        super().__init__(config)
        self._queue: list[tuple[Key, int]] = []  # in order of contact, each with its arrival
        self._last: Key | None = None  # the press that was given out last
        self.stray: StrayKeys | None = None

    def add(self, code: str, base: str, at: int, down: bool, repeat: bool, now: int) -> None:
        """A `base` such as PICK2 stands for that seat's key, as an arcade button does."""
        if base.startswith("PICK"):
            seat = int(base[4:]) - 1
            base = (self.seats[seat] if seat < len(self.seats) else "") or base
        key = Key(code, base, at & MASK, down)
        key.repeat = repeat
        if base in self._names:
            switch = self.switch(base)
            others = self.closed[switch >> 3] & ~(1 << (switch & 7))
            self.closed[switch >> 3] = others | down << (switch & 7)
        place = len(self._queue)
        while place and elapsed(self._queue[place - 1][0].at, key.at) < 0:
            place -= 1
        self._queue.insert(place, (key, now))

    def poll(self, now: int) -> "Key | None":
        if not self._queue:
            return None
        key, arrived = self._queue[0]
        along = self._last is not None and self._last.at == key.at  # a dead heat comes with no gap
        contested = self.racing and key.down and key.base in self.seats
        if contested and not along and elapsed(arrived, now) < GATHER_MS:
            return None
        self._queue.pop(0)
        if key.down:
            self._last = key
            if self.stray and key.base == _AIMED:
                self.stray.lift()
        return key

    def waiting(self) -> bool:
        return bool(self._queue)

    def clash(self, bases: "Sequence[str]") -> bool:
        return False
