"""Games in progress and saved reports, which share a part of the flash."""

from pickpocket.lattice import BLOCK_BYTES, MOST_BLOCKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.lattice.rules import Round
    from pickpocket.system.storage import Storage

GAME, REPORT = "lattice-game-", "report-"
MOST_REPORTS = 6
_FEW_WORDS = 80  # however long they are, they fit in one block


def save_game(storage: "Storage", game: "Round") -> None:
    """Old reports make way for a game of many hundreds of words."""
    saved = storage.save(GAME + game.dictionary, game.saved())
    if saved and sum(words.count for words in game.lists) > _FEW_WORDS:
        _trim_reports(storage)


def _blocks(storage: "Storage", name: str) -> int:
    return -(-storage.size(name) // BLOCK_BYTES)


def _trim_reports(storage: "Storage") -> None:
    """Keep the latest, as many as the limits allow."""
    used = sum(_blocks(storage, name) for name in storage.names(GAME))
    for count, number in enumerate(reversed(report_numbers(storage))):
        used += _blocks(storage, REPORT + str(number))
        if count >= MOST_REPORTS or used > MOST_BLOCKS:
            storage.delete(REPORT + str(number))


def report_numbers(storage: "Storage") -> "list[int]":
    tails = [name[len(REPORT) :] for name in storage.names(REPORT)]
    return sorted(int(tail) for tail in tails if tail.isdigit())


def save_report(storage: "Storage", fields: "dict[str, Any]") -> int:
    """Its number, or 0 if it could not be saved."""
    numbers = report_numbers(storage)
    number = numbers[-1] + 1 if numbers else 1
    if not storage.save(REPORT + str(number), fields):
        return 0
    _trim_reports(storage)
    return number if storage.size(REPORT + str(number)) else 0
