"""What comes before and after the table, and is not loaded during play."""

from pickpocket.errors import PickpocketError
from pickpocket.snaffle.record import replay
from pickpocket.snaffle.screens.setup import Briefing, HowMany
from pickpocket.snaffle.screens.winner import Winner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game, Player
    from pickpocket.snaffle.screens.lobby import Lobby


def resume(lobby: "Lobby") -> None:
    """The record is read first and replayed afterwards: nested, they would fill the stack."""
    lines = lobby.saved.load()
    try:
        game = replay(lines, lobby.lexicon) if lines else None
    except PickpocketError:
        lobby.app.storage.set_aside(lobby.saved.name)
        game = None
    if game:
        lobby.play(game, "")
    else:
        set_up(lobby, [])


def undo(lobby: "Lobby", game: "Game") -> None:
    game = replay(game.lines(undone=True), lobby.lexicon)
    lobby.saved.save(game, undone=True)
    lobby.play(game, "undone")


def set_up(lobby: "Lobby", players: "list[Player]") -> None:
    lobby.app.push(HowMany(lobby))
    if players:
        lobby.app.push(Briefing(lobby, players))


def show_winner(lobby: "Lobby", game: "Game") -> None:
    lobby.app.push(Winner(lobby, game))
