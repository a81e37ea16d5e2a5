"""How well a computer plays: the words that it knows, and how soon it sees them."""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.snaffle.rules import Game

# The levels as records number them, from the weakest. Easy, Fair and Hard are 1, 2 and 3.
LADDER = (4, 1, 5, 6, 7, 2, 8, 9, 3)
ADAPTIVE = 10

_RUNG = 10  # of strength, from one level to the next
# For strengths 0, 10... 100: the longest word known, in hundredths of a letter; the percentages
# known of everyday words and of others; and the least time to react.
_LONGEST = (350, 418, 500, 540, 580, 630, 700, 800, 930, 6400, 6400)
_EVERYDAY = (20, 32, 35, 45, 50, 60, 70, 82, 91, 100, 100)
_OTHERS = (0, 0, 0, 0, 0, 0, 0, 15, 35, 60, 100)
_REACTION_MS = (14000, 9500, 8000, 6500, 5500, 4900, 4500, 3200, 2520, 2200, 1000)
_PULL = 2  # the strength that a computer that adapts gains for each point that it is behind
_MOST_PULL = 30
_MOST_LEARNT = 15  # from one game


def _at(table: "tuple[int, ...]", strength: int) -> int:
    rung = min(strength // _RUNG, len(table) - 2)
    return table[rung] + (table[rung + 1] - table[rung]) * (strength - rung * _RUNG) // _RUNG


class Skill:
    """For a strength from 0 to 100. Each reaction takes `reaction_ms` and part of `spread_ms`."""

    def __init__(self, strength: int) -> None:
        self.strength = strength
        self.longest, self._longer = divmod(_at(_LONGEST, strength), 100)
        self.most = self.longest + bool(self._longer)  # it knows a few that are a letter longer
        self.everyday = _at(_EVERYDAY, strength)
        self.others = _at(_OTHERS, strength - strength % _RUNG)  # none until Fair is well passed
        self.reaction_ms = self.spread_ms = _at(_REACTION_MS, strength)

    def knows(self, word: str, familiar: bool) -> bool:
        share = self.everyday if familiar else self.others
        if len(word) > self.longest:
            share = share * self._longer // 100 if len(word) == self.most else 0
        return crc32(word.encode()) % 100 < share


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def strength_of(game: "Game", seat: int) -> int:
    """One that adapts tries harder while the best of the people leads, and eases if it leads."""
    computer = game.players[seat]
    if computer.level != ADAPTIVE:
        return _RUNG * (LADDER.index(computer.level) + 1)
    scores = [player.score() for player in game.players if not player.level]
    behind = max(scores) - computer.score() if scores else 0
    return _within(computer.rating + _within(_PULL * behind, -_MOST_PULL, _MOST_PULL), 0, 100)


def next_rating(rating: int, margin: int) -> int:
    """Of a person who has beaten a computer that adapts by `margin`, which may be negative."""
    return _within(rating + _within(margin, -_MOST_LEARNT, _MOST_LEARNT), 0, 100)
