"""`pickpocket replay`, on either interpreter."""

from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import Lexicon
from pickpocket.snaffle.record import RecordError, replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def outcome(text: str, image: str, with_plays: bool = False) -> "dict[str, Any]":
    lexicon = Lexicon(image, bytearray(1 << 20))
    plays = []
    try:
        game = replay(text.split("\n"), lexicon)
        if with_plays:
            finder = Finder()
            olds = [word for player in game.players for word in player.words]
            finder.start(lexicon, game.pool, olds, lambda *play: plays.append(play))
            while finder.step(1_000_000):
                pass
    except RecordError as error:
        return {"error": str(error)}
    finally:
        lexicon.close()
    return {
        "pool": game.pool,
        "left": game.left(),
        "players": [(player.initials, player.score(), player.words) for player in game.players],
        "winners": [player.initials for player in game.winners()],
        "plays": plays,
    }
