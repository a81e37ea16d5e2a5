"""Dropping code that has been imported. ui/stack.py decides when."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OURS = "pickpocket."
_FIXED = ("__module__", "__dict__", "__weakref__")  # of a class

_keeping = False
_resident: "list[str]" = []  # what had been loaded when the keeping began


def keep_all() -> None:
    """For a heap with room for all the code. Nothing may count on code being loaded afresh."""
    global _keeping, _resident
    _keeping, _resident = True, _resident or loaded()


def spare_the_heap(needed: bool) -> None:
    """While it is `needed` for something else, even such a heap keeps no code that is done with."""
    global _keeping
    if _resident:
        _keeping = not needed
        drop_all_but(_resident)


def module(name: str) -> "Any":
    """One whose name comes from data, such as a game or a driver. It lies under `pickpocket`."""
    __import__(_OURS + name)
    return sys.modules[_OURS + name]


def loaded() -> "list[str]":
    """But for what is only being kept."""
    return _resident if _keeping else list(sys.modules)


def drop_all_but(staying: "list[str]") -> bool:
    """True if there was any. None of that code may be running, or be called again."""
    if _keeping:
        return False
    others = sys.modules.copy()  # several times quicker than searching `staying` for each
    for name in staying:
        others.pop(name, None)
    going = [name for name in others if name.startswith(_OURS)]
    for name in going:
        drop(name)
    return bool(going)


def drop(name: str) -> None:
    """It is emptied too, with its classes, so that any later use fails at once. The collector takes
    any number that looks like an address for one, and one function would keep all of its code.
    """
    if name not in sys.modules:
        return
    members = sys.modules.pop(name).__dict__
    for value in members.values():
        if type(value) is type and getattr(value, "__module__", "") == name:
            for member in value.__dict__:
                if member not in _FIXED:
                    setattr(value, member, None)  # `delattr` would leave the value in its slot
    members.clear()
    package, _, last = name.rpartition(".")
    if hasattr(sys.modules.get(package), last):
        delattr(sys.modules[package], last)
