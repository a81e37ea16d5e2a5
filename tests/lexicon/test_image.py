"""Packing words, and reading them back on every interpreter."""

import hashlib
import random
from itertools import product
from string import ascii_uppercase

import pytest

from lexicon.support import random_words, spec_words, write_image
from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import EVERYDAY, LISTED, MAX_LETTERS, OFFENSIVE, Lexicon
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.pack import pack

LOOK_UP = """
from pickpocket.lexicon.reader import Lexicon
cache = bytearray(int(sys.argv[1]))
for line in sys.stdin.buffer.read().decode().split("\\n"):
    path, words = line.split("\\t")
    lexicon = Lexicon(path, cache)
    print("".join(str(lexicon.lookup(word)) for word in words.split(" ")))
    lexicon.close()
"""
ODD_STRINGS = ["", "a", "É", "A@", "A[", "@", "A\0", "AB1", "日本", "A" * 500]


def near_misses(words, dice):
    for word in words:
        at = dice.randrange(len(word))
        letter = dice.choice(ascii_uppercase)
        yield from (word, word[:-1], word + letter, word[:at] + letter + word[at + 1 :])


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """Images, their words, and strings to look up in them."""
    dice, folder = random.Random(1), tmp_path_factory.mktemp("images")
    lists = [random_words(dice, dice.choice([1, 2, 5, 30, 300])) for _ in range(40)]
    lists += [
        {"A": 0},
        {"Z" * MAX_LETTERS: OFFENSIVE, "Z" * 40: EVERYDAY},
        {"".join(pair): 0 for pair in product(ascii_uppercase, repeat=2)},
        {"".join(dice.choices(ascii_uppercase, k=12)): 0 for _ in range(9000)},  # past 64 KB
    ]
    found = []
    for number, words in enumerate(lists):
        probes = [*near_misses(list(words)[:300], dice), *ODD_STRINGS]
        found.append((write_image(folder / f"{number}.ppd", words), words, probes))
    return found


def expected(words, probes):
    return [LISTED | words[probe] if probe in words else 0 for probe in probes]


def test_every_word_comes_back_in_order_with_its_mark(cases):
    for path, words, _ in cases:
        in_order = [(word, LISTED | words[word]) for word in sorted(words)]
        assert list(entries(open_image(path))) == in_order
        assert spec_words(path.read_bytes()) == in_order


@pytest.mark.parametrize("cache", [4096, 50_000, 1 << 20])
def test_lookup_knows_words_from_near_misses(cases, cache):
    reused = bytearray(cache)
    for path, words, probes in cases:
        lexicon = Lexicon(str(path), reused)
        assert [lexicon.lookup(probe) for probe in probes] == expected(words, probes)
        lexicon.close()


@pytest.mark.parametrize("cache", [4096, 1 << 20])
def test_micropython_agrees(cases, any_micropython, cache):
    stdin = "\n".join(f"{path}\t{' '.join(probes)}" for path, _, probes in cases)
    assert any_micropython.run(LOOK_UP, str(cache), stdin=stdin).split() == [
        "".join(map(str, expected(words, probes))) for _, words, probes in cases
    ]


def test_a_reader_written_from_the_specification_reads_english():
    path = bundled_path("en")
    assert spec_words(path.read_bytes()) == list(entries(open_image(path)))


def test_the_same_words_give_the_same_bytes_in_any_order():
    words = random_words(random.Random(2), 2000)
    image = pack(words, language="en")
    assert pack(dict(reversed(words.items())), language="en") == image
    assert hashlib.sha256(image).hexdigest()[:16] == "3aa22bc55c043eab"


def test_the_header_describes_the_words(tmp_path):
    path = write_image(tmp_path / "a.ppd", {"ABBA": 0, "CAB": 0, "CABAL": 0}, complete_to=6)
    lexicon = open_image(path)
    assert (lexicon.language, lexicon.words, lexicon.longest) == ("en", 3, 5)
    assert lexicon.complete_to == 6
    assert lexicon.frequencies[:3] == (4167, 3333, 1667)
    assert sum(lexicon.frequencies) == 10_000
    lexicon = open_image(write_image(path, {"CAB": 0}, frequencies=range(26)))
    assert (lexicon.frequencies, lexicon.complete_to) == (tuple(range(26)), 0)


def test_progress_rises_to_its_total():
    calls = []
    pack({"CAT": 0, "DOG": 0}, language="en", progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[0][0] == 0 < calls[-1][0] == calls[-1][1]


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ({}, {}, "holds 1 to"),
        ({"cat": 0}, {}, "'cat' is not"),
        ({"": 0}, {}, "'' is not"),
        ({"123": 0}, {}, "'123' is not"),
        ({"CAT\n": 0}, {}, "is not"),
        ({"A" * (MAX_LETTERS + 1): 0}, {}, "is not 1 to 64 letters"),
        ({"CAT": 8}, {}, "unknown mark"),
        ({"CAT": 0}, {"language": "much too long"}, "language code"),
        ({"CAT": 0}, {"frequencies": [1] * 25}, "26 numbers"),
        ({"CAT": 0}, {"frequencies": [0] * 26}, "26 numbers"),
        ({"CATS": 0}, {"complete_to": 3}, "cut at 3"),
    ],
)
def test_pack_refuses_what_no_image_can_hold(words, options, cause):
    with pytest.raises(PickpocketError, match=cause):
        pack(words, **{"language": "en", **options})


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_open_dictionary_holds_at_most_32_kb(mp32, language):
    code = """
import gc
from pickpocket.lexicon.reader import Lexicon
gc.collect()
before = gc.mem_alloc()
# Several, since a stale pointer may keep the last one's buffer for its checksum.
lexicons = [Lexicon(sys.argv[1], bytearray(16384)) for _ in range(4)]
assert all(lexicon.lookup("TAXI") for lexicon in lexicons)
gc.collect()
print((gc.mem_alloc() - before) // 4)
"""
    assert 16384 < int(mp32.run(code, str(bundled_path(language)))) <= 32_000
