"""The values that Lattice's settings may have."""

from pickpocket.lattice.grid import MAX_SIZE, MIN_SIZE
from pickpocket.lattice.rules import MODES, MOST_SECONDS
from pickpocket.lattice.screens.board import BAR_SIZES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_COLOURS = ("blue", "red", "black", "green", "violet", "orange", "yellow", "cyan", "cream", "white")
_SWITCH = (True, False)
RULES: "dict[str, Sequence[Any]]" = {
    "size": tuple(range(MIN_SIZE, MAX_SIZE + 1)),
    "seconds": (10, 30, 60, 90, 120, 180, 240, 300, 450, 600, 900, 1800, 3600, 0),
    "shortest": (3, 4, 5, 6),
    "qu": _SWITCH,
    "mode": MODES,
}
LOOK: "dict[str, Sequence[Any]]" = {
    "letters": _COLOURS,
    "word": _COLOURS,
    "tiles": _COLOURS,
    "font": ("sans", "serif"),
    "bold": _SWITCH,
    "italic": _SWITCH,
    "scale": ("small", "medium", "large"),
    "status": _SWITCH,
    "status_font": ("bold", "sans", "serif"),
    "bar": BAR_SIZES,
}


def shapes() -> "dict[str, object]":
    found: dict[str, object] = {name: set(menu[name]) for menu in (RULES, LOOK) for name in menu}
    found["seconds"] = range(MOST_SECONDS + 1)  # any number can be typed
    return found
