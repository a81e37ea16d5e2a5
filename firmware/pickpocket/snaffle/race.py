"""The race for PICK: who pressed first, and which later presses are only its aftermath."""

from pickpocket.system.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.system.keys import Key

LATE_MS = 400  # a loser may still be on the way down for this long
QUIET_MS = 150  # and PICK keys type only after all have been up for this long
_RIVAL_MS = 1000  # a later press than this was not in the race


class Race:
    """`keys` holds each seat's PICK key, or "" for a seat with none."""

    def __init__(self, keys: "list[str]", first: int) -> None:
        self.keys = keys
        # Dead heats go to the earliest seat here, which then goes to the back. Plain rotation
        # would favour a seat over its neighbour three times in four.
        self._priority = [(first + step) % len(keys) for step in range(len(keys))]
        self._held: set[str] = set()
        self._moved = 0
        self.reset()

    def reset(self) -> None:
        self.at = 0
        self.leaders: list[int] = []
        self.winner = -1
        self.rival = -1  # the runner-up, who was `margin` ms behind
        self.margin = 0
        self.settling = False

    def forget_keys(self) -> None:
        """Releases will go unseen for a while."""
        self._held.clear()

    def watch(self, key: "Key") -> int:
        """Follow every press and release. Returns the seat whose key this presses, or -1."""
        if self.settling and not self._held:
            quiet = elapsed(self._moved, key.at) >= QUIET_MS
            self.settling = not (quiet and elapsed(self.at, key.at) >= LATE_MS)
        if key.base not in self.keys or key.repeat:
            return -1
        self._moved = key.at
        if key.down:
            self._held.add(key.base)
        else:
            self._held.discard(key.base)
        return self.keys.index(key.base) if key.down and not key.shifted else -1

    def press(self, seat: int, at: int) -> None:
        """Presses arrive in the order of their ticks."""
        if not self.leaders:
            self.at = at
        behind = elapsed(self.at, at)
        if self.winner < 0 and behind <= 0:
            self.leaders.append(seat)
        elif self.rival < 0 and seat not in self.leaders and behind < _RIVAL_MS:
            self.rival, self.margin = seat, max(behind, 1)

    def decide(self) -> int:
        """Name the winner. Call it once every press of the leaders' scan has arrived."""
        ranked = [seat for seat in self._priority if seat in self.leaders]
        self.winner = ranked[0]
        if len(ranked) > 1:
            self.rival, self.margin = ranked[1], 0
            self._priority.remove(self.winner)
            self._priority.append(self.winner)
        self.settling = True
        return self.winner
