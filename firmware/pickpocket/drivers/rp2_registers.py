"""Where the RP2040 and the RP2350 differ. A chip test holds this to Raspberry Pi's headers.

It is dropped once the drivers are made, so they import `registers` only as they start.
"""

import sys

# What a chip's row holds. The registers of the single-cycle port are in words from its start.
SET_OUTPUTS = 0
CLEAR_OUTPUTS = 1
ENABLE_OUTPUTS = 2
DISABLE_OUTPUTS = 3
MICROSECONDS = 4  # the timer's low word, unlatched
SPI0 = 5
I2C0 = 6
BUS_SPAN = 7  # from either of those to the second of its kind
SPI0_WANTS_DATA = 8  # a request for DMA; SPI1's is two more
DMA_BUSY = 9  # in a channel's control register

RP2040 = 5, 6, 9, 10, 0x4005_4028, 0x4003_C000, 0x4004_4000, 0x4000, 16, 1 << 24
RP2350 = 6, 8, 14, 16, 0x400B_0028, 0x4008_0000, 0x4009_0000, 0x8000, 24, 1 << 26


def registers() -> "tuple[int, ...]":
    """By what MicroPython says, since an RP2350 also runs code that was packed for an RP2040."""
    return RP2350 if "RP2350" in sys.implementation._machine else RP2040
