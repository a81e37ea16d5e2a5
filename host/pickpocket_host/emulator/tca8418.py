"""The twin of a TCA8418. Its maker gives no period for the scan, so 25 ms is assumed."""

from collections import deque
from functools import partial

from pickpocket_host.emulator.circuit import ChipError
from pickpocket_host.emulator.contacts import Crossing
from pickpocket_host.emulator.key_chip import KeyChip

_COUNT, _EVENT, _ROWS, _COLUMNS, _LAST = 0x03, 0x04, 0x1D, 0x1E, 0x2E
_READ_ONLY = (*range(0x04, 0x0E), *range(0x11, 0x17))
_ROW_US = 300  # between the events of one row and those of the next


class Twin(KeyChip):
    ADDRESS = 0x34
    SCAN_US = 25_000

    def power_up(self) -> None:
        self._registers = bytearray(_LAST + 1)
        self._queue: deque[int] = deque()
        self._seen: set[Crossing] = set()
        self._reported: set[Crossing] = set()

    def scan(self) -> bool:
        """A change is reported once two scans agree on it."""
        rows, columns = self._registers[_ROWS], self._registers[_COLUMNS]
        seen = {(r, c) for r, c in self.conducting() if rows >> r & 1 and columns >> c & 1}
        clock = self.circuit.clock
        for row, column in sorted((seen ^ self._reported) - (seen ^ self._seen)):
            self._reported ^= {(row, column)}
            event = row * 10 + column + 1 | ((row, column) in seen) << 7
            clock.at(clock.us + row * _ROW_US, partial(self._add, event))
        self._seen = seen
        return seen != self._reported

    def _add(self, event: int) -> None:
        if len(self._queue) < 10:
            self._queue.append(event)

    def transfer(self, sent: bytes, count: int, hertz: int) -> bytes:
        if hertz > 1_000_000:
            raise ChipError(f"TCA8418: {hertz} Hz is above its 1 MHz")
        if len(sent) + count != 2 or not sent:
            raise ChipError("TCA8418: name a register, then write or read one byte")
        register = sent[0]
        if not 1 <= register <= _LAST or (register in _READ_ONLY and not count):
            raise ChipError(f"TCA8418: register {register:02X} is out of range for that")
        if not count:
            self._registers[register] = sent[1]
            self._keep_scanning()
            return b""
        if register != _EVENT:
            return bytes([len(self._queue) if register == _COUNT else self._registers[register]])
        if not (self._registers[_ROWS] and self._registers[_COLUMNS]):
            raise ChipError("TCA8418: keys were read before 1D and 1E made a matrix")
        return bytes([self._queue.popleft() if self._queue else 0])
