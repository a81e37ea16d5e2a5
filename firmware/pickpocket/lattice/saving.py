"""Games in progress and saved reports, which share a part of the flash."""

from pickpocket.lattice import BLOCK_BYTES, MOST_BLOCKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lattice.rules import Round
    from pickpocket.system.storage import Storage

GAME, REPORT = "lattice-game-", "report-"
SHELF = "lattice-shelf"  # see shelf.py
MOST_REPORTS = 6
_FEW_WORDS = 80  # however long they are, they fit in one block


def save_game(storage: "Storage", game: "Round") -> None:
    """Old reports make way for a game of many hundreds of words."""
    name = GAME + game.dictionary + game.aside
    saved = storage.save_text(name, game.text) if game.text else storage.save(name, game.saved())
    if saved and sum(words.count for words in game.lists) > _FEW_WORDS:
        trim_reports(storage)


def _blocks(storage: "Storage", name: str) -> int:
    return -(-storage.size(name) // BLOCK_BYTES)


def trim_reports(storage: "Storage") -> None:
    """Keep the latest, as many as the limits allow."""
    used = sum(_blocks(storage, name) for name in storage.names(GAME) + [SHELF])
    for count, number in enumerate(reversed(report_numbers(storage))):
        used += _blocks(storage, REPORT + str(number))
        if count >= MOST_REPORTS or used > MOST_BLOCKS:
            storage.delete(REPORT + str(number))


def report_numbers(storage: "Storage") -> "list[int]":
    tails = [name[len(REPORT) :] for name in storage.names(REPORT)]
    return sorted(int(tail) for tail in tails if tail.isdigit())


def save_report(storage: "Storage", fields: "dict[str, Any]", text: "Any" = None) -> int:
    """Its number, or 0 if it could not be saved. Any `text` gives the fields' JSON, in pieces."""
    numbers = report_numbers(storage)
    number = numbers[-1] + 1 if numbers else 1
    name = REPORT + str(number)
    if not (storage.save_text(name, text) if text else storage.save(name, fields)):
        return 0
    trim_reports(storage)
    return number if storage.size(name) else 0
