"""The finished rounds of Lattice, kept for a teacher to export."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.system.storage import Storage

SAVE_NAME = "party-results"
# A player's name, points and running total; and their own words, and those struck out.
SHAPE = [{"date": str, "round": int, "code": str, "players": [(str, int, int, [str], [str])]}]
_CHUNK = 30  # words


def in_chunks(words: "list[str]") -> "list[str]":
    """No string is then too long for a used heap, or for one message."""
    return [" ".join(words[at : at + _CHUNK]) for at in range(0, len(words), _CHUNK)]


def add_result(storage: "Storage", result: "dict[str, Any]", most_bytes: int) -> None:
    """The oldest rounds make room."""
    rounds = (storage.load(SAVE_NAME, SHAPE) or []) + [result]
    sizes = [sum(len(json.dumps(row)) + 2 for row in each["players"]) + 120 for each in rounds]
    while sum(sizes) > most_bytes and sizes[1:]:
        del rounds[0], sizes[0]
    storage.save(SAVE_NAME, rounds)
