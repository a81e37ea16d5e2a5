"""The keys for letters beyond Z, which every board gets without its file naming them."""

from typing import Any

from pickpocket_host.boards.parts import key_names

# Each letter, and the keys that it may have, the best first. Æ and Ø share Ä's and Ö's.
_WISHES = {"Ñ": "NBVJ", "Å": "AWSD", "Ä": "EQRT", "Ö": "OCGF"}


def with_letter_keys(board: dict[str, Any]) -> dict[str, Any]:
    """They go on the shift that most letter keys have a meaning with."""
    keyboard = board["keyboard"]
    shifts: dict[str, dict[str, str]] = keyboard.get("shifts", {})
    if not shifts:
        return board
    name = max(sorted(shifts), key=lambda n: sum(len(k) == 1 and k.isalpha() for k in shifts[n]))
    meanings = dict(shifts[name])
    for letter, wishes in _WISHES.items():
        free = [key for key in wishes if key not in meanings and key in key_names(keyboard)]
        if free and letter not in meanings.values():
            meanings[free[0]] = letter
    return board | {"keyboard": keyboard | {"shifts": shifts | {name: meanings}}}
