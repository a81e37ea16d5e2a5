"""An SPI panel on an RP2040. Pixels go out by DMA while the next ones are being painted."""

from array import array

from pickpocket.drivers import spi_panel

try:
    import rp2  # type: ignore[import-not-found, unused-ignore]
except ImportError:
    rp2 = None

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
_SET_OUTPUTS = 5
_CLEAR_OUTPUTS = 6
_SPI0 = 0x4003_C000
_SPI_SPAN = 0x4000
_SPI_DATA = 2
_SPI_STATUS = 3
_SPI_BUSY = 1 << 4
_SPI0_WANTS_DATA = 16  # a request for DMA; SPI1's is two more
_DMA = 0x5000_0000
_CHANNEL_SPAN = 0x40
_READ_FROM = 0
_WRITE_TO = 1
_COUNT = 2
_CONTROL = 3
_DMA_BUSY = 1 << 24

_COLUMNS = 0x2A  # the commands for rows and for pixels follow it
_PIXELS = 0x2C

# What `wiring` holds.
_SIO_AT = 0
_SPI_AT = 1
_CHANNEL_AT = 2
_GO = 3  # the value that starts the channel
_SELECT_PIN = 4
_DATA_PIN = 5
_LEFT = 6
_TOP = 7


class Driver(spi_panel.Driver):
    """MicroPython has set the bus up, and has left its requests for DMA on."""

    def __init__(self, config: "dict[str, Any]", machine: "Any", clock: "Clock") -> None:
        super().__init__(config, machine, clock)
        self._dma = dma = rp2.DMA()
        bus = config["spi"]
        go = dma.pack_ctrl(size=0, inc_write=False, treq_sel=_SPI0_WANTS_DATA + 2 * bus)
        places = _SIO, _SPI0 + _SPI_SPAN * bus, _DMA + _CHANNEL_SPAN * dma.channel
        pins = 1 << config["cs"], 1 << config["dc"]
        self.wiring = array("I", places + (go,) + pins + (self._left, self._top))

    @micropython.viper
    def finish(self: object) -> int:
        wiring = ptr32(self.wiring)
        channel = ptr32(wiring[_CHANNEL_AT])
        while channel[_CONTROL] & _DMA_BUSY:
            pass
        while ptr32(wiring[_SPI_AT])[_SPI_STATUS] & _SPI_BUSY:
            pass
        ptr32(wiring[_SIO_AT])[_SET_OUTPUTS] = wiring[_SELECT_PIN]
        return 0

    def light(self, level: int) -> None:
        self.finish()
        super().light(level)

    @micropython.viper
    def show(self: object, pixels: object, x: int, y: int, width: int) -> int:  # type: ignore[override]
        self.finish()
        wiring = ptr32(self.wiring)
        sio = ptr32(wiring[_SIO_AT])
        spi = ptr32(wiring[_SPI_AT])
        size = int(len(pixels))
        x += wiring[_LEFT]
        last = x + width - 1
        for command in range(_COLUMNS, _PIXELS + 1):
            sio[_CLEAR_OUTPUTS] = wiring[_SELECT_PIN] | wiring[_DATA_PIN]
            spi[_SPI_DATA] = command
            while spi[_SPI_STATUS] & _SPI_BUSY:
                pass
            sio[_SET_OUTPUTS] = wiring[_DATA_PIN]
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
