"""What every keyboard shares: the meaning of its keys and shifts, their labels, auto-repeat."""

from pickpocket.system.keys import ARROWS, Key
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# An event is a switch's number, with DOWN for a press and a bit for each shift that was held.
DOWN = 0x100
FIRST_SHIFT = 0x200


def _table(pairs: "dict[str, str]") -> str:
    """One string takes a quarter of the heap that a dict of short ones does."""
    return "".join("\n" + name + "\t" + pairs[name] for name in sorted(pairs)) + "\n"


def _look_up(table: str, name: str) -> str:
    return table.partition("\n" + name + "\t")[2].partition("\n")[0]


class Keymap:
    """Switch 8r + c is bit c of `closed[r]`. A driver derives from this, and supplies `pop`.

    Arcade buttons, named PICK1 to PICK4, make a last row of switches.
    """

    def __init__(self, config: "dict[str, Any]") -> None:
        self.pick: list[str] = config["pick"]
        self.seats = self.pick  # the keys that the arcade buttons stand for
        self.trouble = ""
        self.racing = True  # whether presses may have to be timed against each other
        self.height = len(config["keys"])
        rows = config["keys"] + ["PICK1 PICK2 PICK3 PICK4"] * ("buttons" in config)
        self._names = [" %s " % " ".join(row.split()) for row in rows]
        self.closed = bytearray(len(self._names))
        self._labels = _table(config.get("labels", {}))
        names = sorted(config["shifts"])
        self._meanings = [_table(config["shifts"][name]) for name in names]
        self.shifts = bytes(map(self.switch, names))
        self._repeating: Key | None = None

    def pop(self, now: int) -> "tuple[int, int] | None":
        """The oldest event, and its tick."""
        raise NotImplementedError

    @property
    def rows(self) -> "list[list[str]]":
        rows = self._names[: self.height]
        return [[name for name in row.split() if name != "NONE"] for row in rows]

    def _name(self, switch: int) -> str:
        return self._names[switch >> 3].split()[switch & 7]

    def switch(self, base: str) -> int:
        word = " " + base + " "
        for number, row in enumerate(self._names):
            if word in row:
                return number * 8 + row.count(" ", 0, row.find(word))
        raise ValueError(base)

    def label(self, code: str) -> str:
        label = _look_up(self._labels, code)
        for shift, table in zip(self.shifts, self._meanings):
            before, found, _ = table.partition("\t" + code + "\n")
            if found and not label:
                keys = self._name(shift), before.rpartition("\n")[2]
                label = " ".join(_look_up(self._labels, name) or name for name in keys)
        return label or code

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
        return bool(self.closed[switch >> 3] >> (switch & 7) & 1)

    def poll(self, now: int) -> "Key | None":
        while True:
            popped = self.pop(now)
            if popped is None:
                return self._repeat(now)
            if popped[0] & 255 not in list(self.shifts):
                return self._key(*popped)

    def _key(self, event: int, at: int) -> Key:
        base = self._name(event & 255)
        key = Key(base, base, at, bool(event & DOWN))
        seat = (event & 255) - self.height * 8
        if seat >= 0:  # its code stays PICK1 or the like, which no screen types
            key.base = "".join(self.seats[seat : seat + 1]) or base
            return key
        for index, table in enumerate(self._meanings):
            meaning = _look_up(table, base)
            if event & FIRST_SHIFT << index:
                key.shifted = True
                key.code = key.nav = meaning or key.code
            elif not key.shifted and (meaning in ARROWS or meaning == "BREAK"):
                key.nav = meaning
        if key.down and (key.nav in ARROWS or key.code == "DELETE"):
            self._repeating = again = Key(key.code, base, after(at, 400))
            again.nav, again.shifted, again.repeat = key.nav, key.shifted, True
        elif key.down or (self._repeating and self._repeating.base == base):
            self._repeating = None
        return key

    def _repeat(self, now: int) -> "Key | None":
        key = self._repeating
        if key is None or elapsed(key.at, now) < 0:
            return None
        key.at = after(now, 80)
        return key
