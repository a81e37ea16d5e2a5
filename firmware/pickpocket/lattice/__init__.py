"""Lattice: find words in a square of letters."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon

MOST_CATEGORIES = 60  # of best scores
MOST_BEST = 8
MOST_DAYS = 5
MOST_IN_A_DAY = 30
MOST_BLOCKS = 16  # of flash, for the reports and the games in progress together
BLOCK_BYTES = 4088  # what littlefs gets into a block, on average

# Each save's name, with {} for a dictionary's; the most bytes in it; and how many there may be.
SAVES = (
    ("lattice-settings", 320, 1),
    ("lattice-seen", 530, 1),
    ("lattice-streak-{}", 310, 1),
    ("lattice-party", 510, 1),
    ("lattice-best", 24 + MOST_CATEGORIES * (37 + 36 * MOST_BEST), 1),
    ("day-", 24 + 95 * MOST_IN_A_DAY, MOST_DAYS + 1),
    ("report-", BLOCK_BYTES, MOST_BLOCKS),  # and the games in progress
)


def start(app: "App", lexicon: "Lexicon", link: str) -> None:
    from pickpocket.lattice.screens.lobby import Lobby

    link, _, words = link.partition("&words=")
    app.screens.soon(Lobby(app, lexicon, words).open, link)
