"""The contacts of a keyboard with no diodes: current takes any path through the closed ones."""

from collections.abc import Iterable
from typing import Any

from pickpocket_host.emulator.circuit import Circuit

Crossing = tuple[int, int]


class Contacts:
    """`crossings` has the row and column of each key that is in the matrix."""

    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        self.circuit = circuit
        self.places = {
            name: (row, column)
            for row, names in enumerate(config["keys"])
            for column, name in enumerate(names.split())
        }
        self.crossings = dict(self.places)
        self.closed: set[str] = set()

    def move(self, name: str, closed: bool) -> None:
        (self.closed.add if closed else self.closed.discard)(name)

    def _islands(self, names: Iterable[str]) -> list[tuple[set[int], set[int]]]:
        """The sets of rows and columns that these keys join."""
        islands: list[tuple[set[int], set[int]]] = []
        for row, column in (self.crossings[name] for name in names if name in self.crossings):
            rows, columns = {row}, {column}
            for island in [one for one in islands if row in one[0] or column in one[1]]:
                islands.remove(island)
                rows |= island[0]
                columns |= island[1]
            islands.append((rows, columns))
        return islands

    def conducting(self) -> set[Crossing]:
        """Where a scanner finds a closed contact, ghosts included."""
        islands = self._islands(self.closed)
        joined = {(row, column) for rows, columns in islands for row in rows for column in columns}
        return joined | {self.places[name] for name in self.closed if name in self.places}

    def would_ghost(self, names: Iterable[str]) -> bool:
        """Whether a scanner could not be sure of these keys, held together."""
        return any(len(rows) > 1 and len(columns) > 1 for rows, columns in self._islands(names))
