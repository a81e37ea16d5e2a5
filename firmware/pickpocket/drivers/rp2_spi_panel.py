"""An SPI panel on an RP2. Pixels go out by DMA while the next ones are being painted."""

from array import array

from pickpocket.drivers import spi_panel
from pickpocket.drivers.rp2_registers import (
    BUS_SPAN,
    CLEAR_OUTPUTS,
    DMA_BUSY,
    SET_OUTPUTS,
    SPI0,
    SPI0_WANTS_DATA,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
    from typing import Any as object  # viper's signatures take no other name

    from pickpocket.drivers.clock import Clock
    from pickpocket.system.hardware import Address as ptr8
    from pickpocket.system.hardware import Address as ptr32
    from pickpocket.system.standins import micropython

# Addresses; and registers, as words from there.
_SIO = 0xD000_0000
_SPI_DATA = 2
_SPI_STATUS = 3
_SPI_BUSY = 1 << 4
_DMA = 0x5000_0000
_CHANNEL_SPAN = 0x40
_READ_FROM = 0
_WRITE_TO = 1
_COUNT = 2
_CONTROL = 3

_COLUMNS = 0x2A  # the commands for rows and for pixels follow it
_PIXELS = 0x2C

# What `wiring` holds.
_RAISE_AT = 0  # the register that raises pins
_SPI_AT = 1
_CHANNEL_AT = 2
_GO = 3  # the value that starts the channel
_SELECT_PIN = 4
_DATA_PIN = 5
_LEFT = 6
_TOP = 7
_LOWER_AT = 8
_SENDING = 9  # the channel's bit for that


class Driver(spi_panel.Driver):
    """MicroPython has set the bus up, and has left its requests for DMA on."""

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        from rp2 import DMA  # type: ignore[import-not-found, unused-ignore]

        from pickpocket.drivers.rp2_registers import registers

        super().__init__(config, machine, clock)
        self._dma = dma = DMA()
        bus, chip = config["spi"], registers()
        wiring = (
            _SIO + 4 * chip[SET_OUTPUTS],
            chip[SPI0] + chip[BUS_SPAN] * bus,
            _DMA + _CHANNEL_SPAN * dma.channel,
            dma.pack_ctrl(size=0, inc_write=False, treq_sel=chip[SPI0_WANTS_DATA] + 2 * bus),
            1 << config["cs"],
            1 << config["dc"],
            self._left,
            self._top,
            _SIO + 4 * chip[CLEAR_OUTPUTS],
            chip[DMA_BUSY],
        )
        self.wiring = array("I", wiring)

    @micropython.viper
    def finish(self: object) -> int:
        wiring = ptr32(self.wiring)
        channel = ptr32(wiring[_CHANNEL_AT])
        while channel[_CONTROL] & wiring[_SENDING]:
            pass
        while ptr32(wiring[_SPI_AT])[_SPI_STATUS] & _SPI_BUSY:
            pass
        ptr32(wiring[_RAISE_AT])[0] = wiring[_SELECT_PIN]
        return 0

    def light(self, level: int) -> None:
        self.finish()
        super().light(level)

    @micropython.viper
    def show(self: object, pixels: object, x: int, y: int, width: int) -> int:  # type: ignore[override]
        self.finish()
        wiring = ptr32(self.wiring)
        spi = ptr32(wiring[_SPI_AT])
        size = int(len(pixels))
        x += wiring[_LEFT]
        last = x + width - 1
        for command in range(_COLUMNS, _PIXELS + 1):
            ptr32(wiring[_LOWER_AT])[0] = wiring[_SELECT_PIN] | wiring[_DATA_PIN]
            spi[_SPI_DATA] = command
            while spi[_SPI_STATUS] & _SPI_BUSY:
                pass
            ptr32(wiring[_RAISE_AT])[0] = wiring[_DATA_PIN]
            if command != _PIXELS:
                spi[_SPI_DATA] = x >> 8
                spi[_SPI_DATA] = x & 255
                spi[_SPI_DATA] = last >> 8
                spi[_SPI_DATA] = last & 255
                x = y + wiring[_TOP]
                last = x + size // (2 * width) - 1
                while spi[_SPI_STATUS] & _SPI_BUSY:
                    pass
        channel = ptr32(wiring[_CHANNEL_AT])
        channel[_READ_FROM] = int(ptr8(pixels))
        channel[_WRITE_TO] = int(spi) + 4 * _SPI_DATA
        channel[_COUNT] = size
        channel[_CONTROL] = wiring[_GO]
        return 0
