"""Our own generator, so that a seed gives the same game on every runtime and in every release."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_MASK = 0xFFFFFFFF


class Random:
    """A counter passed through MurmurHash3's 32-bit finaliser."""

    def __init__(self, seed: int) -> None:
        self._state = seed % 0xFFFFFFFB

    def below(self, limit: int) -> int:
        self._state = value = (self._state + 0x9E3779B9) & _MASK
        value = (value ^ value >> 16) * 0x85EBCA6B & _MASK
        value = (value ^ value >> 13) * 0xC2B2AE35 & _MASK
        return (value ^ value >> 16) * limit >> 32

    def weighted(self, weights: "Sequence[int]") -> int:
        """An index into `weights`, each as likely as its weight."""
        left = self.below(sum(weights))
        index = 0
        while left >= weights[index]:
            left -= weights[index]
            index += 1
        return index

    def shuffle(self, items: "list[Any]") -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
