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
SWITCH = DOWN - 1
ROW = 8  # switches
ROW_SHIFT, COLUMN = 3, ROW - 1  # a switch is its row << ROW_SHIFT | its column

_FIRST_REPEAT_MS = 400
_REPEAT_MS = 80


class Keymap:
    """`closed` has a bit for each switch. A driver derives from this, and supplies `pop`.

    Arcade buttons, named PICK1 to PICK4, make a last row of switches.
    """

    def __init__(self, config: "dict[str, Any]") -> None:
        def shared(name: str) -> str:
            """As one of MicroPython's names it takes a few bytes, and as a string of its own 32."""
            hasattr(self, name)  # which makes it one
            return "%s" % name

        self.pick: list[str] = config["pick"]
        self.seats = self.pick  # the keys that the arcade buttons stand for
        self.trouble = ""
        self.racing = True  # whether presses may have to be timed against each other
        self.height = len(config["keys"])
        rows = config["keys"] + (["PICK1 PICK2 PICK3 PICK4"] if "buttons" in config else [])
        self._names: list[str] = []  # by switch
        for row in rows:
            self._names += (list(map(shared, row.split())) + ["NONE"] * ROW)[:ROW]
        self.closed = bytearray(len(rows))
        shifts = sorted(config["shifts"])
        self.shifts = tuple(map(self.switch, shifts))
        self._meanings: list[dict[str, str]] = [
            {shared(base): shared(code) for base, code in config["shifts"][name].items()}
            for name in shifts
        ]
        self._moves = {}  # what a key means unshifted, where nothing is being typed
        for meanings in self._meanings:
            for base, code in meanings.items():
                if code in ARROWS or code == "BREAK":
                    self._moves[base] = code
        self._labels: dict[str, str] = dict(config.get("labels", {}))
        self._repeating: Key | None = None

    def pop(self, now: int) -> "tuple[int, int] | None":
        """The oldest event, and its tick."""
        raise NotImplementedError

    @property
    def rows(self) -> "list[list[str]]":
        rows = [self._names[ROW * row : ROW * (row + 1)] for row in range(self.height)]
        return [[name for name in row if name != "NONE"] for row in rows]

    def switch(self, base: str) -> int:
        return self._names.index(base)

    def relabel(self, labels: "dict[str, str]") -> None:
        """For a simulator, whose player presses other keys than the board's."""
        self._labels.update(labels)

    def label(self, code: str) -> str:
        return self._labels.get(code) or self._make_label(code)

    def _make_label(self, code: str) -> str:
        """Only when it is first needed, since most never are."""
        given = self._labels
        for shift, meanings in zip(self.shifts, self._meanings):
            for base in sorted(meanings) if code in meanings.values() else ():
                if meanings[base] == code:
                    held = self._names[shift]
                    given[code] = given.get(held, held) + " " + given.get(base, base)
                    return given[code]
        given[code] = code
        return code

    def clash(self, bases: "Sequence[str]") -> bool:
        """With no diodes, three corners of a rectangle close the fourth."""
        held = [self.switch(base) for base in bases]
        return any(
            sum(other >> ROW_SHIFT == key >> ROW_SHIFT for other in held) > 1
            and sum(other & COLUMN == key & COLUMN for other in held) > 1
            for key in held
        )

    def is_down(self, base: str) -> bool:
        switch = self.switch(base)
        return bool(self.closed[switch >> ROW_SHIFT] >> (switch & COLUMN) & 1)

    def poll(self, now: int) -> "Key | None":
        while True:
            popped = self.pop(now)
            if popped is None:
                return self._repeating and self._repeat(self._repeating, now)
            if popped[0] & SWITCH not in self.shifts:
                return self._key(popped[0], popped[1])

    def _key(self, event: int, at: int) -> Key:
        base = self._names[event & SWITCH]
        key = Key(base, base, at, event & DOWN != 0)
        seat = (event & SWITCH) - self.height * ROW
        if seat >= 0:  # its code stays PICK1 or the like, which no screen types
            key.base = (self.seats[seat] if seat < len(self.seats) else "") or base
            return key
        if event >= FIRST_SHIFT:
            self._shift(key, event)
        else:
            key.nav = self._moves.get(base, base)
        if key.down and (key.nav in ARROWS or key.code == "DELETE"):
            self._repeating = key.repeated(after(at, _FIRST_REPEAT_MS))
        elif key.down or (self._repeating and self._repeating.base == base):
            self._repeating = None
        return key

    def _shift(self, key: Key, event: int) -> None:
        key.shifted = True
        for index, meanings in enumerate(self._meanings):
            if event & FIRST_SHIFT << index:
                key.code = key.nav = meanings.get(key.base, key.code)

    def _repeat(self, key: Key, now: int) -> "Key | None":
        if elapsed(key.at, now) < 0:
            return None
        key.at = after(now, _REPEAT_MS)
        return key
