"""The one place where code is loaded and dropped after start-up.

The first level holds a game, or else the home screens. Then come a stage of the game, such as
setting up or the result; an aside from that, such as the settings; and the help, over any of them.
"""

import sys

from pickpocket.system import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

GAME, STAGE, ASIDE, HELP = range(4)

_loaded: "list[list[str]]" = []  # by level, the modules that came with it


def load(level: int, module: str) -> "Any":
    """Import a module, in the place of whatever else is at that level and above."""
    if len(_loaded) > level:
        unload(level)
        if level == GAME or heap.is_tight():
            heap.collect()  # so that the new code lies where the old did
    while len(_loaded) < level:
        _loaded.append([])
    staying = list(sys.modules)
    try:
        __import__(module)
    finally:
        _loaded.append([name for name in sys.modules if name not in staying and _can_go(name)])
    return sys.modules[module]


def unload(level: int) -> None:
    """None of that code may be running, or be called again."""
    while len(_loaded) > level:
        for module in _loaded.pop():
            drop(module)


def borrow(module: str, function: str, *values: object) -> object:
    """Call a function whose code is loaded for just that long. It may import nothing new."""
    __import__(module)
    try:
        return getattr(sys.modules[module], function)(*values)
    finally:
        drop(module)


def _can_go(module: str) -> bool:
    """An ESP32 never frees viper code, so it keeps the searches. A game holds no such code."""
    return sys.platform != "esp32" or not module.startswith("pickpocket.lexicon")


def drop(module: str) -> None:
    """It is emptied too, with its classes. The collector takes any number that looks like an
    address for one, and a function or screen kept that way would otherwise keep all of its code.
    """
    if sys.implementation.name == "micropython":
        names = sys.modules.pop(module).__dict__
        for value in names.values():
            if type(value) is type and getattr(value, "__module__", "") == module:
                for member in value.__dict__:
                    setattr(value, member, None)  # `delattr` would leave the value in its slot
        names.clear()
        package, _, name = module.rpartition(".")
        if hasattr(sys.modules.get(package), name):
            delattr(sys.modules[package], name)
