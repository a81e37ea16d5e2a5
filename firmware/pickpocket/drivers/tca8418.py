"""A key matrix behind a TCA8418, as in the Cardputer ADV."""

from pickpocket.drivers.i2c_keys import I2cKeys
from pickpocket.drivers.keymap import ROW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

_ADDRESS = 0x34
_CONFIG, _EVENT, _ROWS, _COLUMNS = 0x01, 0x04, 0x1D, 0x1E  # registers
_KEY_EVENTS = 1  # in _CONFIG
_PRESSED, _KEY, _KEYS_IN_ROW = 0x80, 0x7F, 10  # in an event, whose keys count from 1
_QUEUE_LENGTH = 10
_ASKING_MS = 4


class Driver(I2cKeys):
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        self._width = len(config["keys"][0].split())
        super().__init__(config, machine, clock, _ASKING_MS)

    def _next(self) -> int:
        return self.bus.readfrom_mem(_ADDRESS, _EVENT, 1)[0]  # type: ignore[no-any-return]

    def start(self) -> None:
        self._scanned: list[int] = []
        rows, columns = (1 << self.height) - 1, (1 << self._width) - 1
        for register, value in ((_ROWS, rows), (_COLUMNS, columns), (_CONFIG, _KEY_EVENTS)):
            self.bus.writeto_mem(_ADDRESS, register, bytes((value,)))
        for _ in range(_QUEUE_LENGTH):  # what was typed before now is stale
            self._next()

    def fetch(self) -> None:
        """The chip queues one scan's keys in a fixed order, so events with no gap all tie."""
        scanned = self._scanned
        known = len(scanned)
        while len(scanned) < 2 * _QUEUE_LENGTH:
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
            row, column = divmod((event & _KEY) - 1, _KEYS_IN_ROW)
            if 0 <= row < self.height and column < self._width:
                moves.append((row * ROW + column, bool(event & _PRESSED)))
                closed[row] |= 1 << column if event & _PRESSED else 0
        # A shift that came within the same scan counts, but not one from a backlog of scans.
        together = bytes(closed) if all(down for _, down in moves) else None
        for switch, down in moves:
            if not (down and together and self.is_ghost(switch, closed, (1 << ROW) - 1)):
                self.moved(switch, down, self._at, together)
        if known >= _QUEUE_LENGTH:  # its queue was full, so a release may be lost
            self.release(range(self.height * ROW))
        self.ready = len(self.events)
