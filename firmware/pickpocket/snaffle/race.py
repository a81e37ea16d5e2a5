"""The race for PICK: who pressed first, and which later presses are only its aftermath."""

from pickpocket.system.ticks import elapsed

NOBODY = -1
LATE_MS = 400  # a loser may still be on the way down for this long
QUIET_MS = 150  # and PICK keys type only after all have been up for this long
RIVAL_MS = 1000  # a later press than this was not in the race
AFTER_PICK_MS = 1600  # by when a word would be begun, and before a computer's can be challenged


class Race:
    def __init__(self, seats: int, first: int) -> None:
        # Dead heats go to the earliest seat here, which then goes to the back. Plain rotation
        # would favour a seat over its neighbour three times in four.
        self._priority = [(first + step) % seats for step in range(seats)]
        self._held = 0  # a bit for each seat
        self._moved = 0
        self.reset()

    def reset(self) -> None:
        self.at = 0
        self.leaders: list[int] = []
        self.winner = NOBODY
        self.rival = NOBODY  # the runner-up, who was `margin` ms behind
        self.margin = 0
        self.settling = False

    def forget_keys(self) -> None:
        """Releases will go unseen for a while."""
        self._held = 0

    def watch(self, seat: int, down: bool, at: int) -> None:
        """Follow every press and release: of a seat's PICK key, or of any other key."""
        if self.settling and not self._held:
            quiet = elapsed(self._moved, at) >= QUIET_MS
            self.settling = not (quiet and elapsed(self.at, at) >= LATE_MS)
        if seat != NOBODY:
            self._moved = at
            self._held = self._held | 1 << seat if down else self._held & ~(1 << seat)

    def press(self, seat: int, at: int) -> None:
        """Presses arrive in the order of their ticks."""
        if not self.leaders:
            self.at = at
        behind = elapsed(self.at, at)
        if self.winner == NOBODY and behind <= 0:
            self.leaders.append(seat)
        elif self.rival == NOBODY and seat not in self.leaders and behind < RIVAL_MS:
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
