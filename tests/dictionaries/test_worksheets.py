"""Vocabulary with translations, spellings under headings, and study lists with alphagrams."""

import pytest

from pickpocket.errors import PickpocketError
from pickpocket_dict import wordlist

VOCABULARY = [
    ("la fraise", "strawberry"),
    ("le fer à repasser", "the iron"),
    ("l'oiseau (m)", "bird"),
    ("grand(e)", "tall"),
    ("le grand magasin", "department store"),
    ("vieux/vieille", "old"),
    ("sportif, sportive", "sporty"),
]
MEANINGS = {
    "fraise": "strawberry", "oiseau": "bird", "grand": "tall", "vieux": "old", "sportif": "sporty",
}  # fmt: skip


@pytest.fixture
def read(tmp_path):
    """The playable words as they are written, names too, and their meanings."""

    def run(content, language="en", **options):
        path, report = tmp_path / "list.txt", wordlist.Report(language)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        words = wordlist.Words(report, keep_capitals=True)
        words.take(wordlist.read_entries(path, report, **options), "list")
        run.said = "\n".join(report.notes + report.reasons())
        return {word: report.meanings.get(word) for word in words.written.values()}

    return run


@pytest.mark.parametrize("mark", [" - ", " – ", "—", " = ", "=", ": ", " : ", " -> ", "- ", "\t"])
def test_lines_are_split_at_the_separator_that_they_share(read, mark):
    assert read("\n".join(map(mark.join, VOCABULARY)), "fr") == MEANINGS
    assert "2 with a space: fer à repasser" in read.said and "first word" not in read.said
    assert read(f"la vache{mark}cow\nle loup{mark}wolf", "fr") == {"vache": "cow", "loup": "wolf"}


def test_many_phrases_do_not_make_the_translations_the_words(read):
    with pytest.raises(PickpocketError, match="not single words"):
        read("le sac à dos - rucksack\nle fer à repasser - iron\nle mur - wall", "fr")
    with pytest.raises(PickpocketError, match="start with phrases"):
        read("le sac à dos - rucksack\nle fer à repasser - iron", "fr")
    assert list(read("it hoots - owl\nit moos - cow", column="2")) == ["owl", "cow"]


@pytest.mark.parametrize(
    "content", ["cat,noun\nrun,verb", "cat\tcats\ndog\tdogs", "tea\taet\ndog\tdgo"]
)
def test_tags_and_forms_are_not_meanings(read, content):
    assert list(read(content).values()) == [None, None]


def test_a_dash_within_a_meaning_is_no_separator(read):
    meanings = {"owl": "a bird - it hoots", "eel": "a fish - it is long"}
    for mark in ("\t", ",", ": ", " - "):
        assert read("\n".join(map(mark.join, meanings.items()))) == meanings
    assert read("owl - noun - a bird\nrun - verb - to go") == {"owl": "a bird", "run": "to go"}
    spaced = "cow a beast - big\neel a fish - long\nhen a bird\nowl a night bird"
    assert list(read(spaced)) == ["cow", "eel", "hen", "owl"]


@pytest.mark.parametrize(
    "content",
    [
        "AELPST\tPLATES\nAELPST\tSTAPLE#\nEGINRS\tSINGER\n",
        "AELPST PLATES STAPLE\nEGINRS SINGER\n",
        "AELPST: PLATES, STAPLE\nEGINRS: SINGER\n",
        "1,AELPST,PLATES\n,,STAPLE\n2,EGINRS,SINGER\n",
        "Alphagram\tWord\nAELPST\tPLATES\nAELPST\tSTAPLE\nEGINRS\tSINGER\n",
        "PLATES\tAELPST\nSTAPLE\tAELPST\nSINGER\tEGINRS\n",
    ],
)
def test_alphagrams_are_not_words(read, content):
    assert list(read(content)) == ["PLATES", "STAPLE", "SINGER"]


def test_alphagrams_alone_are_refused_unless_asked_for(read):
    with pytest.raises(PickpocketError, match="look like alphagrams"):
        read("AELPST\nEGINRS\nADEIRS\n")
    assert len(read("almost\nbiopsy\nchintz\n", column="1")) == 3
    assert list(read("art\nrat\ntar\n")) == ["art", "rat", "tar"]


@pytest.mark.parametrize(
    "content",
    [
        "Week 1\nisland\nApril\nWeek 2\nguard\nheart\nreign\n",
        "Autumn 1\n1. island\n2. April\n3. guard\nBonus words\n4. heart\nExtra\n5. reign\n",
        "Term 2 spellings\nisland\nApril\nguard\nheart\nreign\n",
        "Places\nisland\nApril\n\nOthers:\nguard\nheart\nreign\n",
        "Unit 3 - Places\nisland - land at sea\nApril - a month\nguard - to watch\n"
        "heart - a pump\nreign - to rule\n",
    ],
)
def test_headings_are_named_and_left_out(read, content):
    assert list(read(content)) == ["island", "April", "guard", "heart", "reign"]
    assert "taken as headings: " + content.partition("\n")[0] in read.said


def test_counted_words_and_names_are_no_headings(read):
    assert list(read("week 12\nParis 9\nday 3\n")) == ["week", "Paris", "day"]
    assert list(read("April\nisland\nguard\nMonday\nheart\n"))[::3] == ["April", "Monday"]


def test_marks_and_second_forms_come_off(read):
    content = "¡adiós!\n2. ¿dónde?\nbueno/buena\nel/la pintor(a)\nrey/reina\n"
    assert list(read(content, "es")) == ["adiós", "dónde", "bueno", "pintor", "rey"]


def test_an_umlaut_alone_is_no_misspelling(read):
    content = "der Baum, ¨-e\ndas Buch, ¨-er\ndie Tür, -en\n".encode("cp1252")
    assert list(read(content, "de")) == ["Baum", "Buch", "Tür"]
    with pytest.raises(PickpocketError, match="spelled; give its --encoding"):
        read("привет\nмир\n".encode("cp1251"), "de")
