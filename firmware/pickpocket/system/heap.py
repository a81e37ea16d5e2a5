"""When and how the heap is collected on MicroPython."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Most collections happen while nothing else does. This one keeps a long job, such as an import,
# from scattering what it leaves behind over the whole heap.
_THRESHOLD = 60_000
_TIGHT_THRESHOLD = 8_000  # slower, but it packs a heap that the games nearly fill
_ROOMY = 170_000  # free as the app is about to load: a Pico has 195,000, and a Pico W 140,000
COPIED = 38 * 1024  # fonts, texts and a dictionary's tables, where they are not read in place
_BLOCK = 16
_USEFUL_HOLE = 24  # blocks
_PLUGS_A_SLICE = 100
_MOST_SLICES = 10


def limit_litter(copied: int) -> None:
    """Before the app is imported. `copied` is the bytes of flash that will be kept on the heap."""
    if sys.implementation.name == "micropython":
        collector: Any = gc
        roomy = collector.mem_free() - copied > _ROOMY
        collector.threshold(_THRESHOLD if roomy else _TIGHT_THRESHOLD)


def is_tight() -> bool:
    collector: Any = gc
    return sys.implementation.name == "micropython" and collector.threshold() <= _TIGHT_THRESHOLD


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
