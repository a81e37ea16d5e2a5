"""When and how the heap is collected on MicroPython."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TIGHT_THRESHOLD = 40_000  # a heap that the games nearly fill is collected at least this often
COPIED = 38 * 1024  # fonts, texts and a dictionary's tables, where they are not read in place
_BLOCK = 16
_USEFUL_HOLE = 24  # blocks
_PLUGS_A_SLICE = 100
_MOST_SLICES = 10


def is_tight() -> bool:
    collector: Any = gc
    return sys.implementation.name == "micropython" and collector.threshold() <= TIGHT_THRESHOLD


def collect() -> int:
    """Returns the slices of `plug_holes` that may follow."""
    if sys.implementation.name == "micropython":
        gc.collect()
    # Elsewhere `id` itself may allocate. On a tight heap the plugs would bring on a collection.
    return _MOST_SLICES if sys.platform == "rp2" and not is_tight() else 0


def plug_holes(slices: int) -> int:
    """Fill some of the smallest holes with litter, and return how many slices are left to do.

    Each search for more than one block starts at the lowest free one, and would otherwise pass
    hundreds of holes that are too small for it. Only a request for one block moves that start on.
    """
    last = run = 0
    for _ in range(_PLUGS_A_SLICE):
        place = id((last,))  # which takes one block
        run = run + 1 if place == last + _BLOCK else 0
        last = place
        if run == _USEFUL_HOLE:
            return 0
    return slices - 1
