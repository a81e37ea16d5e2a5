"""The stand-in for `machine.I2S`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket_host.emulator.onboard.machine import Link


def make(link: "Link") -> "Any":
    class I2S:
        TX, MONO = "tx", "mono"

        def __init__(self, bus: int, *, sck: "Any", ws: "Any", sd: "Any", **options: "Any") -> None:
            link.tell("i2s_init", [sck.number, ws.number, sd.number], options)

        def write(self, data: bytes) -> None:
            link.ask("i2s_write", data=data)

    return I2S
