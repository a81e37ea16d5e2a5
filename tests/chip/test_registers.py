"""The fast drivers' addresses, against the headers of the SDK that MicroPython was built with."""

import re

import pytest

from pickpocket.drivers import rp2_registers as table
from pickpocket_host.packing.firmware import FIRMWARE
from support.chip_play import port

CHIPS = {"pico": table.RP2040, "pico2": table.RP2350}


def defined(model):
    folder = port(model=model).path.with_name("regs")
    names = ("addressmap", "dma", "dreq", "i2c", "sio", "spi", "timer")
    text = "".join((folder / f"{name}.h").read_text() for name in names)
    found = re.findall(r"^#define (\w+) +(?:_u\()?(0x\w+|\d+)\)?$", text, re.M)
    return {name: int(value, 0) for name, value in found}


def constants(driver):
    """From its source, since only MicroPython can import a module that reaches into memory."""
    lines = re.findall(r"^_[A-Z_\d]+ = .*", (FIRMWARE / "drivers" / driver).read_text(), re.M)
    exec("\n".join(lines), found := {})
    return found


@pytest.mark.parametrize("model", CHIPS)
def test_what_differs_between_the_chips(model):
    sdk, row = defined(model), CHIPS[model]
    timer = sdk.get("TIMER0_BASE") or sdk["TIMER_BASE"]
    assert dict(enumerate(row)) == {
        table.SET_OUTPUTS: sdk["SIO_GPIO_OUT_SET_OFFSET"] / 4,
        table.CLEAR_OUTPUTS: sdk["SIO_GPIO_OUT_CLR_OFFSET"] / 4,
        table.ENABLE_OUTPUTS: sdk["SIO_GPIO_OE_SET_OFFSET"] / 4,
        table.DISABLE_OUTPUTS: sdk["SIO_GPIO_OE_CLR_OFFSET"] / 4,
        table.MICROSECONDS: timer + sdk["TIMER_TIMERAWL_OFFSET"],
        table.SPI0: sdk["SPI0_BASE"],
        table.I2C0: sdk["I2C0_BASE"],
        table.BUS_SPAN: sdk["SPI1_BASE"] - sdk["SPI0_BASE"],
        table.SPI0_WANTS_DATA: sdk["DREQ_SPI0_TX"],
        table.DMA_BUSY: sdk["DMA_CH0_CTRL_TRIG_BUSY_BITS"],
    }
    assert sdk["I2C1_BASE"] - sdk["I2C0_BASE"] == row[table.BUS_SPAN]
    assert sdk["DREQ_SPI1_TX"] == row[table.SPI0_WANTS_DATA] + 2


# Each of a driver's constants: its name in the SDK, and what it is multiplied by to give that.
_SHARED = {
    "rp2_matrix.py": {"_SIO_PAGE": ("SIO_BASE", 1 << 16), "_INPUTS": ("SIO_GPIO_IN_OFFSET", 4)},
    "rp2_spi_panel.py": {
        "_SIO": ("SIO_BASE", 1),
        "_SPI_DATA": ("SPI_SSPDR_OFFSET", 4),
        "_SPI_STATUS": ("SPI_SSPSR_OFFSET", 4),
        "_SPI_BUSY": ("SPI_SSPSR_BSY_BITS", 1),
        "_DMA": ("DMA_BASE", 1),
        "_CHANNEL_SPAN": ("DMA_CH1_READ_ADDR_OFFSET", 1),
        "_READ_FROM": ("DMA_CH0_READ_ADDR_OFFSET", 4),
        "_WRITE_TO": ("DMA_CH0_WRITE_ADDR_OFFSET", 4),
        "_COUNT": ("DMA_CH0_TRANS_COUNT_OFFSET", 4),
        "_CONTROL": ("DMA_CH0_CTRL_TRIG_OFFSET", 4),
    },
    "rp2_picocalc.py": {
        "_I2C_DATA": ("I2C_IC_DATA_CMD_OFFSET", 4),
        "_I2C_READ": ("I2C_IC_DATA_CMD_CMD_BITS", 1),
        "_I2C_STOP": ("I2C_IC_DATA_CMD_STOP_BITS", 1),
        "_I2C_EVENTS": ("I2C_IC_RAW_INTR_STAT_OFFSET", 4),
        "_I2C_ABORTED": ("I2C_IC_RAW_INTR_STAT_TX_ABRT_BITS", 1),
        "_I2C_CLEAR_ABORT": ("I2C_IC_CLR_TX_ABRT_OFFSET", 4),
        "_I2C_RECEIVED": ("I2C_IC_RXFLR_OFFSET", 4),
    },
}


@pytest.mark.parametrize("model", CHIPS)
def test_what_they_share(model):
    sdk = defined(model)
    for driver, names in _SHARED.items():
        ours = constants(driver)
        for name, (theirs, scale) in names.items():
            assert ours[name] * scale == sdk[theirs], (driver, name)
