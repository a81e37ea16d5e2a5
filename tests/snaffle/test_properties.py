"""Whatever is claimed, no letter appears or vanishes and the scores add up."""

import random
import re
from collections import Counter

import pytest

from harness import lexicon
from pickpocket.snaffle.record import replay
from pickpocket.snaffle.rules import Game, Misfit
from pickpocket.snaffle.screens.corner import Corner
from pickpocket.snaffle.store import shuffled_store
from pickpocket.ui.canvas import Canvas

CANVAS = Canvas(240, 135)


def random_text(chance, game):
    olds = [word for player in game.players for word in player.words]
    old = chance.choice(olds) if olds and chance.random() < 0.5 else ""
    added = "".join(chance.sample(game.pool, chance.randint(0, min(5, len(game.pool)))))
    word = "".join(chance.sample(old + added, len(old + added)))
    text = f"{old}+{added}={word}" if old and chance.random() < 0.5 else word
    if chance.random() < 0.2:
        place = chance.randint(0, len(text))
        text = text[:place] + chance.choice("AEQ+= ") + text[place + chance.randint(0, 1) :]
    return text


def position(game):
    seats = [(player.words, player.score()) for player in game.players]
    return game.pool, game.drawn, seats


def small_corner():
    return Corner(CANVAS, (0, 0, 66, 35), 1, "")


def check_corner(corner, player):
    """It shows every word that it has not stored, as it would after a restart."""
    afresh = small_corner()
    for each in (corner, afresh):
        each.lay_out(player)
    assert 0 <= corner.stored == afresh.stored <= len(player.words)
    assert re.sub("[ -]", "", "".join(corner._lines)) == "".join(player.words[corner.stored :])
    assert len(corner._lines) <= 2


@pytest.mark.parametrize("seed", range(30))
def test_random_games(seed):
    chance = random.Random(seed)
    game = Game(["A", "B", "C", "D"][: 2 + seed % 3], shuffled_store(lexicon(), seed))
    corners = [small_corner() for _ in game.players]
    penalties = Counter()
    while game.left():
        game.draw()
        seat, text = chance.randrange(len(game.players)), random_text(chance, game)
        try:
            claim = chance.choice(game.claims(seat, text, quick=True))
        except Misfit:
            game.forfeit(seat, text.replace(" ", ""))
            penalties[seat] += 1
        else:
            valid = chance.random() < 0.7
            game.settle(claim, valid)
            penalties[seat] += not valid
        held = "".join(word for player in game.players for word in player.words)
        assert Counter(held + game.pool) == Counter(game.letters[: game.drawn])
        for number, player in enumerate(game.players):
            assert player.score() == sum(len(w) - 2 for w in player.words) - penalties[number]
            check_corner(corners[number], player)
    assert held and any(corner.stored for corner in corners)
    assert position(replay(game.lines(), lexicon())) == position(game)
