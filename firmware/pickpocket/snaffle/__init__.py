"""Snaffle: race to claim words from a pool of letters, and to steal each other's."""

from pickpocket.snaffle.rules import MOST_LOGGED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon

_RECORD = MOST_LOGGED + 800  # with the file's header, the record's opening and one more claim
# Each save's name, with {} for a dictionary's; the most bytes in it; and how many there may be.
SAVES = (
    ("snaffle-settings", 240, 1),
    ("snaffle-game-{}", _RECORD, 1),
    ("snaffle-latest-{}", 360, 1),
    ("snaffle-words-{}", 3072, 1),
    ("snaffle-last", _RECORD, 1),
    ("snaffle-standings", 3072, 1),
)


def start(app: "App", lexicon: "Lexicon", link: str) -> None:
    from pickpocket.snaffle.screens.lobby import Lobby

    app.screens.soon(Lobby(app, lexicon).open)
