"""Picks the play that each of several tastes would make, out of all that the finder reports."""

from binascii import crc32

from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket.snaffle.roots import judge
from pickpocket.snaffle.rules import Claim, points, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Game

ADVISER = -1  # in place of a seat: the play to tell the whole table of
# By level: the longest word known, and the percentages known of everyday words and of others.
_VOCABULARY = ((64, 100, 100), (5, 35, 0), (7, 70, 0), (64, 100, 60))
_UNMARKED_AFTER = 150  # so many plays with no everyday word mean that the dictionary marks none


class Scout:
    """`best` maps each seat that was asked about to its choice so far. None is ever offensive."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon = lexicon
        self._finder = Finder()
        self._unmarked = 0

    def start(
        self, game: "Game", seats: "list[int]", avoid: "Container[str]", first: int, most: int
    ) -> None:
        """Look at up to `most` plays, from the letter `first` on, passing over words in `avoid`."""
        self._game, self._seats, self._avoid = game, seats, avoid
        self._left = most
        self._worth = [0] * len(seats)
        self.best: dict[int, Claim] = {}
        self.found = False  # whether there is any play at all
        olds = [word for player in game.players for word in player.words]
        self._finder.start(self._lexicon, game.pool, olds, self._consider, first=first)

    def step(self, budget: int) -> bool:
        return self._left > 0 and self._finder.step(budget)

    def _consider(self, word: str, marks: int, old: str) -> None:
        self.found = True
        self._left -= 1
        self._unmarked = -(1 << 29) if marks & EVERYDAY else self._unmarked + 1
        if marks & OFFENSIVE or word in self._avoid:
            return
        familiar = bool(marks & EVERYDAY) or self._unmarked > _UNMARKED_AFTER
        players = self._game.players
        for index, seat in enumerate(self._seats):
            longest, common, rare = _VOCABULARY[seat != ADVISER and players[seat].level]
            known = crc32(word.encode()) % 100 < (common if familiar else rare)
            if len(word) > longest or not known:
                continue
            owners = [n for n, player in enumerate(players) if old in player.words] or [-1]
            for owner in owners:
                claim = Claim(seat, word, "".join(sorted(without(word, old))), old, owner)
                worth = points(word) + (points(old) * (1 if owner != seat else -1) if old else 0)
                if seat == ADVISER:
                    worth += 400 * familiar + 200
                if worth > self._worth[index] and claim.is_theft() and not self._may_steal(claim):
                    # Its owner may still grow it, which is worth a word from an adviser.
                    claim.seat, worth = owner, worth - 200 if seat == ADVISER else 0
                if worth > self._worth[index]:
                    self._worth[index], self.best[seat] = worth, claim

    def _may_steal(self, claim: Claim) -> bool:
        return self._game.allows(claim) and not judge(claim.old, claim.word, self._lexicon)[0]
