"""When and how the heap is collected on MicroPython."""

import gc
import sys

# Most collections happen while nothing else does. This one keeps a long job, such as an import,
# from scattering what it leaves behind over the whole heap.
_THRESHOLD = 60_000
_BLOCK = 16
_USEFUL_HOLE = 24  # blocks
_PLUGS_A_SLICE = 100
_MOST_SLICES = 10


def limit_litter() -> None:
    if sys.implementation.name == "micropython":
        gc.threshold(_THRESHOLD)  # type: ignore[attr-defined]


def collect() -> int:
    """Returns the slices of `plug_holes` that may follow."""
    if sys.implementation.name == "micropython":
        gc.collect()
    return _MOST_SLICES if sys.platform == "rp2" else 0  # elsewhere `id` itself may allocate


def plug_holes(slices: int) -> int:
    """Fill some of the smallest holes with litter, and return how many slices are left to do.

    Each search for more than one block starts at the lowest free one, and would otherwise pass
    hundreds of holes that are too small for it. Only a request for one block moves that start on.
    """
    last = run = 0
    for _ in range(_PLUGS_A_SLICE):
        place = id(object())
        run = run + 1 if place == last + _BLOCK else 0
        last = place
        if run == _USEFUL_HOLE:
            return 0
    return slices - 1
