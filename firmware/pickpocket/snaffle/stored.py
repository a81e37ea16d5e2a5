"""The words that full corners have put away."""

from pickpocket.ui.colours import SEATS
from pickpocket.ui.pager import Pager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pickpocket.app import App
    from pickpocket.snaffle.rules import Game


class Stored(Pager):
    hints = ("PICK claim", "LEFTRIGHT page", "BREAK back")

    def __init__(self, app: "App", game: "Game") -> None:
        self._game = game
        super().__init__(app)

    def section(self, index: int) -> "tuple[str, Sequence[tuple[str, int]]]":
        paragraphs = []
        for seat, player in enumerate(self._game.players):
            words = "  ".join(player.words[: player.stored]) or self.say("none_stored")
            paragraphs.append((player.initials + ":  " + words, SEATS[seat]))
        return self.say("stored_words"), paragraphs
