"""Computer against computer, with no screen, for measuring the levels."""

from pickpocket.lexicon.reader import OFFENSIVE, Lexicon
from pickpocket.snaffle.opponents import Opponents
from pickpocket.snaffle.roots import judge
from pickpocket.snaffle.rules import Claim, Game
from pickpocket.snaffle.store import shuffled_store
from pickpocket.system.chance import Random

_LAST_WAIT_MS = 20000


def _check(game: Game, claim: Claim, lexicon: Lexicon) -> None:
    """Raises unless the rules, the dictionary and the referee all allow the claim."""
    marks = lexicon.lookup(claim.word)
    fits = any(other.owner == claim.owner for other in game.claims(claim.seat, claim.written()))
    same_root = claim.is_theft() and judge(claim.old, claim.word, lexicon)[0]
    if not (fits and marks) or marks & OFFENSIVE or same_root:
        raise ValueError("illegal: " + claim.written())


def wins(image: str, level: int, seeds: "list[int]") -> int:
    """How many games `level` wins outright against the level below, in either seat."""
    lexicon = Lexicon(image, bytearray(1 << 21))
    won = 0
    for seed in seeds:
        game = Game(("A", "B"), shuffled_store(lexicon, seed))
        stronger = game.players[seed % 2]
        stronger.level, game.players[1 - seed % 2].level = level, level - 1
        opponents = Opponents(game, lexicon, Random(seed), 0, False)
        now = 0
        while not game.is_over():
            opponents.table_changed(now)
            while opponents.searching:
                opponents.search(1 << 28)
            end = now + _LAST_WAIT_MS
            while now < end and not (opponents.presses(now) or opponents.draws(now)):
                now += 100
            presses = opponents.presses(now)
            if presses:
                claim = opponents.scout.best[presses[0][0]]
                _check(game, claim, lexicon)
                game.settle(claim, True)
                now += 5000
            elif game.left():
                game.draw()
            else:
                game.end()
        won += game.winners() == [stronger]
    return won
