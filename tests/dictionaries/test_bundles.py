"""What the bundled dictionaries hold, and what they must not."""

from functools import cache
from string import ascii_uppercase

import pytest

from pickpocket.lexicon.reader import EVERYDAY, LISTED, OFFENSIVE
from pickpocket_dict import wordset
from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.folding import fold
from pickpocket_dict.image import open_image
from pickpocket_dict.languages import about

KNOWN = {
    "en": "green count app bot bio bro zen intro maths donut yay colour color realise realize "
    "selfie emoji vlogging podcasts hoodie loch leant dwarves brick maple example zebra",
    "fr": "mère élève cœur monsieur maison chat mangeons appli selfie fromage écart",
    "nl": "huis aan aarde ijs ideeën fiets meisje lopen appen schatje",
    "de": "Häuser Straße laufen Tür schön Zukunft Woche Kirche Apfel Handy",
    "es": "año niño canción casas comieron mañana genes",
}
RARE = {
    "en": "quadric exhaustions adhesions qubit",
    "fr": "amoindrîtes déconnexions",
    "nl": "egodocument",
    "de": "zerschellet",
    "es": "ano añadiríais",
}
ABSENT = {
    "en": "ssh ftp std etc kcal csc hhd http xiii aka dept london cesar dora kyle versa "
    "bootses whoreish",
    "fr": "oct janv ibid dpi jusqu xiii sncf marseille good",
    "nl": "hbo vwo ecg apk btw dvd okt http amsterdam absurdum",
    "de": "dvd cds pkw www edv gmbh münchen",
    "es": "madrid onu dvd xviii nino",
}
RUDE = {
    "en": "fuck fucked motherfuckers shit shittiest bullshitting cunts bitches wankers niggers "
    "faggots kikes whores pissed arseholes retarded",
    "fr": "merde emmerdions putains enculé enculassent connasses salopes bougnoules niquez pédés",
    "nl": "kut kutten klootzakken neuken geneukt hoeren negers kankerlijer godverdomme",
    "de": "Scheiße beschissenen Arschlöcher ficken gefickt Fotzen Hurensöhne Negern Schwuchteln",
    "es": "mierda putas jodido coño gilipollas maricones",
}
INNOCENT = {
    "en": "assess class bass cocktail peacock shiitake mishit title titter spice grape therapist "
    "analysis scrap raccoon snigger hose homogeneous cumin gay queer pussycat retardant",
    "fr": "folle chatte queue baiser chien cône conte culture violon violet analyse pédale député",
    "nl": "schatje nicht poes eikel negeren delen toverkracht krullen strontium hoera",
    "de": "Schwanz blasen Vögeln Marsch Barsch hurra hurtig Analyse schwul Muckefuck Pissoir",
    "es": "cono computadora disputa concha huevos zorro pollo follaje análisis",
}


@cache
def bundle(language):
    return open_image(bundled_path(language))


def marks(language, words):
    return {
        word: bundle(language).lookup(fold(word, language, bundle(language).own))
        for word in words.split()
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("words", "mark"),
    [(KNOWN, LISTED | EVERYDAY), (ABSENT, 0), (RUDE, LISTED | OFFENSIVE), (RARE, LISTED)],
    ids=["everyday", "absent", "offensive", "rare"],
)
def test_marks(language, words, mark):
    assert {w: got for w, got in marks(language, words[language]).items() if got != mark} == {}


@pytest.mark.parametrize(
    ("language", "words", "mark"),
    [
        ("en", "poof kanaka bogtrotter schizo redneck douche", OFFENSIVE),
        ("fr", "tapette déconner", OFFENSIVE),
        ("nl", "teef", OFFENSIVE),
        ("de", "Hochzeit Jugend Mitarbeiter vielversprechend Ninja modern", EVERYDAY),
        ("fr", "emails table central", EVERYDAY),
        ("nl", "smoothie water", EVERYDAY),
        ("de", "Trevor does", 0),
        ("nl", "chris joe", 0),
        ("fr", "queen after déconnectassions", 0),
        ("en", "valkyrie", 0),
    ],
)
def test_marks_follow_the_language_and_not_its_guests(language, words, mark):
    found = marks(language, words)
    assert found == dict.fromkeys(found, LISTED | mark)


@pytest.mark.parametrize("language", ["en", "fr", "nl", "de"])
def test_seeds_keep_their_letters(language):
    released = {"en": (797, 245), "fr": (860, 188), "nl": (813, 224), "de": (699, 316)}
    assert bundle(language).frequencies[:2] == released[language]
    assert list(bundle(language).frequencies) == about(language).frequencies


@pytest.mark.parametrize("language", LANGUAGES)
def test_innocent_words_are_not_marked(language):
    found = marks(language, INNOCENT[language])
    assert [word for word, got in found.items() if not got or got & OFFENSIVE] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_is_whole_and_credited(language):
    lexicon = bundle(language)
    assert lexicon.words >= (110_000 if language == "en" else 300_000)
    assert (lexicon.language, lexicon.complete_to) == (language, 0)
    assert lexicon.longest >= 16
    assert "Licence" in (FOLDER / f"{language}.LICENSE.txt").read_text("utf-8")


@pytest.mark.parametrize("language", LANGUAGES)
def test_was_rebuilt_since_the_word_sets_changed(language):
    lookup = bundle(language).lookup
    removed = wordset.load(language, "removed").words
    added = wordset.load(language, "added").words | wordset.load(language, "added-rare").words
    assert [word for word in added - removed if len(word) < 3 or not lookup(word)] == []
    assert [word for word in removed if lookup(word)] == []
    offensive = wordset.load(language, "offensive")
    assert [w for w in offensive.among(offensive.words) if 0 < lookup(w) < OFFENSIVE] == []


@pytest.mark.parametrize(
    ("language", "common"), [("en", "EASRT"), ("fr", "EARSI"), ("nl", "ENRTA"), ("de", "ENRST")]
)
def test_letter_frequencies_suit_the_language(language, common):
    parts = dict(zip(ascii_uppercase, bundle(language).frequencies, strict=True))
    assert sum(parts.values()) == 10_000
    assert min(parts.values()) > 0
    assert max(parts, key=parts.get) == "E"
    assert min(parts[letter] for letter in common) > 550
    assert 3400 < sum(parts[vowel] for vowel in "AEIOU") < 4700
