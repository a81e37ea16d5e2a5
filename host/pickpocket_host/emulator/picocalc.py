"""The twin of the PicoCalc's keyboard chip, with the habits of its maker's program."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from pickpocket_host.emulator.circuit import ChipError, Circuit
from pickpocket_host.emulator.contacts import Crossing
from pickpocket_host.emulator.key_chip import KeyChip

# What each key sends, then what it sends with Shift, by the lines of the maker's matrix.
_MATRIX = (
    "85:90 84:89 83:88 82:87 81:86 `~ 3# 2@",
    "08:00 D4:D5 C1:00 09:D2 B1:D0 4$ eE wW",
    "pP =+ -_ \\| /? rR sS 1!",
    "0A:D1 8* 7& 6^ 5% fF xX qQ",
    ".> iI uU yY tT vV ;: aA",
    "lL kK jJ hH gG cC '\" zZ",
    "oO ,< mM nN bB dD 20:00 00:00",
    "A1:A1 A5:A5 A2:A2 A3:A3 0) 9( ]} [{",
)
_ARROWS = "B7:00 B5:D6 B6:D7 B4:00"
_ALT, _SHIFTS = (0, 7), {(2, 7), (3, 7)}
_DOWN, _HELD, _UP = 1, 2, 3
_REPEATS = {*range(32, 128), 0x08, 0x09, 0x0A, 0xD4, 0xB4, 0xB5, 0xB6, 0xB7}
_MOST_KEYS, _MOST_EVENTS = 10, 31
POWER_UP_LEVEL = 32  # of the backlight's 255. The panel's twin counts it as fully lit.
_STRAY_BYTE = 0
_STALL_US = 1_000_000  # a guess: owners report only that the keyboard falls silent


def _codes(entry: str) -> bytes:
    return entry.encode() if len(entry) == 2 else bytes.fromhex(entry.replace(":", ""))


_SENDS = {
    (byte, bit): _codes(entry)
    for bit, line in enumerate(_MATRIX)
    for byte, entry in enumerate(line.split())
} | {(8, bit): _codes(entry) for bit, entry in enumerate(_ARROWS.split())}
# Keys that are wired singly come after the matrix.
_ORDER = sorted(_SENDS, key=lambda place: (place[0] == 8 or place[1] == 7, place))


@dataclass
class _Tracked:
    since: int
    state: int = _DOWN
    repeated: int = 0


class Twin(KeyChip):
    """`battery` is in percent, or None. Without `has_matrix` it is an early version.

    `as_launched` gives it two faults of the program that the first units came with: any mention
    of the backlight sets it, and a question about the battery stalls the chip.
    """

    ADDRESS = 0x1F
    SCAN_US = 20_000

    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        super().__init__(config, circuit)
        self.crossings = {n: at for n, at in self.places.items() if at[0] < 8 and at[1] < 7}
        self.battery: int | None = 80
        self.charging = False
        self.has_matrix = True
        self.as_launched = False

    def power_up(self) -> None:
        self._queue: deque[bytes] = deque()
        self._tracked: dict[Crossing, _Tracked] = {}
        self._matrix: set[Crossing] = set()
        self._reply: bytes | None = None
        self.set_backlight(POWER_UP_LEVEL)

    def set_backlight(self, level: int) -> None:
        """As a write does, or the player with Alt and , or ."""
        self.backlight = level
        self.circuit.backlight = min(1, level / POWER_UP_LEVEL)

    def _stall(self) -> None:
        def recover() -> None:
            self.answering = True

        self.answering = False
        self.circuit.clock.at(self.circuit.clock.us + _STALL_US, recover)

    def scan(self) -> bool:
        now = self.circuit.clock.us
        self._matrix = self.conducting()
        for place in (p for p in _ORDER if p in self._matrix or p in self._tracked):
            key = self._tracked.get(place)
            if key is None:
                if len(self._tracked) < _MOST_KEYS:
                    self._tracked[place] = _Tracked(now)
                    self._send(place, _DOWN)
            elif key.state == _UP:
                del self._tracked[place]
            elif place not in self._matrix:
                key.state = _UP
                self._send(place, _UP)
            elif now - key.since > 300_000 and now - key.repeated > 100_000:
                key.repeated = now
                self._send(place, _HELD)
        return bool(self._tracked or self._matrix)

    def _send(self, place: Crossing, state: int) -> None:
        code = _SENDS[place][not _SHIFTS.isdisjoint(self._tracked)]
        if _ALT in self._tracked and code in b",. bi":
            code = 0xD1 if code == ord("i") else 0
        if code and len(self._queue) < _MOST_EVENTS:
            self._queue.append(
                bytes((_DOWN if state == _HELD and code in _REPEATS else state, code))
            )

    def transfer(self, sent: bytes, count: int, hertz: int) -> bytes:
        if hertz > 10_000:
            raise ChipError(f"PicoCalc keyboard: {hertz} Hz is above its 10 kHz")
        if len(sent) > 2 or (sent and count):
            raise ChipError("PicoCalc keyboard: write a register and at most one byte, then stop")
        if sent:
            self._reply = self._answer(sent[0], sent[1:])
            return b""
        reply, self._reply = self._reply, None
        if reply is None:
            raise ChipError("PicoCalc keyboard: it was read before a register was written")
        if count < len(reply):
            raise ChipError(f"PicoCalc keyboard: only {count} of its {len(reply)} bytes were read")
        return reply.ljust(count, b"\xff")

    def _answer(self, register: int, value: bytes) -> bytes:
        if register != 0x05 and bool(register & 0x80) != bool(value):
            raise ChipError(f"PicoCalc keyboard: {register:02X} with {len(value)} bytes of data")
        if register == 0x04:
            return bytes((len(self._queue), 0))
        if register == 0x09:
            return self._queue.popleft() if self._queue else bytes(2)
        if register & 0x7F == 0x05:
            if register & 0x80 or self.as_launched:
                self.set_backlight(value[0] if value else _STRAY_BYTE)
            return bytes((0x05, self.backlight))
        if register == 0x0B:
            if self.as_launched:
                self._stall()
            return bytes(
                (0x0B, 0xFF if self.battery is None else self.battery | self.charging << 7)
            )
        if register == 0x0C:
            low = [sum(1 << bit for at, bit in self._matrix if at == byte) for byte in range(8)]
            return (
                bytes((0x0C, *(255 - byte for byte in low), 255)) if self.has_matrix else bytes(2)
            )
        raise ChipError(f"PicoCalc keyboard: there is no register {register:02X}")
