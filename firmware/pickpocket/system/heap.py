"""When and how the heap is collected on MicroPython."""

import gc
import sys

# Most collections happen while nothing else does. This one keeps a long job, such as an import,
# from scattering what it leaves behind over the whole heap.
_THRESHOLD = 40_000


def limit_litter() -> None:
    if sys.implementation.name == "micropython":
        gc.threshold(_THRESHOLD)  # type: ignore[attr-defined]


def collect() -> None:
    if sys.implementation.name == "micropython":
        gc.collect()
