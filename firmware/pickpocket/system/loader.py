"""The one place where code is loaded and dropped after start-up: a game at a time."""

import sys

from pickpocket.system import heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load_game(name: str) -> "Any":
    """The game's `open_game(app, lexicon)`, which pushes its first screen."""
    heap.collect()  # so that its code lies where the last game's did
    module = "pickpocket." + name + ".screens.lobby"
    __import__(module)
    return sys.modules[module].open_game


def drop_game(name: str) -> None:
    """A game holds no viper code, since an ESP32 would never free it."""
    if sys.implementation.name == "micropython":
        package = "pickpocket." + name
        for module in list(sys.modules):
            if module == package or module.startswith(package + "."):
                del sys.modules[module]
        if hasattr(sys.modules["pickpocket"], name):
            delattr(sys.modules["pickpocket"], name)
