import pytest

from pickpocket_dict.recipes.derivations import Labels
from pickpocket_dict.recipes.stems import Stems

DUTCH = {"BOM", "BOOM", "HUIS", "WERK", "PLAATS", "KAN", "LOPEN", "BELLEN", "KOPPEN"}


@pytest.fixture
def dutch():
    verbs = {"LOPEN", "BELLEN"}
    return Stems("nl", dict.fromkeys(DUTCH, 5.0), verbs, lambda old, new: (False, "rearranged", ""))


def test_dutch_forms_follow_the_spelling_of_long_and_short_vowels(dutch):
    forms = {"BOMEN": ["BOOM"], "BOMMEN": ["BOM"], "HUIZEN": ["HUIS"], "LOOPT": ["LOPEN"]}
    assert {word: dutch.inflected(word) for word in forms} == forms
    assert dutch.inflected("KANEN") == []


def test_a_short_stem_needs_a_telling_ending_or_a_whole_compound(dutch):
    words = {"LOPER": {"LOPEN"}, "WERKPLAATS": {"WERK", "PLAATS"}, "KANTOOR": set()}
    assert {word: dutch.bases(word) for word in words} == words


def test_labels_have_the_last_word():
    labels = Labels("fr")
    assert labels.mend("JOURNAL", set()) == {"JOUR"}
    assert labels.mend("BAGUETTE", {"BAGUE"}) == set()
    assert labels.mend("PROMOTEUR", {"PROMO", "PROMOUVOIR"}) == {"PROMOUVOIR"}
    assert Labels("gl").mend("GATITO", {"GATO"}) == {"GATO"}
