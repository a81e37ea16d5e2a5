"""Fingers: turns keys that are meant, such as + or DELETE, into contacts that close in good time.

A PC keyboard can overlap any keys and repeat one at once; a matrix with no diodes cannot. So each
press is put off, or an older one let go early, by just enough for the scanner to see them all.
"""

from dataclasses import dataclass
from typing import Any

from pickpocket.errors import PickpocketError
from pickpocket.system.keys import SHARED_KEYS
from pickpocket_host.boards.parts import key_names
from pickpocket_host.emulator.clock import VirtualClock
from pickpocket_host.emulator.contacts import Contacts

SHORTEST_HOLD_US = 14_000  # longer than the firmware takes to confirm a press
_REST_US = 16_000  # longer than it takes to confirm a release
_ORDER_US = 2_000  # so that two presses never share a scan


@dataclass
class _Press:
    chord: tuple[str, ...]
    since: int


class Typist:
    def __init__(
        self, config: dict[str, Any], contacts: Contacts, clock: VirtualClock, hold_us: int
    ) -> None:
        self._contacts = contacts
        self._clock = clock
        self._slowness: int = (int(config["resolution_ms"]) - 1) * 1000
        self.noticed_us = SHORTEST_HOLD_US + self._slowness  # by then the firmware has a press
        self._hold_us = max(hold_us, self.noticed_us)
        self.chords: dict[str, tuple[str, ...]] = {
            meaning: (shift, base)
            for shift, meanings in sorted(config["shifts"].items(), reverse=True)
            for base, meaning in meanings.items()
        }
        self.chords |= {name: (name,) for name in key_names(config)}
        self.chords |= {a: self.chords[b] for a, b in SHARED_KEYS.items() if b in self.chords}
        self._held: list[_Press] = []
        self._opened: dict[str, int] = {}
        self._next_us = 0
        self.done_us = 0

    def chord(self, code: str) -> tuple[str, ...]:
        """The keys that give `code`. CAPS+Z names two keys to press together."""
        if code in self.chords:
            return self.chords[code]
        parts = code.split("+")
        if len(parts) > 1 and all(part in self.chords for part in parts):
            return tuple(name for part in parts for name in self.chords[part])
        raise PickpocketError(f"this board has no key {code}")

    def down(self, code: str) -> int:
        """Returns the time of the first contact."""
        chord = self.chord(code)
        for press in list(self._held):
            held = {name for other in self._held for name in other.chord}
            alone = len(chord) > 1 or len(press.chord) > 1  # a shift must touch no other key
            if alone or press.chord == chord or self._contacts.would_ghost(held | set(chord)):
                self._release(press)
        at = max(self._clock.us, self._next_us)
        resting = {n: t + _REST_US + self._slowness for n, t in self._opened.items()}
        resting = {name: until for name, until in resting.items() if until > at}
        near = {name for press in self._held for name in press.chord} | set(resting) | set(chord)
        if len(chord) > 1 or self._shift_in(resting) or self._contacts.would_ghost(near):
            at = max([at, *resting.values()])
        at = max([at, *(resting.get(name, 0) for name in chord)])
        for name in chord:
            self._move(name, True, at)
        self._held.append(_Press(chord, at))
        self._next_us = at + _ORDER_US + self._slowness
        return at

    def _shift_in(self, names: dict[str, int]) -> bool:
        return any(len(chord) > 1 and chord[0] in names for chord in self.chords.values())

    def up(self, code: str) -> None:
        for press in list(self._held):
            if press.chord == self.chord(code):
                self._release(press)

    def tap(self, code: str) -> int:
        contact = self.down(code)
        self.up(code)
        return contact

    def release_all(self) -> None:
        for press in list(self._held):
            self._release(press)

    def _release(self, press: _Press) -> None:
        self._held.remove(press)
        at = max(self._clock.us, press.since + self._hold_us)
        for name in press.chord:
            self._opened[name] = at
            self._move(name, False, at)

    def _move(self, name: str, closed: bool, at: int) -> None:
        self._clock.at(at, lambda: self._contacts.move(name, closed))
        self.done_us = max(self.done_us, at + _REST_US + self._slowness)
