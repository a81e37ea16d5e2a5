import json
import random
from collections import Counter
from string import ascii_uppercase

import pytest

from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import EVERYDAY, ImageError, Lexicon
from pickpocket.snaffle.roots import judge
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.pack import pack

ON_MICROPYTHON = """
import json
from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import Lexicon
finder, lexicon = Finder(), Lexicon(sys.argv[1], bytearray(4096))
for line in sys.stdin.read().split():
    table, plays = line.split(","), []
    finder.start(lexicon, table[0], table[1:], lambda *play: plays.append(play), first=7)
    while finder.step(3000):
        pass
    print(json.dumps(plays))
"""


def brute_force(words, pool, olds):
    plays = []
    for old in {"", *olds}:
        held, supply = Counter(old), Counter(old + pool)
        letters = set(supply)
        plays += [
            (word, marks, old)
            for word, marks in words.items()
            if letters.issuperset(word) and len(word) > max(len(old), 2)
            if held <= Counter(word) <= supply
        ]
    return sorted(plays)


def search(lexicon, pool, olds, budget=5000, **options):
    finder, plays = Finder(), []
    finder.start(lexicon, pool, olds, lambda *play: plays.append(play), **options)
    while finder.step(budget):
        pass
    return plays


@pytest.fixture(scope="module")
def english():
    lexicon = open_image(bundled_path("en"))
    yield lexicon, dict(entries(lexicon))
    lexicon.close()


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    """Words of few different letters, so that they hold many of each, behind a small cache."""
    dice = random.Random(1)
    words = {
        "".join(dice.choices("ABEZ", (5, 1, 2, 1), k=dice.randint(3, 12))): dice.choice([0, 2, 4])
        for _ in range(900)
    }
    words |= {"".join(dice.choices(ascii_uppercase, k=6)): 0 for _ in range(2000)}
    words["A" * 64] = 0
    path = tmp_path_factory.mktemp("finder") / "made-up.ppd"
    path.write_bytes(pack(words, language="en"))
    lexicon = Lexicon(str(path), bytearray(4096))
    yield lexicon, dict(entries(lexicon))
    lexicon.close()


def crowded_tables(words):
    dice = random.Random(2)
    short = [word for word in words if len(word) < 8 and set(word) <= set("ABEZ")]
    for count in (0, 5, 30, 31, 70):
        pool = "".join(dice.choices("AAABEZ", k=dice.randint(1, 9)))
        yield pool, dice.sample(short, count)
    yield "A" * 105, ["AAA", "AAA", "A" * 63, "A" * 64]
    yield "AB", ["AAAA", "AAAAA", "AAAAAAE"]
    yield "", short[:5]


def test_seeded_english_tables_agree_with_brute_force(english):
    lexicon, words = english
    dice = random.Random(1)
    short = [word for word, marks in words.items() if marks & EVERYDAY and len(word) < 7]
    for size, count in ((3, 6), (8, 8), (12, 12)):
        pool = "".join(dice.choices(ascii_uppercase, lexicon.frequencies, k=size))
        olds = dice.sample(short, count)
        assert sorted(search(lexicon, pool, olds)) == brute_force(words, pool, olds) != []


def test_many_old_words_and_repeated_letters(made_up):
    lexicon, words = made_up
    for number, (pool, olds) in enumerate(crowded_tables(words)):
        plays = search(lexicon, pool, olds, budget=[1, 5000][number % 2], first=number * 5)
        assert sorted(plays) == brute_force(words, pool, olds)


def test_every_old_word_of_a_later_walk_must_be_used_up(english):
    lexicon, words = english
    olds = [letter * 3 for letter in ascii_uppercase] + ["QQ", "XX", "JJ", "ZZ", "SOLOS"]
    assert sorted(search(lexicon, "EIRNG", olds)) == brute_force(words, "EIRNG", olds)


def test_real_micropython_agrees(made_up, any_micropython):
    lexicon, words = made_up
    tables = list(crowded_tables(words))
    lines = "\n".join(",".join([pool, *olds]) for pool, olds in tables)
    printed = any_micropython.run(ON_MICROPYTHON, lexicon.path, stdin=lines).splitlines()
    for line, (pool, olds) in zip(printed, tables, strict=True):
        assert list(map(tuple, json.loads(line))) == search(lexicon, pool, olds, first=7)


def test_options(english):
    table = english[0], "EXSRT", ["MAPLE", "CAT"]
    plays = search(*table)
    assert ("EXAMPLE", 1 | EVERYDAY, "MAPLE") in plays
    assert [play[0] for play in plays] == sorted(play[0] for play in plays)
    assert search(*table, longest=5) == [play for play in plays if len(play[0]) <= 5]
    assert search(*table, longest=0) == []
    assert search(*table, everyday_only=True) == [play for play in plays if play[1] & EVERYDAY]
    assert search(*table, first=18) == sorted(plays, key=lambda play: play[0] < "S")


def test_the_callback_may_use_the_dictionary(english):
    lexicon = Lexicon(english[0].path, bytearray(4096))
    finder, plays = Finder(), []

    def on_play(word, marks, old):
        assert lexicon.lookup(word) == marks and lexicon.lookup("ZYGOTES")
        judge(old or "CAT", word, lexicon)
        plays.append((word, marks, old))

    finder.start(lexicon, "EXSRT", ["MAPLE", "CAT"], on_play)
    while finder.step(500):
        lexicon.lookup("QUIZZICAL")
    lexicon.close()
    assert plays == search(english[0], "EXSRT", ["MAPLE", "CAT"])


@pytest.mark.parametrize("from_callback", [False, True])
def test_starting_again_gives_up_the_search(english, from_callback):
    lexicon, finder, first, second = english[0], Finder(), [], []
    assert not finder.step(1000)

    def again():
        finder.start(lexicon, "TAC", ["DOG"], lambda *play: second.append(play))

    def on_play(*play):
        first.append(play)
        if from_callback:
            again()

    finder.start(lexicon, "AEINRST", ["CAT"], on_play)
    while not first:
        finder.step(10**9 if from_callback else 1)
    if not from_callback:
        again()
    while finder.step(5000):
        pass
    assert (len(first), second) == (1, search(lexicon, "TAC", ["DOG"]))


def test_a_full_pool_comes_in_small_slices(english):
    finder, plays, most = Finder(), [], 0
    finder.start(english[0], ascii_uppercase * 4 + "E", ["CAT"], lambda *play: plays.append(play))
    for _ in range(200):
        plays.clear()
        assert finder.step(5000)
        most = max(most, len(plays))
    assert 0 < most <= 25


def test_a_file_that_shrinks_is_reported(made_up, tmp_path):
    path = tmp_path / "copy.ppd"
    with open(made_up[0].path, "rb") as file:
        path.write_bytes(file.read())
    lexicon = Lexicon(str(path), bytearray(4096))
    path.write_bytes(b"")
    with pytest.raises(ImageError):
        search(lexicon, ascii_uppercase, [])
    lexicon.close()
