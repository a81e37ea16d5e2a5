"""A battery's charge, judged from its voltage through a divider."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.drivers.clock import Clock

_REFERENCE_MV, _FULL_SCALE = 3300, 1 << 16


class Driver:
    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        self._adc = machine.ADC(machine.Pin(config["pin"]))
        if hasattr(self._adc, "atten"):  # an ESP32 may otherwise read only up to 1 V
            self._adc.atten(machine.ADC.ATTN_11DB)
        self._scale = config["divider"], config["empty_mv"], config["full_mv"]

    def charge(self) -> "int | None":
        adc = self._adc
        divider, empty, full = self._scale
        if hasattr(adc, "read_uv"):
            mv = adc.read_uv() // 1000 * divider
        else:
            mv = adc.read_u16() * _REFERENCE_MV // _FULL_SCALE * divider
        if mv < empty // 2:  # no battery is fitted
            return None
        return max(0, min(100, int((mv - empty) * 100 // (full - empty))))
