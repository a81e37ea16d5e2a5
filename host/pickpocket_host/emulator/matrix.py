"""The twin of a key matrix with no diodes: current takes any path through closed contacts."""

from collections.abc import Iterable
from typing import Any

from pickpocket_host.emulator.circuit import ChipError, Circuit


class Twin:
    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        self._circuit = circuit
        self._rows: list[int] = config["rows"]
        self._contacts = {
            name: (row, column)
            for row, names in zip(self._rows, config["keys"], strict=True)
            for column, name in zip(config["columns"], names.split(), strict=True)
        }
        self.closed: set[str] = set()
        self._joined: dict[int, frozenset[int]] = {}
        for column in config["columns"]:
            circuit.inputs[column] = self._level

    def move(self, name: str, closed: bool) -> None:
        (self.closed.add if closed else self.closed.discard)(name)
        self._joined = self._join(self.closed)
        self._circuit.clock.stir()

    def _join(self, closed: Iterable[str]) -> dict[int, frozenset[int]]:
        """For each pin that a closed contact touches, all the pins that it is joined to."""
        joined: dict[int, frozenset[int]] = {}
        for name in closed:
            row, column = self._contacts[name]
            pins = joined.get(row, frozenset([row])) | joined.get(column, frozenset([column]))
            joined |= dict.fromkeys(pins, pins)
        return joined

    def would_ghost(self, names: Iterable[str]) -> bool:
        """Whether a scanner could not be sure of these keys, held together."""
        joined = self._join(names)
        return any(
            2 <= sum(pin in self._rows for pin in pins) <= len(pins) - 2 for pins in joined.values()
        )

    def _level(self, column: int) -> int:
        if column not in self._joined:
            return 1
        levels = self._circuit.levels
        level, pushed = 1, False
        for pin in self._joined[column]:
            if pin in levels:
                level &= levels[pin]
                pushed |= levels[pin] == 1 and self._circuit.modes[pin] == "out"
        if pushed and not level:
            raise ChipError("two keys short a row driven high to one driven low: use open drain")
        return level
