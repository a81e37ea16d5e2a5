"""Our own generator, so that a seed gives the same game on every runtime and in every release."""

import sys
from struct import unpack

if sys.implementation.name != "micropython":
    from pickpocket.system.standins import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence, Sequence
    from typing import Any

# 32-bit numbers are kept in halves, since a board allocates any integer of over 30 bits.
_HALF = const(0xFFFF)
_STEP_HIGH = const(0x9E37)
_STEP_LOW = const(0x79B9)
_SMALL = const(1 << 15)
# In place of a limit, these ask for a half of the mix itself.
_LOW_HALF = const(-1)
_HIGH_HALF = const(-2)


@micropython.viper
def _mixed(high: int, low: int, limit: int) -> int:
    """The mix times `limit` >> 32, for a limit under _SMALL.

    The masks make it the same whether integers have 32 bits, 64 or no end.
    """
    factor = 0x85EB
    low = (high << 16 | (high ^ low)) * (factor << 16 | 0xCA6B)
    factor = 0xC2B2
    low = (low ^ (low >> 13 & 0x7FFFF)) * (factor << 16 | 0xAE35)
    high = low >> 16 & _HALF
    low = (low ^ high) & _HALF
    if limit < 0:
        return high if limit == _HIGH_HALF else low
    return (high * limit + (low * limit >> 16)) >> 16


@micropython.viper
def _index_at(weights: object, left: int) -> int:
    sequence: Any = weights
    index = -1
    while left >= 0:
        index += 1
        left -= int(sequence[index])
    return index


class Random:
    """A counter passed through MurmurHash3's 32-bit finaliser."""

    def __init__(self, seed: int) -> None:
        # Through bytes, since MicroPython keeps whatever comes of a big integer as one.
        self._low, self._high = unpack("<HH", (seed % 0xFFFFFFFB).to_bytes(4, "little"))

    def below(self, limit: int) -> int:
        low = self._low + _STEP_LOW
        self._high = high = (self._high + _STEP_HIGH + (low >> 16)) & _HALF
        self._low = low = low & _HALF
        if 0 <= limit < _SMALL:
            return _mixed(high, low, limit)
        return (_mixed(high, low, _HIGH_HALF) << 16 | _mixed(high, low, _LOW_HALF)) * limit >> 32

    def weighted(self, weights: "Sequence[int]") -> int:
        """An index into `weights`, each as likely as its weight."""
        return _index_at(weights, self.below(sum(weights)))

    def shuffle(self, items: "MutableSequence[Any]") -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
