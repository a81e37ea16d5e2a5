"""Picks the play that each of several tastes would make, out of all that the finder reports."""

from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import EVERYDAY, MAX_LETTERS, OFFENSIVE
from pickpocket.snaffle.roots import judge
from pickpocket.snaffle.rules import Claim, points, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from pickpocket.lexicon.reader import Lexicon
    from pickpocket.snaffle.rules import Game, Held
    from pickpocket.snaffle.skill import Skill

    Ways = dict[str, tuple[tuple[Held, ...], ...]]  # by their letters: the words a play could take

# In place of a seat: the best play to tell the whole table of, and the easiest.
ADVISER = -1
HINTER = -2
_UNMARKED_AFTER = 150  # so many plays with no everyday word mean that the dictionary marks none
FAMILIAR_WORTH = 400  # what an adviser adds to a play's points for an everyday word
_FOR_ANYONE_WORTH = 200  # and for one that is not just its owner's to make
_EASE = 100  # to a hinter a word is worth this, less its length
_PAIRS_A_WALK = 30


def batches(game: "Game", longest: int) -> "Iterator[Ways]":
    """What to search with, a walk of the dictionary at a time: single words, and then pairs."""
    held = game.corner_words(0)
    ways: Ways = {"": ((),)}
    for each in held:
        ways[each[1]] = ways.get(each[1], ()) + ((each,),)
    yield ways
    ways = {}
    for pair in game.pairs(held) if game.rules.join else ():
        letters = pair[0][1] + pair[1][1]
        if len(letters) < longest:
            ways[letters] = ways.get(letters, ()) + (pair,)
        if len(ways) == _PAIRS_A_WALK:
            yield ways
            ways = {}
    if ways:
        yield ways


class PlayPicker:
    """`best` maps each seat that was asked about to its choice so far.

    None makes or takes an offensive word.
    """

    def __init__(self, lexicon: "Lexicon", finder: "Finder | None" = None) -> None:
        self._lexicon = lexicon
        self._finder = finder or Finder()
        self._marks_everyday = False  # whether the dictionary has been seen to
        self._plays_seen = 0
        self.best: dict[int, Claim] = {}

    def start(
        self, game: "Game", skills: "dict[int, Skill | None]", avoid: "Container[str]", first: int,
        most: int,
    ) -> None:  # fmt: skip
        """Look at up to `most` plays, from the letter `first` on, passing over words in `avoid`.

        A seat with no skill knows every word. Nothing is done until the first step.
        """
        self._game, self._skills, self._avoid, self._first = game, skills, avoid, first
        self._batches = batches(game, self._lexicon.longest)
        self._walking = False
        self._shortlist: list[tuple[int, str, str, int]] = []
        self._left = most
        self._worth = {seat: 0 for seat in skills}  # noqa: C420
        self.best = {}
        self.found = False  # whether there is any play at all

    def stop(self) -> None:
        """`best` stays, and the room that the search took is given back."""
        self._left, self._batches = 0, iter(())
        self._ways: Ways = {}

    def step(self, budget: int) -> bool:
        if self._left <= 0:
            self.stop()
        elif self._walking:
            self._walking = self._finder.step(budget)
            # Not from the finder's own call, since the referee would be deep in a small stack.
            for seat, word, old, extra in self._shortlist:
                self._weigh(seat, word, old, extra)
            self._shortlist.clear()
            return True
        for ways in self._batches:
            self._ways, olds = ways, sorted(ways)
            self._begin_walk(olds)
            self._walking = True
            return True
        self.stop()
        return False

    def _begin_walk(self, olds: "list[str]") -> None:
        """While there are letters to come, words that none of the players knows are left out.

        So are those that could not beat what an adviser has.
        """
        longest, everyday = 0, self._marks_everyday
        for seat, skill in self._skills.items():
            longest = max(longest, skill.most if skill else MAX_LETTERS)
            if skill:
                everyday = everyday and not skill.others and self._game.left() > 0
            elif self._worth[seat] < FAMILIAR_WORTH:
                everyday = False
        self._finder.start(
            self._lexicon, self._game.pool, olds, self._consider, first=self._first,
            longest=longest if self._game.left() else MAX_LETTERS, everyday_only=everyday,
        )  # fmt: skip

    def _consider(self, word: str, marks: int, old: str) -> None:
        if old not in self._ways or len(word) < self._game.rules.shortest:
            return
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
        for seat in self._skills:
            skill = self._skills[seat]
            extra = 0 if skill else FAMILIAR_WORTH * bool(marks & EVERYDAY) + _FOR_ANYONE_WORTH
            most = _EASE - len(word) if seat == HINTER else points(word) + max(0, points(old))
            if most + extra <= self._worth[seat] or (skill and not skill.knows(word, familiar)):
                continue
            if word not in self._avoid:
                self._shortlist.append((seat, word, old, extra))

    def _weigh(self, seat: int, word: str, old: str, extra: int) -> None:
        for taken in self._ways[old]:
            worth = extra + (_EASE - len(word) if seat == HINTER else points(word))
            for owner, each in taken if seat != HINTER else ():
                worth += -points(each) if owner == seat else points(each)
            if worth <= self._worth[seat]:
                continue
            claim = Claim(seat, word, "".join(sorted(without(word, old))), taken)
            if not self._is_allowed(claim):
                # Its owner may still grow it, which is worth a word from an adviser.
                claim.seat, worth = taken[0][0], worth - _FOR_ANYONE_WORTH
                if seat >= 0 or not self._is_allowed(claim):
                    continue
            if worth > self._worth[seat]:
                self._keep(seat, worth, claim)

    def _keep(self, seat: int, worth: int, claim: Claim) -> None:
        self._worth[seat], self.best[seat] = worth, claim

    def _is_allowed(self, claim: Claim) -> bool:
        for _, old in claim.taken:
            if self._lexicon.lookup(old) & OFFENSIVE:
                return False
        for _, old in claim.stolen():
            if judge(old, claim.word, self._lexicon)[0]:
                return False
        return not self._game.objection(claim)
