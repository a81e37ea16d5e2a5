"""What every keyboard shares: the meaning of its keys and shifts, their labels, auto-repeat."""

from pickpocket.drivers.debounce import DOWN, FIRST_SHIFT, Debouncer
from pickpocket.keys import ARROWS, Key
from pickpocket.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_REPEAT_DELAY_MS = 400
_REPEAT_MS = 80


class Keymap:
    """A driver derives from this, and feeds `switches` from its timer."""

    def __init__(self, config: "dict[str, Any]") -> None:
        self.pick: list[str] = config["pick"]
        self.rows: list[list[str]] = [row.split() for row in config["keys"]]
        self.trouble = ""
        self._labels: dict[str, str] = config.get("labels", {})
        self._shifts: dict[str, dict[str, str]] = config["shifts"]
        self._shift_names: list[str] = sorted(self._shifts)
        self.switches = Debouncer(len(self.rows), bytes(map(self.switch, self._shift_names)))
        self._repeating: Key | None = None

    def switch(self, base: str) -> int:
        for number, row in enumerate(self.rows):
            if base in row:
                return number * 8 + row.index(base)
        raise ValueError(base)

    def label(self, code: str) -> str:
        if code in self._labels:
            return self._labels[code]
        for shift in self._shift_names:
            for base, meaning in self._shifts[shift].items():
                if meaning == code:
                    return shift + " " + base
        return code

    def clash(self, bases: "Sequence[str]") -> bool:
        """With no diodes, three corners of a rectangle close the fourth."""
        held = [self.switch(base) for base in bases]
        return any(
            sum(other >> 3 == key >> 3 for other in held) > 1
            and sum(other & 7 == key & 7 for other in held) > 1
            for key in held
        )

    def is_down(self, base: str) -> bool:
        switch = self.switch(base)
        return bool(self.switches.closed[switch >> 3] >> (switch & 7) & 1)

    def waiting(self) -> bool:
        return self.switches.waiting()

    def poll(self, now: int) -> "Key | None":
        while True:
            popped = self.switches.pop()
            if popped is None:
                return self._repeat(now)
            event, at = popped
            base = self.rows[event >> 3 & 31][event & 7]
            if base not in self._shifts:
                return self._key(base, event, at)

    def _key(self, base: str, event: int, at: int) -> Key:
        key = Key(base, base, at, bool(event & DOWN))
        for index, shift in enumerate(self._shift_names):
            meaning = self._shifts[shift].get(base)
            if event & FIRST_SHIFT << index:
                key.shifted = True
                key.code = key.nav = meaning or key.code
            elif meaning and not key.shifted and (meaning in ARROWS or meaning == "BREAK"):
                key.nav = meaning
        if key.down and (key.nav in ARROWS or key.code == "DELETE"):
            self._repeating = again = Key(key.code, base, after(at, _REPEAT_DELAY_MS))
            again.nav, again.shifted, again.repeat = key.nav, key.shifted, True
        elif key.down or (self._repeating and self._repeating.base == base):
            self._repeating = None
        return key

    def _repeat(self, now: int) -> "Key | None":
        key = self._repeating
        if key is None or elapsed(key.at, now) < 0:
            return None
        key.at = after(now, _REPEAT_MS)
        return key
