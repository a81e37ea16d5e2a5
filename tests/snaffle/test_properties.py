"""Whatever is claimed, no letter appears or vanishes and the scores add up."""

import random
from collections import Counter
from itertools import combinations

import pytest

from pickpocket.snaffle.record import replay
from pickpocket.snaffle.rules import Game, Misfit
from pickpocket.snaffle.screens.corner import Corner
from pickpocket.snaffle.screens.plan import Plan
from pickpocket.snaffle.store import shuffled_store
from pickpocket.ui.canvas import Canvas
from pickpocket_host.emulator.view import Rect
from support.harness import lexicon

CANVAS, HEIGHT = Canvas(240, 135), 96


def random_text(chance, game):
    olds = [word for player in game.players for word in player.words]
    old = chance.choice(olds) if olds and chance.random() < 0.5 else ""
    if old and chance.random() < 0.3:
        old += "+" + chance.choice(olds)
    added = "".join(chance.sample(game.pool, chance.randint(0, min(5, len(game.pool)))))
    letters = old.replace("+", "") + added
    word = "".join(chance.sample(letters, len(letters)))
    text = f"{old}+{added}={word}" if old and chance.random() < 0.5 else word
    if chance.random() < 0.2:
        place = chance.randint(0, len(text))
        text = text[:place] + chance.choice("AEQ+= ") + text[place + chance.randint(0, 1) :]
    return text


def position(game):
    seats = [(player.words, player.score()) for player in game.players]
    return game.pool, game.drawn, seats


def check_plan(game):
    """The corners and the pool lie apart and on the table, and no shown word leaves its corner."""
    words = [player.words for player in game.players]
    plan = Plan(CANVAS, HEIGHT, words, len(game.pool))
    rects = [Rect(*rect) for rect in (*plan.rects, plan.pool)]
    assert all(Rect(0, 0, CANVAS.width, HEIGHT).holds(rect) for rect in rects)
    assert not any(one.overlaps(other) for one, other in combinations(rects, 2))
    assert plan.most_tiles() >= len(game.pool)
    for seat, player in enumerate(game.players):
        corner = Corner(player, "")
        plan.place(corner, seat, player.words)
        places = list(corner.places())
        assert sorted([word for word, _, _ in places] + corner.stored) == sorted(player.words)
        for word, x, y in places:
            assert rects[seat].holds(Rect(x, y, plan.face.width(word), plan.face.height))


@pytest.mark.parametrize("seed", range(30))
def test_random_games(seed):
    chance = random.Random(seed)
    game = Game(["A", "B", "C", "D"][: 2 + seed % 3], shuffled_store(lexicon(), seed))
    game.rules.join = seed % 2 == 1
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
        check_plan(game)
    assert held
    assert position(replay(game.lines(), lexicon())) == position(game)
