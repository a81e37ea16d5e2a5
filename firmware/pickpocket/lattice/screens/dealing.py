"""Dealing a lattice: mostly ahead, while the menu is read."""

from pickpocket.lattice.deal import deal
from pickpocket.lattice.rules import USUAL_SHORTEST
from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.lexicon.solver import PLAIN
from pickpocket.system.chance import Random
from pickpocket.ui.colours import WHITE
from pickpocket.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pickpocket.lattice.grid import Grid
    from pickpocket.lattice.screens.lobby import Lobby
    from pickpocket.system.keys import Key
    from pickpocket.ui.canvas import Canvas

_AT_ONCE_US = 50_000
_MOST_DEALS = 8  # with no word on them


def _copy(source: Random, target: Random) -> None:
    for name, value in source.__dict__.items():
        setattr(target, name, value)


class Dealing(Screen):
    """Lattices are tried until one is fair. It takes none of the app's chance unless it is used."""

    hints = ("BREAK back",)
    answers_late = True

    def __init__(self, lobby: "Lobby") -> None:
        super().__init__(lobby.app)
        self._lobby = lobby
        self._random = Random(0)
        _copy(self.app.random, self._random)
        self._dealt: tuple[Grid, str] | None = None
        self._job = self._deal(lobby.settings["size"], lobby.settings["shortest"])

    def _deal(self, size: int, shortest: int) -> "Iterator[bool]":
        """It leaves the solver with the lattice's words counted."""
        lobby, budget = self._lobby, self.app.slice_us
        lexicon, solver = lobby.lexicon, lobby.solver
        for _ in range(_MOST_DEALS if lexicon.longest >= shortest else 0):
            job = deal(lexicon, lobby.words, size, self._random, solver, budget)
            while not (dealt := next(job)):
                yield True
            if shortest != USUAL_SHORTEST:
                solver.start(lexicon, dealt[0], shortest)
                while solver.step(budget):
                    yield True
            if solver.count(PLAIN | EVERYDAY):
                self._dealt = dealt
                return

    def step(self) -> bool:
        """A slice. True if more is left."""
        for _ in self._job:
            return True
        return False

    def start(self, party: "dict[str, Any]") -> None:
        """Most deals are over in less time than it would take to say that they are under way."""
        self._party = party
        for _ in range(_AT_ONCE_US // self.app.slice_us):
            if not self.step():
                self._begin()
                return
        self.screens.push(self)

    def _begin(self) -> None:
        _copy(self._random, self.app.random)
        if self._dealt:
            self._lobby.begin(self._dealt[0], self._dealt[1], self._party, True)
        else:
            self._give_up()
            self.screens.soon(self.app.notify, self.say("no_words"))

    def _give_up(self) -> None:
        self.screens.replace(self._lobby.show_menu)

    def key(self, key: "Key") -> None:
        if key.code == "BREAK":
            self._give_up()

    def work(self) -> bool:
        if self.step():
            return True
        self._begin()
        return False

    def draw(self, c: "Canvas") -> None:
        rect = (0, 0, c.width, c.height)
        if c.area(rect, None):
            c.write(self.say("dealing"), rect, WHITE, c.heading)
