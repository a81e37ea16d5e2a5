"""The generator and the store of letters against their plain definitions."""

import random
from collections import Counter
from itertools import accumulate
from types import SimpleNamespace

from pickpocket.lexicon.alphabet import ALPHABET
from pickpocket.snaffle.store import SHORT_SIZE, SIZE, shuffled_store

SEEDS = [0, 5, 0xFFFF, 2**31, 0xFFFFFFFA, 2**70 + 3, -1]
LIMITS = [0, 1, 2, 26, 10_000, 32_767, 32_768, 65_536, 2**30, 2**32, 2**40] * 20
WEIGHTS = [0, 700, 0, 1, 65_535, 9000, 0]

# Runs unchanged on both interpreters.
DRAW = f"""
from pickpocket.system.chance import Random
drawn = []
for seed in {SEEDS}:
    random = Random(seed)
    drawn += [random.below(limit) for limit in {LIMITS}]
    drawn += [random.weighted({WEIGHTS}) for _ in range(50)]
"""


def murmur(seed):
    state = seed % 0xFFFFFFFB
    while True:
        state = value = (state + 0x9E3779B9) % 2**32
        value = (value ^ value >> 16) * 0x85EBCA6B % 2**32
        value = (value ^ value >> 13) * 0xC2B2AE35 % 2**32
        yield value ^ value >> 16


def expected_draws():
    drawn = []
    for values in map(murmur, SEEDS):
        drawn += [next(values) * limit >> 32 for limit in LIMITS]
        for _ in range(50):
            point = next(values) * sum(WEIGHTS) >> 32
            drawn.append(sum(bound <= point for bound in accumulate(WEIGHTS)))
    return drawn


def test_draws_follow_the_definition():
    scope = {}
    exec(DRAW, scope)
    assert scope["drawn"] == expected_draws()


def test_draws_follow_it_on_micropython(any_micropython):
    assert any_micropython.run(DRAW + "print(drawn)") == f"{expected_draws()}\n"


def test_a_usual_draw_allocates_nothing(mp32):
    code = """
import micropython
from pickpocket.system.chance import Random
def draw(random, total=0):
    micropython.heap_lock()
    for limit in range(1, 32768, 7):
        total += random.below(limit) < limit
    micropython.heap_unlock()
    return total
print(draw(Random(0xFFFFFFF0)))
"""
    assert int(mp32.run(code)) == len(range(1, 32768, 7))


def test_a_store_is_shared_out_a_letter_at_a_time_by_sainte_lague():
    dice = random.Random(1)
    for _ in range(300):
        most = dice.choice([2, 5, 1500, 65_535])
        shares = [dice.choice([0, dice.randint(0, most), most]) for _ in range(25)] + [1]
        language, size = dice.choice(["en", "fr"]), dice.choice([SIZE, SHORT_SIZE, 1])
        counts = [int((language, size) == ("en", SIZE))] * 26
        while sum(counts) < size:
            quotients = [share / (2 * n + 1) for share, n in zip(shares, counts, strict=True)]
            counts[quotients.index(max(quotients))] += 1
        store = Counter(
            shuffled_store(
                SimpleNamespace(frequencies=shares, language=language, own="", alphabet=ALPHABET),
                1,
                size,
            )
        )
        assert [store[chr(65 + letter)] for letter in range(26)] == counts
