"""A party's lists, with the words that several players found struck out."""

from pickpocket.lattice.grid import points
from pickpocket.ui.colours import MIST, SEATS
from pickpocket.ui.pager import Pager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.lattice.rules import Round


def unshared_points(game: "Round") -> "list[int]":
    return [
        sum(points(len(word)) for word, _ in words.items() if game.finders(word) == 1)
        for words in game.lists
    ]


class PartyLists(Pager):
    def __init__(self, app: "App", game: "Round") -> None:
        self._game = game
        self.sections = len(game.lists)
        super().__init__(app)

    def section(self, index: int) -> "tuple[str, Sequence[tuple[str, int]]]":
        texts = ["", ""]
        for word, _ in self._game.lists[index].items():
            shared = self._game.finders(word) > 1
            texts[shared] += "✗" * shared + word + "  "
        struck = self.say("struck") + " " + texts[1] if texts[1] else ""
        own = texts[0] or self.say("no_own_words")
        return self.say("player", index + 1), ((own, SEATS[index]), (struck, MIST))
