"""What each processor's pins and buses can do, and where its module has them."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Processor:
    """`left` and `right` are the module's two rows of pins from the top; a number is a GPIO."""

    title: str
    family: str
    usable: frozenset[int]
    reserved: dict[int, str]  # pins that exist, and what has them
    analogue: frozenset[int]
    spi_buses: tuple[int, ...]
    timers: tuple[int, ...]
    spi_source_hz: int
    left: str
    right: str
    pin_prefix: str = "GPIO"

    def spi_hertz(self, wanted: int) -> int:
        """The clock that the bus really runs at: its source, divided by a whole number."""
        if self.family == "esp32":
            dividers = range(1, 8193)
            return min((self.spi_source_hz // d for d in dividers), key=lambda hz: abs(hz - wanted))
        return self.spi_source_hz // (2 * -(-self.spi_source_hz // (2 * wanted)))


_PICO = Processor(
    title="Pico",
    family="rp2",
    usable=frozenset({*range(23), 26, 27, 28}),
    reserved={23: "the regulator", 24: "sensing USB power", 25: "the LED", 29: "measuring VSYS"},
    analogue=frozenset({26, 27, 28}),
    spi_buses=(0, 1),
    timers=(-1,),
    spi_source_hz=48_000_000,
    left="0 1 GND 2 3 4 5 GND 6 7 8 9 GND 10 11 12 13 GND 14 15",
    right="VBUS VSYS GND 3V3_EN 3V3 VREF 28 GND 27 26 RUN 22 GND 21 20 19 18 GND 17 16",
    pin_prefix="GP",
)
_RADIO = dict.fromkeys(_PICO.reserved, "the radio")
PROCESSORS = {
    "pico": _PICO,
    "pico-w": replace(_PICO, title="Pico W", reserved=_RADIO),
    "pico2": replace(_PICO, title="Pico 2"),
    "pico2-w": replace(_PICO, title="Pico 2 W", reserved=_RADIO),
    "esp32-s3": Processor(
        title="ESP32-S3",
        family="esp32",
        usable=frozenset({*range(19), 21, *range(33, 49)}),
        reserved={19: "USB", 20: "USB"} | dict.fromkeys(range(26, 33), "its memory"),
        analogue=frozenset(range(1, 19)),
        spi_buses=(1, 2),
        timers=(0, 1, 2, 3),
        spi_source_hz=80_000_000,
        left="3V3 3V3 RST 4 5 6 7 15 16 17 18 8 3 46 9 10 11 12 13 14 5V GND",
        right="GND 43 44 1 2 42 41 40 39 38 37 36 35 0 45 48 47 21 20 19 GND GND",
    ),
    "raspberry-pi": Processor(
        title="Raspberry Pi",
        family="linux",
        usable=frozenset({*range(2, 7), *range(10, 28)}),
        reserved={0: "a HAT's memory", 1: "a HAT's memory"} | dict.fromkeys((7, 8, 9), "SPI 0"),
        analogue=frozenset(),
        spi_buses=(0,),
        timers=(0,),
        spi_source_hz=250_000_000,
        left="3V3 2 3 4 GND 17 27 22 3V3 10 9 11 GND 0 5 6 13 19 26 GND",
        right="5V 5V GND 14 15 18 GND 23 24 GND 25 8 7 1 GND 12 GND 16 20 21",
    ),
}
