"""`pickpocket replay`, on either interpreter."""

from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import OFFENSIVE, Lexicon
from pickpocket.snaffle.history import History
from pickpocket.snaffle.missed import Missed
from pickpocket.snaffle.play_picker import batches
from pickpocket.snaffle.record import RecordError, replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def outcome(
    text: str, image: str, with_plays: bool = False, with_missed: bool = False
) -> "dict[str, Any]":
    lexicon = Lexicon(image, bytearray(1 << 20))
    plays = []
    try:
        game = replay(text.split("\n"), lexicon)
        finder = Finder()
        for ways in batches(game, lexicon.longest) if with_plays else ():
            found: list[tuple[str, int, str]] = []
            finder.start(lexicon, game.pool, list(ways), lambda *play: found.append(play))  # noqa: B023
            while finder.step(1_000_000):
                pass
            for word, marks, letters in found:
                if letters in ways and len(word) >= game.rules.shortest and not marks & OFFENSIVE:
                    olds = [old for _, old in ways[letters][0]]
                    if not any(lexicon.lookup(old) & OFFENSIVE for old in olds):
                        plays.append((word, "+".join(olds)))
        missed = Missed(History(game), lexicon, finder)
        while with_missed and missed.search(1_000_000):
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
        "missed": [(claim.word, claim.written(), step) for _, step, claim in missed.plays],
    }
