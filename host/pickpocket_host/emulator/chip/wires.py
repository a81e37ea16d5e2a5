"""Carries what the chip does on its pins to the twins, and their answers back."""

from collections.abc import Iterable
from typing import Any

from pickpocket_host.emulator.circuit import Circuit

_MOST_BURSTS = 4096
BURST_GAP_US = 100_000


class Wires:
    """The circuit's clock counts from the chip's power-on.

    `bursts` holds the start and end of each recent run of SPI traffic with no long gap in it.
    """

    def __init__(self, circuit: Circuit, told: list[int]) -> None:
        self._circuit = circuit
        self.told = told  # the pins whose every change is heard; others are seen when one is read
        self.bursts: list[list[float]] = []
        self.muted = False  # while it is, the twins hear nothing and their time stands still

    def catch_up(self, us: float) -> None:
        if not self.muted:
            self._circuit.clock.advance(max(0, int(us) - self._circuit.clock.us))

    def hear(self, events: Iterable[list[Any]], data: bytes) -> bytes:
        at = 0
        for kind, us, *values in events:
            self.catch_up(us)
            if kind == "spi":
                wires, mode, length, ends = values
                at += length
                self._spi(tuple(wires), mode, data[at - length : at], us, ends)
            elif not self.muted:
                self._drive(*values)
        return data[at:]

    def _spi(self, wires: tuple[int, int], mode: int, data: bytes, us: float, ends: float) -> None:
        device = self._circuit.spi_devices.get(wires)
        if self.muted or not device:
            return
        device.receive(data, mode)
        self._circuit.spi_bytes += len(data)
        if self.bursts and us - self.bursts[-1][1] < BURST_GAP_US:
            self.bursts[-1][1] = ends
        else:
            self.bursts = [*self.bursts[-_MOST_BURSTS:], [us, ends]]

    def _drive(self, pin: int, level: int | None) -> None:
        circuit = self._circuit
        circuit.modes[pin] = "in" if level is None else "out"
        if level is None:
            circuit.levels.pop(pin, None)
        else:
            circuit.pin_write(pin, level)

    def answer(self, question: str, us: float, values: list[Any]) -> object:
        self.catch_up(us)
        return getattr(self, "_" + question)(*values)

    def _levels(self, drives: list[int | None], pulled_up: list[bool]) -> int:
        """A bit for each pin that reads high."""
        circuit, high = self._circuit, 0
        for pin, level in enumerate(drives):
            circuit.pulls[pin] = "up" if pulled_up[pin] else ""
            if pin not in self.told:
                self._drive(pin, level)
        for pin, level in enumerate(drives):
            undriven = circuit.pin_read(pin) if pin in circuit.inputs else pulled_up[pin]
            high |= (undriven if level is None else level) << pin
        return high

    def _i2c_call(self, device: list[int], reading: bool) -> list[int] | None:
        """What it has to give, or None if it does not acknowledge its address."""
        sda, scl, address = device
        chip = self._circuit.i2c_devices.get((sda, scl, address))
        if self.muted:
            return [0] * 16
        return list(chip.offer() * reading) if chip and chip.answering else None

    def _i2c_done(self, device: list[int], written: list[int], taken: int, hertz: int) -> None:
        sda, scl, address = device
        if not self.muted and (written or taken):
            self._circuit.i2c_devices[sda, scl, address].transfer(bytes(written), taken, hertz)
