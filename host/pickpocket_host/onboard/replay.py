"""`pickpocket replay`, on either interpreter."""

from pickpocket.lexicon.reader import Lexicon
from pickpocket.snaffle.record import RecordError, replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def outcome(text: str, image: str) -> "dict[str, Any]":
    lexicon = Lexicon(image, bytearray(1 << 20))
    try:
        game = replay(text.split("\n"), lexicon)
    except RecordError as error:
        return {"error": str(error)}
    finally:
        lexicon.close()
    return {
        "pool": game.pool,
        "left": game.left(),
        "players": [(player.initials, player.score(), player.words) for player in game.players],
        "winners": [player.initials for player in game.winners()],
    }
