"""A party's lists, with the words that several players found struck out."""

from pickpocket.ui.colours import MIST, SEATS
from pickpocket.ui.pager import Pager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pickpocket.lattice.screens.result import Result


class PartyLists(Pager):
    def __init__(self, result: "Result") -> None:
        self._result = result
        self._game = result.game
        self.sections = len(result.game.lists)
        super().__init__(result.app)

    def work(self) -> bool:
        return self._result.work()

    def title(self, section: int) -> str:
        return self._result.lobby.player_name(self._game, section)

    def _words(self, player: int, shared: bool) -> "Iterator[str]":
        for word, marks, share in self._game.lists[player].compared():
            if bool(share) == shared:
                yield self._game.shown(word, marks)

    def _struck(self, player: int) -> "Iterator[str]":
        before = self.say("struck") + " ✗"
        for word in self._words(player, True):
            yield before + word
            before = "✗"

    def paragraphs(self, section: int) -> "Iterator[tuple[str, int]]":
        """A line at a time, since a list may be longer than any piece of a Pico's heap."""
        line, colour = "", SEATS[self._game.colours[section]]
        if self._game.bonus[section]:
            yield self.say("child", self._game.bonus[section]), MIST
        for line in self.face.flow(self._words(section, False), self.line_width):
            yield line, colour
        if not line:
            yield self.say("no_own_words"), colour
        for line in self.face.flow(self._struck(section), self.line_width):
            yield line, MIST
