"""The best plays that were missed, against a plain search; and the way to each."""

import json
import random
from collections import Counter
from functools import cache

import pytest

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.snaffle.history import History
from pickpocket.snaffle.missed import Missed
from pickpocket.snaffle.record import replay
from pickpocket.snaffle.roots import judge
from pickpocket.snaffle.rules import Game
from pickpocket.snaffle.store import shuffled_store
from pickpocket_dict.image import entries
from support.harness import Rig, lexicon, top
from support.snaffle_play import claim, draw, makeable, set_up

RECORD = "players AB CD\nletters MAPLEEXS\ndraw 5\nAB MAPLE Y\ndraw 2\nCD -\nend\n"


def careless_game(seed):
    chance, game = random.Random(seed), Game("ABC", shuffled_store(lexicon(), seed)[:26])
    while game.left():
        game.draw()
        old = chance.choice(["", *(word for _, word in game.corner_words(0))])
        words = makeable(game.pool, old) if len(game.pool) > 5 else []
        if words:
            play = game.claims(chance.randrange(3), chance.choice(words), quick=True)[0]
            game.settle(play, chance.random() < 0.8)
    return game


@cache
def everyday():
    return [word for word, marks in entries(lexicon()) if marks & EVERYDAY]


def positions(game):
    lines = list(game.lines())
    return [replay(lines[:end], None) for end in range(3, len(lines) + 1)]


def state(game):
    return game.drawn, sorted(game.pool), [(sorted(p.words), p.score()) for p in game.players]


@pytest.mark.parametrize("seed", range(3))
def test_every_position_is_reached_from_either_side(seed):
    game = careless_game(seed)
    history, real = History(game), positions(game)
    assert history.steps == len(real) - 1
    for step in random.Random(seed).choices(range(len(real)), k=40):
        history.go(step)
        assert state(history.game) == state(real[step])
    assert state(game) == state(real[-1])


@pytest.mark.parametrize("seed", range(3))
def test_the_five_best_are_those_of_a_plain_search(seed):
    game = careless_game(seed)
    tried = {line.split()[1].rpartition("=")[2] for line in list(game.lines())[3:]}
    words = [word for word in everyday() if word not in tried and not word.strip(game.letters)]
    swings = Counter()
    for table in positions(game):
        for old in {"", *(word for _, word in table.corner_words(0))}:
            most, least = Counter(table.pool + old), Counter(old)
            for word in [word for word in words if not word.strip(table.pool + old)]:
                fits = least < Counter(word) <= most and len(word) > 2
                if fits and not (old and judge(old, word, lexicon())[0]):
                    swings[word] = max(swings[word], len(word) - 2 + max(0, len(old) - 2))
    missed = Missed(History(game), lexicon(), None)
    while missed.search(3000):
        pass
    words = [play.word for _, _, play in missed.plays]
    assert len(set(words)) == 5 and all(lexicon().lookup(word) & EVERYDAY for word in words)
    assert [swings[word] for word in words] == [swing for _, swing in swings.most_common(5)]
    for _, step, play in missed.plays:
        assert positions(game)[step].claims(0, play.written())


def test_a_large_pool_s_rare_words_are_soon_passed_over():
    game = replay(["players A B", "letters AEIORSTLNDCG", "draw 12"], None)
    missed, rare = Missed(History(game), lexicon(), None), []
    consider = missed._consider
    missed._consider = lambda *play: (rare.append(not play[1] & EVERYDAY), consider(*play))
    while missed.search(3000):
        pass
    fitting = [word for word in everyday() if Counter(word) <= Counter(game.pool)]
    assert [len(play.word) for *_, play in missed.plays] == sorted(map(len, fitting))[:-6:-1]
    assert len(rare) > 500 and sum(rare) < 100


@pytest.mark.parametrize("size", ["320x240", "240x135"])
def test_the_review_opens_with_them_and_jumps_to_each(tmp_path, size):
    rig = Rig(tmp_path, size)
    set_up(rig, 2, "MAPLEEXS")
    draw(rig, 5)
    claim(rig, 0, "MAPLE", "Y")
    draw(rig, 2)
    rig.press("END", "Y")
    rig.press("R", work=False)
    assert "Looking" in rig.view()
    rig.press("LEFT", "BREAK", "R", work=False)
    rig.run(0)
    assert "MAPLE+EX=EXAMPLE +5 AMPLE +3" in rig.view() and top(rig).count() == 5
    rig.press("ENTER")
    assert "The steal you all missed: MAPLE+EX=EXAMPLE" in rig.view()
    rig.press("BREAK", "DOWN", "DOWN", "ENTER")
    assert sorted(top(rig).game.pool) == sorted("MAPLE") and "You all missed LAME" in rig.view()
    rig.press("BREAK", "BREAK")
    assert rig.view().screen == "Winner"


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_replay_prints_the_same(pickpocket, runtime):
    result = pickpocket("replay", "-", "--missed", "--json", "--runtime", runtime, stdin=RECORD)
    missed = json.loads(result.out)["missed"]
    assert missed[0] == {"word": "EXAMPLE", "play": "MAPLE+EX=EXAMPLE", "points": 5, "step": 4}
    assert [each["word"] for each in missed] == ["EXAMPLE", "AMPLE", "LAME", "LAMP", "LEAP"]


def test_and_readably(pickpocket):
    out = pickpocket("replay", "-", "--missed", stdin=RECORD).out
    assert "Best plays missed:\n  MAPLE+EX=EXAMPLE (+5), after move 4\n  AMPLE (+3)" in out
    out = pickpocket("replay", "-", "--missed", stdin="players A B\nletters CAT\n").out
    assert out.endswith("Nothing was missed.\n")
