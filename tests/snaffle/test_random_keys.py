"""Seeded random keys, doubled presses and power cuts: no crash, and the save follows the table."""

import random

import pytest

from support.harness import Rig, top
from support.snaffle_play import makeable, set_up

KEYS = [
    "1",
    "0",
    "M",
    "Z",
    "SPACE",
    "SPACE",
    "A",
    "Y",
    "Y",
    "N",
    "R",
    "ENTER",
    "ENTER",
    "DOWN",
    "LEFT",
    "BREAK",
    "STORED",
    "HINT",
    "UNDO",
    "DELETE",
]


def table(rig):
    game = getattr(rig.app.screens.open[0], "view", None) and rig.app.screens.open[0].game
    return game and ("".join(game.record()), [player.score() for player in game.players])


@pytest.mark.parametrize("seed", range(2))
def test_random_keys(tmp_path, seed):
    chance = random.Random(seed)
    rig = Rig(tmp_path, "240x135", seed)
    set_up(rig, 4)
    cuts = 0
    for _ in range(250):
        if rig.view().screen == "Paused":
            rig.press("ENTER")
        key, roll = chance.choice(KEYS), chance.random()
        if roll < 0.04:
            before, cuts = table(rig), cuts + 1
            rig = Rig(tmp_path, "240x135", seed)
            rig.press("ENTER", "ENTER")
            assert table(rig) == before
        elif roll < 0.15 and rig.view().screen == "Table":
            words = makeable(top(rig).game.pool) or ["MIND"]
            rig.press(*chance.choice(["", "1", "M"]), *chance.choice(words), "ENTER")
        else:
            rig.press(*[key] * (2 if roll > 0.8 and key != "BREAK" else 1))
        rig.run(chance.choice([0, 0, 500, 2100]))
    assert cuts and table(rig)[0].count("\n") > 10
