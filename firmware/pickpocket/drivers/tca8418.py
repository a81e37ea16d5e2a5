"""A key matrix behind a TCA8418, as in the Cardputer ADV."""

from pickpocket.drivers.i2c_keys import I2cKeys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock


class Driver(I2cKeys):
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        self._width = len(config["keys"][0].split())
        super().__init__(config, machine, clock, 4)

    def _next(self) -> int:
        return self.bus.readfrom_mem(0x34, 0x04, 1)[0]  # type: ignore[no-any-return]

    def start(self) -> None:
        self._scanned: list[int] = []
        rows, columns = (1 << self.height) - 1, (1 << self._width) - 1
        for register, value in ((0x1D, rows), (0x1E, columns), (0x01, 0x01)):
            self.bus.writeto_mem(0x34, register, bytes((value,)))
        for _ in range(10):  # what was typed before now is stale
            self._next()

    def fetch(self) -> None:
        """The chip queues one scan's keys in a fixed order, so events with no gap all tie."""
        scanned = self._scanned
        known = len(scanned)
        while len(scanned) < 20:
            event = self._next()
            if not event:
                break
            scanned.append(event)
        if not known:
            self._at = self.now()
        if len(scanned) > known or not known:
            return
        self._scanned = []
        moves = []
        closed = bytearray(self.closed)
        for event in scanned:
            row, column = divmod((event & 0x7F) - 1, 10)
            if 0 <= row < self.height and column < self._width:
                moves.append((row * 8 + column, event > 0x7F))
                closed[row] |= (event >> 7) << column
        # A shift that came within the same scan counts, but not one from a backlog of scans.
        together = bytes(closed) if all(down for _, down in moves) else None
        for switch, down in moves:
            if not (down and together and self.is_ghost(switch, closed, 255)):
                self.moved(switch, down, self._at, together)
        if known >= 10:  # its queue was full, so a release may be lost
            self.release(range(self.height * 8))
        self.ready = len(self.events)
