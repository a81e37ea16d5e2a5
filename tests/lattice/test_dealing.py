import random
from collections import Counter
from string import ascii_uppercase
from zlib import crc32

import pytest

from pickpocket.lattice.deal import deal, deals_of, from_code, scatter, spelled_code
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.solver import Solver
from pickpocket.system.chance import Random
from pickpocket_dict.bundles import LANGUAGES
from support.harness import lexicon

_DEAL_MANY = """
from pickpocket.lattice.deal import deal
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver
from pickpocket.system.chance import Random
lexicon, solver, random = Lexicon(sys.argv[1], bytearray(1 << 21)), Solver(), Random(1)
for size in [4] * 1000 + list(range(3, 11)) * 3:
    grid, code = list(deal(lexicon, lexicon.language, size, random, solver, 1 << 28))[-1]
    print(grid.letters, code, solver.words)
"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_deals_keep_to_their_band_and_their_language_s_letters(mp64, language):
    deals = [line.split() for line in mp64.run(_DEAL_MANY, lexicon(language).path).splitlines()]
    bands = deals_of(language)[2]
    for letters, code, words in deals:
        grid = from_code(code)
        assert grid.letters == letters
        low, high = bands[2 * grid.size - 6 :][:2]
        assert 10 <= low <= int(words) <= high
    counts = Counter("".join(letters for letters, _, _ in deals))
    for letter, share in zip(
        lexicon(language).alphabet, lexicon(language).frequencies, strict=True
    ):
        assert abs(counts[letter] / counts.total() - share / 10_000) < 0.004 + share / 50_000, (
            letter
        )


def test_every_q_has_a_u_beside_it():
    weights = [1] * 16 + [8] + [1] * 9
    for seed in range(200):
        grid = scatter(weights, 3 + seed % 8, seed)
        places = {(*divmod(tile, grid.size), letter) for tile, letter in enumerate(grid.letters)}
        for y, x, letter in places:
            near = {(y + dy, x + dx, "U") for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
            assert letter != "Q" or near & places


def test_every_lattice_s_code_round_trips_and_a_slip_is_caught():
    chance = random.Random(1)
    for _ in range(300):
        size = chance.randint(3, 10)
        letters = "".join(chance.choices("QU" + ascii_uppercase, k=chance.randint(1, size * size)))
        grid = Grid(letters, size, chance.random() < 0.5)
        code = spelled_code(grid)
        again = from_code(code)
        assert (again.letters, again.qu) == (grid.letters, grid.qu) and len(code) <= len(
            letters
        ) + 2
        at = chance.randrange(len(code))
        wrong = chance.choice(ascii_uppercase.replace(code[at], ""))
        assert from_code(code[:at] + wrong + code[at + 1 :]) is None


def test_no_letters_make_a_code_crash():
    chance = random.Random(2)
    codes = ["".join(chance.choices(ascii_uppercase, k=chance.randrange(14))) for _ in range(5000)]
    assert 20 < sum(from_code(code) is not None for code in codes) < 300


def test_released_codes_keep_their_meaning():
    assert from_code("CAXTKFSK").letters == "AERSUFDIORTFECOBIRRNUDDJR"
    assert from_code("IDLTBT").letters == "ABCDABCDA"
    weights = [(language, deals_of(language)[1]) for language in ("en", "fr", "nl", "de")]
    assert crc32(str(weights).encode()) == 4141085583


def test_a_dictionary_with_no_band_still_deals():
    grid, code = list(deal(lexicon(), "mine", 4, Random(1), Solver(), 1 << 28))[-1]
    assert from_code(code).letters == grid.letters
