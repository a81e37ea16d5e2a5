"""Getting back to a table by replaying its record: after the power was off, or to undo a move."""

from pickpocket.errors import PickpocketError
from pickpocket.snaffle.record import replay
from pickpocket.snaffle.seating import recall
from pickpocket.system.roster import Roster

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.screens.lobby import Lobby


def open_stage(lobby: "Lobby", lines: "list[str]", undoing: "Game | None") -> None:
    try:
        game = replay(undoing.lines(undone=True) if undoing else lines, lobby.lexicon)
    except PickpocketError:
        lobby.app.storage.set_aside(lobby.saved.name)
        lobby.set_up([])
        return
    if game.version == 1:
        game.rules = lobby.house_rules()
        game.rules.join = False  # which such a record could not replay
    recall(game, Roster(lobby.app.storage))
    if undoing:
        lobby.saved.save(game, undone=True)
    lobby.play(game, "undone" if undoing else "")
