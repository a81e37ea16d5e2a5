"""The words that full corners have put away."""

from pickpocket.ui.colours import SEATS
from pickpocket.ui.pager import Pager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pickpocket.app import App
    from pickpocket.snaffle.rules import Game
    from pickpocket.snaffle.screens.layout import Layout


class Stored(Pager):
    hints = ("PICK claim", "LEFTRIGHT page", "BREAK back")

    def __init__(self, app: "App", game: "Game", layout: "Layout") -> None:
        self._game = game
        self._layout = layout
        super().__init__(app)

    def title(self, section: int) -> str:
        return self.say("stored_words")

    def paragraphs(self, section: int) -> "Iterator[tuple[str, int]]":
        for seat, player in enumerate(self._game.players):
            words = "  ".join(player.words[: self._layout.corners[seat].stored])
            yield player.initials + ":  " + (words or self.say("none_stored")), SEATS[seat]
