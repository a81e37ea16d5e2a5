"""Adafruit's real displayio, with its FourWire bus on the emulated board's pins."""

from typing import Any

from pickpocket_host.blinka import library
from pickpocket_host.blinka.display import Panel
from pickpocket_host.emulator.circuit import Circuit


class _Output:
    """What FourWire asks of a `digitalio.DigitalInOut`."""

    def __init__(self, circuit: Circuit, number: int, value: bool) -> None:
        self._circuit, self._number = circuit, number
        circuit.pin_init(number, "out", "", value)

    @property
    def value(self) -> bool:
        return bool(self._circuit.levels[self._number])

    @value.setter
    def value(self, value: bool) -> None:
        self._circuit.pin_write(self._number, value)

    def deinit(self) -> None:
        pass


class Spi:
    """What FourWire asks of a `busio.SPI`."""

    def __init__(self, circuit: Circuit, sck: int, mosi: int) -> None:
        self._circuit, self._wires = circuit, (sck, mosi)
        self._locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def configure(self, *, baudrate: int, polarity: int, phase: int) -> None:
        self._circuit.spi_init(0, baudrate, polarity * 2 + phase, *self._wires)

    def write(self, data: bytes) -> None:
        if data:
            self._circuit.spi_write(0, bytes(data))

    def deinit(self) -> None:
        pass


def open_panel(config: dict[str, Any], circuit: Circuit) -> Panel:
    class Bus(library("fourwire").FourWire):  # type: ignore[misc]
        def __init__(self) -> None:
            """FourWire's own would look for this computer's GPIO."""
            self._dc = _Output(circuit, config["dc"], False)
            self._chip_select = _Output(circuit, config["cs"], True)
            self._reset = _Output(circuit, config["rst"], True)
            self._spi = Spi(circuit, config["sck"], config["mosi"])
            self._frequency, self._polarity, self._phase = int(config["mhz"] * 1e6), 0, 0
            self.reset()

    library("displayio").release_displays()  # it has room for only a few
    pin = config.get("backlight", -1)
    return Panel(config, Bus(), circuit.sleep, lambda duty: circuit.pwm(pin, 256, duty))
