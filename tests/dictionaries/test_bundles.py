"""What the bundled dictionaries hold, and what they must not."""

from functools import cache
from string import ascii_uppercase
from zlib import crc32

import pytest

from pickpocket.lexicon.library import EDITION
from pickpocket.lexicon.reader import EVERYDAY, LISTED, OFFENSIVE
from pickpocket_dict import wordset
from pickpocket_dict.bundles import FOLDER, LANGUAGES, bundled_path
from pickpocket_dict.editions import changes_since
from pickpocket_dict.folding import fold
from pickpocket_dict.image import entries, open_image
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
    "es": "añadiríais",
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
    "analysis scrap raccoon snigger hose homogeneous cumin gay queer pussycat retardant "
    "sextant sexes unisex gypsum pimple lesbian sclerotic penicillin",
    "fr": "folle chatte queue baiser chien cône conte culture violon violet analyse pédale député "
    "violons sextant pissenlit reculer",
    "nl": "schatje nicht poes eikel negeren delen toverkracht krullen strontium hoera "
    "sekse harpenist kaars directie",
    "de": "Schwanz blasen Vögeln Marsch Barsch hurra hurtig Analyse schwul Muckefuck Pissoir "
    "Methoden Sextant Broschüre japsen",
    "es": "cono computadora disputa concha huevos zorro pollo follaje análisis año pajes violeta",
}
SECOND_EDITION = {
    "en": 909300422,
    "fr": 2795183952,
    "nl": 341712171,
    "de": 4124864508,
    "es": 2983365421,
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


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "gypsy gipsy gypsies coloreds coloureds paleface nance popish popery imbeciles"),
        ("en", "penis vagina semen brothel molest sexy sexiest prostituting testicles orgiastic"),
        ("fr", "derche troufignon vagins prostituées éjaculions papistes"),
        ("nl", "roodhuid zigeunerkamp bordelen seksfilm crackhoer condooms"),
        ("de", "Homo Pussy Bordellen Sexshop Zuhälter Mohrenkopf gefurzt"),
        ("es", "pene burdeles prostitutas putita gringuito masturbarse"),
    ],
)
def test_dated_slurs_and_sexual_words_are_offensive(language, words):
    found = marks(language, words)
    assert found == dict.fromkeys(found, LISTED | OFFENSIVE)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "duded duding vicing lazying photoed tombing vasts woulds yessing saunaed opaqued"),
        ("en", "balds polios hided fer yous awing ems"),
        ("fr", "gonzesse ais ars ost lise kale kales"),
        ("de", "Gore Main gäb Fried bam"),
        ("nl", "miep sara demi dos dage burlt burlden"),
        ("es", "rafa dela lic fer trad"),
    ],
)
def test_rote_forms_fragments_and_names_are_only_listed(language, words):
    found = marks(language, words)
    assert found == dict.fromkeys(found, LISTED)


def test_spanish_has_the_forms_that_are_made_freely():
    found = marks(
        "es",
        "gatito gatita abuelita niñito cafecito cosita librito arbolito osito patito pueblito "
        "pobrecito vocecita florecita vaquita dulcísimo ágilmente apagarlo vámonos dámelo ponme",
    )
    assert [word for word in found if not found[word]] == []
    assert not any(marks("es", "pedazito pobresito muito carlos varela tarse").values())


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_second_edition_can_be_had_again(language):
    """The sums are of the words and marks of that release's images."""
    words = dict(entries(bundle(language))) | changes_since(language, 2)
    text = "".join(f"{word}{mark}" for word, mark in sorted(words.items()) if mark)
    assert crc32(text.encode()) == SECOND_EDITION[language]
    assert changes_since(language, EDITION) == {}


@pytest.mark.parametrize("language", ["en", "de"])
def test_only_marks_have_changed_so_a_seed_is_dealt_as_before(language):
    """A deal is tried again if its count of words is out of its band."""
    changes = changes_since(language, 2)
    assert changes and all(changes.values()) and all(map(bundle(language).lookup, changes))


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
    assert [w for w in wordset.load(language, "uncommon").words if lookup(w) & EVERYDAY] == []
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
