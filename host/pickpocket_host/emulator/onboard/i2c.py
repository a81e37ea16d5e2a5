"""The stand-in for `machine.I2C`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket_host.emulator.onboard.machine import Link


def make(link: "Link") -> "Any":
    class I2C:
        def __init__(self, bus: int, *, sda: "Any", scl: "Any", freq: int) -> None:
            self._bus = bus
            link.tell("i2c_init", bus, freq, sda.number, scl.number)

        def readfrom(self, address: int, count: int, sent: bytes = b"") -> bytes:
            reply = link.ask("i2c", self._bus, address, count, data=sent)
            if reply is None:
                raise OSError(5)
            return bytes(reply)

        def writeto(self, address: int, data: bytes) -> None:
            self.readfrom(address, 0, data)

        def readfrom_mem(self, address: int, register: int, count: int) -> bytes:
            return self.readfrom(address, count, bytes((register,)))

        def writeto_mem(self, address: int, register: int, data: bytes) -> None:
            self.writeto(address, bytes((register,)) + data)

    return I2C
