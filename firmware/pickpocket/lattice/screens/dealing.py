"""The moment in which lattices are tried until one is fair."""

from pickpocket.lattice.deal import deal
from pickpocket.ui.colours import WHITE
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_AT_ONCE_US = 150_000


def deal_round(lobby: "Lobby", players: int) -> None:
    dealing = Dealing(lobby, players)
    if not dealing.finishes_at_once():
        lobby.app.push(dealing)


class Dealing(Screen):
    hints = ("BREAK back",)

    def __init__(self, lobby: "Lobby", players: int) -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._players = players
        size, random = lobby.settings["size"], self.app.random
        self._job = deal(lobby.lexicon, lobby.words, size, random, lobby.solver, self.app.slice_us)

    def finishes_at_once(self) -> bool:
        """Most deals do, in less time than it would take to say that they are under way."""
        slices = _AT_ONCE_US // self.app.slice_us
        while slices and self.work():
            slices -= 1
        return slices > 0

    def key(self, key: "Key") -> None:
        if key.code == "BREAK":
            self.app.pop()

    def work(self) -> bool:
        dealt = next(self._job)
        if dealt:
            self._lobby.begin(dealt[0], dealt[1], False, self._players)
        return not dealt

    def draw(self, c: "Canvas") -> None:
        rect = (0, 0, c.width, c.height)
        if c.area(rect, None):
            c.write(self.say("dealing"), rect, WHITE, c.heading)
