"""Getting back to a table by replaying its record: after the power was off, or to undo a move."""

from pickpocket.errors import PickpocketError
from pickpocket.snaffle.record import replay
from pickpocket.snaffle.seating import recall
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Game, HouseRules
    from pickpocket.system.storage import Storage


def resumed(
    lines: "Iterable[str]", lexicon: "Lexicon", storage: "Storage", usual: "HouseRules"
) -> "Game | None":
    """None if the record is wrong. One of version 1 has no rules, and gets the `usual` ones."""
    try:
        game = replay(lines, lexicon)
    except PickpocketError:
        return None
    if game.version == 1:
        game.rules = usual
        game.rules.join = False  # which such a record could not replay
    recall(game, Roster(storage))
    return game
