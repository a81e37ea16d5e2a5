"""A phone's clock, matched to the room's by round trips."""

from pickpocket.system.ticks import after, elapsed

MOST_TRIPS = 32
_TOUCH_MS = 30  # from the glass to the page's script
_OLDEST_MS = 400  # however slow a link has made itself look


class Timing:
    """The quickest round trip was the least held up, so its middle is the phone's reading.

    The match is then wrong by `doubt` at most, however unevenly the two ways shared that trip.
    """

    skew = 0  # the phone's clock, less the room's
    doubt = 0

    def __init__(self) -> None:
        self.trips: list[tuple[int, int]] = []  # each one's length, and the skew that it gave

    def add(self, sent: int, reading: int, received: int) -> None:
        length = elapsed(sent, received)
        skew = elapsed(after(sent, length // 2), reading)
        if self.trips and abs(elapsed(self.skew, skew)) > self.doubt + length // 2 + _TOUCH_MS:
            self.trips = []  # both cannot be true: its clock stood while it slept
        self.trips = self.trips[1 - MOST_TRIPS :] + [(length, skew)]
        quickest, self.skew = min(self.trips)
        self.doubt = (quickest + 1) // 2

    def usual_delay(self) -> int:
        """One way: few messages take longer."""
        lengths = sorted(length for length, _ in self.trips) or [0]
        return lengths[len(lengths) * 3 // 4] - self.doubt

    def believed(self, stamp: int, earliest: int, latest: int) -> int:
        """The room's tick for a touch whose message came between those two."""
        if not self.trips:
            return latest
        at = after(stamp, -self.skew)
        oldest = after(earliest, -min(max(self.trips)[0] - self.doubt + _TOUCH_MS, _OLDEST_MS))
        return oldest if elapsed(oldest, at) < 0 else latest if elapsed(at, latest) < 0 else at
