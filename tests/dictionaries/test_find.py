"""`pickpocket dict find`, judged by a plain search."""

import json
import random
from collections import Counter

import pytest

from pickpocket_dict.pack import pack

LETTERS = "AESTÑ"


def fits(pattern, word):
    if not pattern:
        return not word
    if pattern[0] == "*":
        return any(fits(pattern[1:], word[at:]) for at in range(len(word) + 1))
    return bool(word) and pattern[0] in ("?", word[0]) and fits(pattern[1:], word[1:])


def holds(word, letters):
    return Counter(letters.replace("?", "")) <= Counter(word)


def test_it_agrees_with_a_plain_search(pickpocket, tmp_path):
    dice, total = random.Random(1), Counter()
    words = sorted({"".join(dice.choices(LETTERS, k=dice.randint(3, 7))) for _ in range(600)})
    (image := tmp_path / "own.ppd").write_bytes(
        pack(dict.fromkeys(words, 0), language="es", own="Ñ")
    )

    def find(option, typed):
        said = pickpocket("dict", "find", option, typed.lower(), "--json", "--dict", image)
        assert not said.err
        found = [each["word"] for each in json.loads(said.out)["words"]]
        total[option] += len(found)
        return found

    for _ in range(15):
        rack, pattern, old = (
            "".join(dice.choices(LETTERS + wild, k=dice.randint(3, 5))) for wild in ("?", "?**", "")
        )
        assert find("--anagram", rack) == [
            w for w in words if len(w) == len(rack) and holds(w, rack)
        ]
        assert find("--pattern", pattern) == [word for word in words if fits(pattern, word)]
        longer = [word for word in words if len(word) > len(old) and holds(word, old)]
        assert find("--steals", old) == sorted(longer, key=len)
    assert min(total.values()) > 30


def test_steals_have_the_referee_s_verdict(pickpocket):
    found = json.loads(pickpocket("dict", "find", "--steals", "maple", "--json").out)["words"]
    by_word = {each["word"]: (each["added"], each["root"]) for each in found}
    assert by_word["MAPLES"] == ("S", "same") and by_word["EXAMPLE"] == ("EX", "different")
    rulings = pickpocket("dict", "root", "-", stdin="".join(f"maple {w}\n" for w in by_word))
    assert rulings.out.split() == [each["root"] for each in found]


def test_the_readable_list_has_meanings_and_hides_offensive_words(build, pickpocket, tmp_path):
    build("hits: some blows\nthis: the one here\nshit: a rude word\nthin: not thick\n")
    find = "dict", "find", "--dict", tmp_path / "out.ppd", "--anagram", "sith"
    assert pickpocket(*find).out == (
        "HITS  some blows\nTHIS  the one here\n3 words, with 1 offensive that --all shows\n"
    )
    assert "SHIT" in pickpocket(*find, "--all").out
    assert '{"word": "SHIT", "mark": "offensive"}' in pickpocket(*find, "--json").out
    assert pickpocket(*find, "--pattern", "t*").out == "THIS  the one here\n1 word\n"
    assert pickpocket(*find, "--pattern", "*a" * 30).out == "0 words\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "give --anagram, --pattern or --steals"),
        (["--anagram", "ab*"], "not '*'"),
        (["--pattern", "[ab]c"], "not '['"),
        (["--steals", ""], "1 to 64 letters"),
    ],
)
def test_bad_input_names_its_cause(pickpocket, options, cause):
    result = pickpocket("dict", "find", *options)
    assert result.status == 2 and cause in result.err
