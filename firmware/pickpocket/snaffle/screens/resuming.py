"""Getting back to a table by replaying its record: after the power was off, or to undo a move."""

from pickpocket.errors import PickpocketError
from pickpocket.snaffle.record import replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.screens.lobby import Lobby


def open_stage(lobby: "Lobby", lines: "list[str]", undoing: "Game | None") -> None:
    if undoing:
        game = replay(undoing.lines(undone=True), lobby.lexicon)
        lobby.saved.save(game, undone=True)
        lobby.play(game, "undone")
        return
    try:
        game = replay(lines, lobby.lexicon)
    except PickpocketError:
        lobby.app.storage.set_aside(lobby.saved.name)
        lobby.set_up([])
    else:
        lobby.play(game, "")
