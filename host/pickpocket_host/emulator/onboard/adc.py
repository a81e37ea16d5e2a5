"""The stand-in for `machine.ADC`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket_host.emulator.onboard.machine import Link


def make(link: "Link") -> "Any":
    class ADC:
        def __init__(self, pin: "Any") -> None:
            self._pin = pin.number

        def read_u16(self) -> int:
            return int(link.ask("adc_read", self._pin))

    return ADC
