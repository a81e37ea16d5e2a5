"""Snaffle with no screen, between computers and simulated people, for measuring the levels."""

from binascii import crc32

from pickpocket.lexicon.reader import OFFENSIVE, Lexicon
from pickpocket.snaffle.opponents import Opponents
from pickpocket.snaffle.roots import judge
from pickpocket.snaffle.rules import Claim, Game
from pickpocket.snaffle.skill import ADAPTIVE, Skill, next_rating
from pickpocket.snaffle.store import shuffled_store
from pickpocket.system.chance import Random
from pickpocket.system.roster import FIRST_RATING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LAST_WAIT_MS = 20000
_SLICE_US = 20000
_LOOK_MS = 2500  # that a person leaves before drawing


class Person(Skill):
    """Sees another share of the words in each game, since people are not as steady as computers."""

    def __init__(self, longest: int, everyday: int, others: int, quickest_ms: int, slowest_ms: int):
        self.longest, self.everyday, self.others = longest, everyday, others
        self.reaction_ms, self.spread_ms = quickest_ms, slowest_ms - quickest_ms
        self.most = longest
        self.day = 0

    def knows(self, word: str, familiar: bool) -> bool:
        share = self.everyday if familiar else self.others
        return len(word) <= self.longest and crc32(word.encode(), self.day) % 97 < share


PEOPLE = {
    "weak": Person(4, 35, 0, 6000, 16000),
    "casual": Person(6, 45, 0, 3000, 8000),
    "strong": Person(9, 85, 25, 1500, 5000),
}


class _Table(Opponents):
    """The `people`, by their seats, race as the computers do."""

    def __init__(self, game: Game, lexicon: Lexicon, seed: int, people: "dict[int, Person]"):
        super().__init__(game, lexicon, Random(seed))
        self.people = people
        self.computers = list(range(len(game.players)))

    def skill_of(self, seat: int) -> Skill:
        return self.people.get(seat) or super().skill_of(seat)


def _check(game: Game, claim: Claim, lexicon: Lexicon) -> None:
    """Raises unless the rules, the dictionary and the referee all allow the claim."""
    marks = lexicon.lookup(claim.word)
    readings = game.claims(claim.seat, claim.written())
    fits = any(sorted(other.taken) == sorted(claim.taken) for other in readings)
    same_root = any(judge(old, claim.word, lexicon)[0] for _, old in claim.stolen())
    if not (fits and marks) or marks & OFFENSIVE or same_root:
        raise ValueError("illegal: " + claim.written())


def play_out(
    game: Game,
    lexicon: Lexicon,
    seed: int,
    people: "dict[int, Person]",
    after_move: "Callable[[], object] | None" = None,
) -> None:
    table = _Table(game, lexicon, seed, people)
    now = 0
    while not game.is_over():
        table.table_changed(now)
        while table.searching:
            table.search(_SLICE_US)
        end = now + (_LOOK_MS if game.left() else _LAST_WAIT_MS)
        while now < end and not table.presses(now):
            now += 100
        presses = table.presses(now)
        if presses:
            claim = table.picker.best[presses[0][0]]
            _check(game, claim, lexicon)
            game.settle(claim, True)
            now += 5000
        elif game.left():
            game.draw()
        else:
            game.end()
        if after_move:
            after_move()


def wins(image: str, level: int, rival: "int | str", seeds: "list[int]", join: bool = False) -> int:
    """How many games `level` wins outright, in either seat, against a level or one of PEOPLE.

    One that adapts meets the person as a stranger, and remembers them from game to game.
    """
    lexicon = Lexicon(image, bytearray(1 << 21))
    won, rating = 0, FIRST_RATING
    for seed in seeds:
        game = Game(("A", "B"), shuffled_store(lexicon, seed))
        game.rules.join = join
        ours, theirs = game.players[seed % 2], game.players[1 - seed % 2]
        ours.level, ours.rating = level, rating
        people = {}
        if isinstance(rival, str):
            people[1 - seed % 2] = PEOPLE[rival]
            PEOPLE[rival].day = seed
        else:
            theirs.level = rival
        play_out(game, lexicon, seed, people)
        won += game.winners() == [ours]
        if level == ADAPTIVE:
            rating = next_rating(rating, theirs.score() - ours.score())
    return won
