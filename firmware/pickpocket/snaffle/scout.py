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
_UNMARKED_AFTER = 150  # so many plays with no everyday word mean that the dictionary marks none
_FAMILIAR_WORTH = 400  # what an adviser adds to a play's points for an everyday word
_FOR_ANYONE_WORTH = 200  # and for one that is not just its owner's to make


class _Vocabulary:
    """The longest word known, and the percentages known of everyday words and of others."""

    def __init__(self, longest: int, everyday: int, others: int) -> None:
        self.longest = longest
        self.everyday = everyday
        self.others = others


# The adviser's, and then by level.
_VOCABULARIES = (
    _Vocabulary(64, 100, 100),
    _Vocabulary(5, 35, 0),
    _Vocabulary(7, 70, 0),
    _Vocabulary(64, 100, 60),
)


class Scout:
    """`best` maps each seat that was asked about to its choice so far. None is ever offensive."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon = lexicon
        self._finder = Finder()
        self._marks_everyday = False  # whether the dictionary has been seen to
        self._plays_seen = 0
        self.best: dict[int, Claim] = {}

    def start(
        self, game: "Game", seats: "list[int]", avoid: "Container[str]", first: int, most: int
    ) -> None:
        """Look at up to `most` plays, from the letter `first` on, passing over words in `avoid`."""
        self._game, self._seats, self._avoid = game, seats, avoid
        self._first: int | None = first  # until the first step, which is after the move is shown
        self._left = most
        self._worth = {seat: 0 for seat in seats}  # noqa: C420
        self.best = {}
        self.found = False  # whether there is any play at all

    def step(self, budget: int) -> bool:
        if self._left > 0 and self._first is not None:
            olds = [word for player in self._game.players for word in player.words]
            pool = self._game.pool
            self._finder.start(self._lexicon, pool, olds, self._consider, first=self._first)
            self._first = None
        return self._left > 0 and self._finder.step(budget)

    def _consider(self, word: str, marks: int, old: str) -> None:
        self.found = True
        self._left -= 1
        if marks & EVERYDAY:
            self._marks_everyday = True
        elif not self._marks_everyday:
            self._plays_seen += 1
        if marks & OFFENSIVE:
            return
        unmarked = not self._marks_everyday and self._plays_seen > _UNMARKED_AFTER
        familiar = bool(marks & EVERYDAY) or unmarked
        most = points(word) + (points(old) if old else 0)
        for seat in self._seats:
            extra = _FAMILIAR_WORTH * familiar + _FOR_ANYONE_WORTH if seat == ADVISER else 0
            if most + extra > self._worth[seat] and self._knows(seat, word, familiar):
                self._weigh(seat, word, old, extra)

    def _knows(self, seat: int, word: str, familiar: bool) -> bool:
        known = _VOCABULARIES[0 if seat == ADVISER else self._game.players[seat].level]
        share = known.everyday if familiar else known.others
        if len(word) > known.longest or crc32(word.encode()) % 100 >= share:
            return False
        return word not in self._avoid

    def _weigh(self, seat: int, word: str, old: str, extra: int) -> None:
        players = self._game.players
        for owner in [n for n, player in enumerate(players) if old in player.words] or [-1]:
            worth = (
                extra + points(word) + (points(old) * (-1 if owner == seat else 1) if old else 0)
            )
            if worth <= self._worth[seat]:
                continue
            claim = Claim(seat, word, "".join(sorted(without(word, old))), old, owner)
            if claim.is_theft() and not self._may_steal(claim):
                # Its owner may still grow it, which is worth a word from an adviser.
                claim.seat, worth = owner, worth - _FOR_ANYONE_WORTH if seat == ADVISER else 0
            if worth > self._worth[seat]:
                self._worth[seat], self.best[seat] = worth, claim

    def _may_steal(self, claim: Claim) -> bool:
        return self._game.allows(claim) and not judge(claim.old, claim.word, self._lexicon)[0]
