"""The one place where code is loaded and dropped after start-up: a game, or the home screens."""

import sys

from pickpocket.system import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_passing: "list[str]" = []  # the modules that came with the last `swap_in`


def swap_in(module: str) -> "Any":
    """Import a module in the place of the last one. Nothing may still hold any of that."""
    while _passing:
        drop(_passing.pop())
    heap.collect()  # so that the new code lies where the old did
    staying = list(sys.modules)
    try:
        __import__(module)
    finally:
        for name in sys.modules if sys.implementation.name == "micropython" else ():
            if name not in staying and _can_go(name):
                _passing.append(name)
    return sys.modules[module]


def _can_go(module: str) -> bool:
    """An ESP32 never frees viper code, so it keeps the searches. A game holds no such code."""
    return sys.platform != "esp32" or not module.startswith("pickpocket.lexicon")


def drop(module: str) -> None:
    """It is emptied too: the collector takes any number that looks like an address for one, and a
    single function kept that way would otherwise keep its whole module.
    """
    if sys.implementation.name == "micropython":
        sys.modules.pop(module).__dict__.clear()
        package, _, name = module.rpartition(".")
        if hasattr(sys.modules.get(package), name):
            delattr(sys.modules[package], name)
