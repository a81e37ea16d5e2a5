"""The bundled English meanings, and the rules that make them."""

import re
from contextlib import closing

import pytest

from pickpocket.errors import PickpocketError
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE
from pickpocket_dict import definitions
from pickpocket_dict.bundles import FOLDER, bundled_path
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.recipes import written
from pickpocket_dict.recipes.glosses import phrase

A_FORM = re.compile(r"(?:plural|past|form|comparative|superlative) of ([A-Z]+): (.*)")


@pytest.fixture(scope="module")
def words():
    with closing(open_image(bundled_path("en"))) as lexicon:
        return dict(entries(lexicon))


@pytest.fixture(scope="module")
def bundled():
    return definitions.read(FOLDER / "en.defs")


def test_every_everyday_word_has_our_own_meaning_or_its_bases(words, bundled):
    ours = written.load()

    def is_ours(word):
        shown = bundled.explain(word)
        if form := A_FORM.fullmatch(shown):
            senses = written.joined(ours.get(form[1], [])).split("; ")
            return set(form[2].split("; ")) <= set(senses)
        wanted = written.joined([sense for sense in ours.get(word, ()) if sense.shown])
        return shown and re.sub(r"(?<=[A-Z]) \(.*?\)", "", shown) == wanted

    assert [word for word, marks in words.items() if marks & EVERYDAY and not is_ours(word)] == []


def test_most_rarer_words_have_one(words, bundled):
    for longest, share in (5, 0.95), (8, 0.75):
        some = [w for w, marks in words.items() if len(w) <= longest and not marks & OFFENSIVE]
        assert sum(bool(bundled.explain(word)) for word in some) >= share * len(some)


def test_nothing_rude_is_defined_or_said(words, bundled):
    rude = {word for word, marks in words.items() if marks & OFFENSIVE}
    assert [word for word in rude if bundled.explain(word)] == []
    texts = " ".join(text for some in bundled.entries.values() for _, text in some)
    assert rude.intersection(re.findall("[A-Z]+", texts.upper())) == set()
    assert re.findall(r"subnormal|retarded|mentally deficient|sexual \w+|\w+ slur\b", texts) == []


def test_no_meaning_stops_in_mid_phrase(bundled):
    texts = (text for some in bundled.entries.values() for _, text in some)
    assert [text for text in texts if re.search(r"(\.\.\.|[,;:]| (an?|the|and|or))$", text)] == []


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("KITE", "string"),
        ("TIGER", "cat"),
        ("EMU", "bird"),
        ("BEAR", "animal.*; to carry"),
        ("BATS", "ball; .*flying"),
        ("SAW", r"tool.*past of SEE \(to "),
        ("RUNS", "^form of RUN: to "),
        ("BEARING", "way|carr"),
        ("HAS", "^form of HAVE: to own"),
        ("ARES", "^plural of ARE: a unit of area"),
        ("STAVES", "sticks"),
        ("SINGED", "^past of SINGE: "),
        ("HOPED", "^past of HOPE: "),
        ("MANS", "^form of MAN: to "),
        ("IDIOT", "^a foolish person$"),
    ],
)
def test_a_word_has_the_sense_that_comes_to_mind(bundled, word, said):
    assert re.search(said, bundled.explain(word))


@pytest.mark.parametrize(
    ("gloss", "part", "short"),
    [
        ("(botany) a small leaf; a scale", "n", "a small leaf"),
        ("move fast", "v", "to move fast"),
        ("a tall tree of wet places that" + " sheds bark" * 5, "n", "a tall tree of wet places"),
        ("the mistaken old belief that" + " all is one" * 5, "n", ""),
        ("a large antelope having a head with" + " long horns" * 5, "n", ""),
        ("agile ruminants related" + " to sheep but" * 5, "n", ""),
    ],
)
def test_a_long_gloss_ends_where_it_can_stand_alone_or_is_dropped(gloss, part, short):
    assert phrase(gloss, part, {"PLACE", "BELIEF", "HEAD"}) == short


@pytest.mark.parametrize(
    "line", ["cat = a", "cat n a pet", "cat = n a pet | x", "cat = n " + "a" * 73]
)
def test_a_faulty_line_is_named(line):
    with pytest.raises(PickpocketError, match=re.escape(line)):
        written.parse(line)
