"""The twin of a key matrix on the processor's pins, with its decoder and buttons if it has any."""

from typing import Any

from pickpocket_host.emulator.circuit import ChipError, Circuit
from pickpocket_host.emulator.contacts import Contacts


class Twin(Contacts):
    def __init__(self, config: dict[str, Any], circuit: Circuit) -> None:
        super().__init__(config, circuit)
        self._rows: list[int] = config.get("rows", [])
        self._decoder: list[int] = config.get("decoder", [])
        self._columns: list[int] = config["columns"]
        self._buttons = {pin: f"PICK{n + 1}" for n, pin in enumerate(config.get("buttons", ()))}
        self._joined: dict[int, list[int]] = {}  # for a column's pin, the rows that reach it
        circuit.inputs |= dict.fromkeys(
            self._columns, self._decoded if self._decoder else self._low
        )
        circuit.inputs |= dict.fromkeys(self._buttons, self._button)

    def move(self, name: str, closed: bool) -> None:
        super().move(name, closed)
        self._joined = {}
        for row, column in self.conducting():
            self._joined.setdefault(self._columns[column], []).append(row)
        self.circuit.clock.stir()

    def _button(self, pin: int) -> int:
        return int(self._buttons[pin] not in self.closed)

    def _decoded(self, column: int) -> int:
        if column not in self._joined:
            return 1
        address = 0
        for bit, pin in enumerate(self._decoder):
            if self.circuit.modes.get(pin) != "out":
                raise ChipError(f"74HC138: its input on pin {pin} floats: drive it both ways")
            address |= self.circuit.levels[pin] << bit
        return int(address not in self._joined[column])

    def _low(self, column: int) -> int:
        if column not in self._joined:
            return 1
        levels = self.circuit.levels
        level, pushed = 1, False
        for row in self._joined[column]:
            if (pin := self._rows[row]) in levels:
                level &= levels[pin]
                pushed |= levels[pin] == 1 and self.circuit.modes[pin] == "out"
        if pushed and not level:
            raise ChipError("two keys short a row driven high to one driven low: use open drain")
        return level
