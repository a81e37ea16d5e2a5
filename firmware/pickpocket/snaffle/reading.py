"""From the text of a claim to the plays that it may stand for."""

from pickpocket.lexicon.alphabet import is_letters
from pickpocket.snaffle.rules import Claim, Misfit, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pickpocket.snaffle.rules import Game, Held


def readings(game: "Game", seat: int, text: str, quick: bool = False) -> "list[Claim]":
    """Every reading of what `seat` typed, the default first. Raises Misfit if there is none.

    With `quick`, a bare word that the pool cannot make may be a steal.
    """
    left, equals, word = text.replace(" ", "").partition("=")
    olds = left.split("+")
    added = olds.pop()
    word = word if equals else left
    if not left + equals:
        raise Misfit("no_word")
    letters = left.replace("+", "") + word
    if bool(olds) != bool(equals) or "" in olds or not (letters and is_letters(letters)):
        raise Misfit("bad_form")
    most = 2 if game.rules.join else 1
    if len(olds) > most:
        raise Misfit("too_many", str(most))
    if len(word) < game.rules.shortest:
        raise Misfit("too_short", str(game.rules.shortest))
    if olds:
        steals = _spelled_out(game, seat, olds, added, word)
    elif not without(word, game.pool):
        return [Claim(seat, word, word)]
    else:
        steals = _steals(game, seat, word) if quick else []
        if not steals:
            lacking = _nearest(game, word) if quick else without(word, game.pool)
            raise Misfit("missing", " ".join(lacking))
    allowed = [claim for claim in steals if not game.objection(claim)]
    if not allowed:
        raise Misfit(game.objection(steals[0]))
    return allowed


def _spelled_out(
    game: "Game", seat: int, olds: "list[str]", added: str, word: str
) -> "list[Claim]":
    held = [each for each in game.corner_words(seat) if each[1] in olds]
    ways = list(game.pairs(held)) if len(olds) > 1 else [(each,) for each in held]
    ways = [way if way[0][1] == olds[0] else (way[1], way[0]) for way in ways]
    ways = [way for way in ways if [old for _, old in way] == olds]
    if not ways:
        absent = [old for old in olds if old not in [each[1] for each in held]]
        raise Misfit("no_such_word", (absent or olds)[0])
    if not added:
        raise Misfit("nothing_added")
    if without(added, game.pool):
        raise Misfit("missing", " ".join(without(added, game.pool)))
    if sorted("".join(olds) + added) != sorted(word):
        raise Misfit("other_letters", word)
    return [Claim(seat, word, added, way) for way in ways]


def _steals(game: "Game", seat: int, word: str) -> "list[Claim]":
    """Joins are tried only if no one word will do."""
    held = [each for each in game.corner_words(seat) if not without(each[1], word)]
    claims = _fitting(game, seat, word, ((each,) for each in held))
    return claims or _fitting(game, seat, word, game.pairs(held if game.rules.join else []))


def _fitting(
    game: "Game", seat: int, word: str, ways: "Iterator[tuple[Held, ...]]"
) -> "list[Claim]":
    claims = []
    for way in ways:
        olds = "".join(old for _, old in way)
        added = without(word, olds)
        if 0 < len(added) == len(word) - len(olds) and not without(added, game.pool):
            claims.append(Claim(seat, word, added, way))
    return claims


def _nearest(game: "Game", word: str) -> str:
    """The fewest letters that `word` lacks, from the pool alone or with one corner word."""
    olds = [old for _, old in game.corner_words(0) if not without(old, word)]
    lacks = [without(word, old + game.pool) for old in [""] + olds if len(old) < len(word)]
    return min(lacks, key=len)
