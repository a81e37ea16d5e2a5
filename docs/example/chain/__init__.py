"""Chain: each word starts with the last letter of the one before."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App
    from pickpocket.lexicon.reader import Lexicon

# Each save's name, with {} for a dictionary's; the most bytes in it; and how many there may be.
SAVES = (("chain-best-{}", 40, 1),)


def start(app: "App", lexicon: "Lexicon", link: str) -> None:
    from pickpocket.chain.screens.play import Play

    app.screens.push(Play(app, lexicon))
