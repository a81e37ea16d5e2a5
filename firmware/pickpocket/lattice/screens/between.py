"""The ways into the screens that come before and after a round. They are not loaded during it."""

from pickpocket.lattice.screens.menu import LatticeMenu
from pickpocket.lattice.screens.result import Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.rules import Round
    from pickpocket.lattice.screens.lobby import Lobby


def show_menu(lobby: "Lobby") -> None:
    lobby.app.push(LatticeMenu(lobby))


def show_result(lobby: "Lobby", game: "Round", fresh: bool) -> None:
    show_menu(lobby)
    lobby.app.push(Result(lobby, game, fresh))
