"""When and how the heap is collected on MicroPython."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

TIGHT_THRESHOLD = 40_000  # a heap that the games nearly fill is collected at least this often
COPIED = 38 * 1024  # fonts, texts and a dictionary's tables, where they are not read in place
_BLOCK = 16
_PLUGS_A_SLICE = 100
_FREE_FOR_A_SLICE = 6 * _PLUGS_A_SLICE * _BLOCK  # so the plugs take a sixth at most


def is_tight() -> bool:
    collector: Any = gc
    return sys.implementation.name == "micropython" and collector.threshold() <= TIGHT_THRESHOLD


def collect() -> None:
    if sys.implementation.name == "micropython":
        gc.collect()


def slices_to_plug() -> int:
    """How many of `plug_holes` may follow a collection. Counting takes a Pico 8 ms."""
    collector: Any = gc
    # Elsewhere `id` itself may allocate. On a tight heap the plugs would bring on a collection.
    plugging = sys.platform == "rp2" and not is_tight()
    return collector.mem_free() // _FREE_FOR_A_SLICE if plugging else 0


def plug_holes(slices: int) -> int:
    """Fill some of the smallest holes with litter, and return how many slices are left to do.

    Each search for more than one block starts at the lowest free one, and would otherwise pass
    hundreds of holes that are too small for it. Only a request for one block moves that start on.
    It is done once a whole slice has gone into one hole.
    """
    first = id((slices,))  # a tuple of one takes one block
    for _ in range(_PLUGS_A_SLICE):
        plug = (slices,)
    return 0 if id(plug) == first + _PLUGS_A_SLICE * _BLOCK else slices - 1
