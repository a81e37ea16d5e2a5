"""A party: this device is the table, and every phone is a seat. docs/party.md has the design."""

from pickpocket.snaffle.rules import MOST_LOGGED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon

SNAFFLE, LATTICE = "snaffle", "lattice"
ROUND = "party-round"  # the save of an unfinished one
GAME, LATEST = "party-game-", "party-latest-"  # Snaffle's two, before their dictionary's name
MOST_LETTERS = 2400  # in one player's words in a round of Lattice: about 340 words
RESULT_BYTES = 4000  # of earlier rounds, for each phone that the host can seat
_BOARD_PHONES = 8  # the most on a board

# Each save's name, with {} for a dictionary's; the most bytes in it; and how many there may be.
SAVES = (
    ("party", 400 + 200 * _BOARD_PHONES, 1),
    ("party-settings", 120, 1),
    (GAME + "{}", MOST_LOGGED + 800, 1),
    (LATEST + "{}", 360, 1),
    (ROUND, 500 + (MOST_LETTERS + 250) * _BOARD_PHONES, 1),
    ("party-results", RESULT_BYTES * _BOARD_PHONES, 1),
)


def start(app: "App", lexicon: "Lexicon", link: str) -> None:
    from pickpocket.party.screens.evening import Evening

    app.screens.soon(Evening(app, lexicon).open)
