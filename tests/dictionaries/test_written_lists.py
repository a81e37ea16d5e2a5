"""Lists as teachers, clubs and programs write them give their words, and clean meanings."""

import pytest

TWELVE = "apple badger candle dolphin ember fiddle garden hollow island jumper kettle lantern"
LINES = TWELVE.replace(" ", "\n") + "\n"
TOURNAMENT = """AA rough lava [n -S]
AAS <aa=n> [n]
BADGER a striped {digger=n} of the night [n -S] / to pester [v]
BADGERS <badger=n> [n]
HOP to make a small {jump=v} [v HOPPED, HOPPING, HOPS]
HOPPED <hop=v> [v]
"""
FLASHCARDS = """#separator:tab
#html:true
apple\t<b>a round fruit</b>&nbsp;from a tree<br>often red
<b>badger</b>\ta striped <i>digger</i> of the night[sound:badger.mp3]
candle\ta stick of wax &amp; a wick
dolphin\t<div>a clever sea animal, < 4 m</div>
"""

# By name: the language, the list, and its words.
READ = {
    "french 1252": ("fr", "cœur\nsœur\nœuf\nchat\n".encode("cp1252"), "chat coeur oeuf soeur"),
    "swedish 1252": ("sv", "båt\ngås\nblå\nhus\nåka\n".encode("cp1252"), "blå båt gås hus åka"),
    "capitals 1252": ("de", "GRÖSSE\nSCHÖN\nHUND\n".encode("cp1252"), "groesse hund schoen"),
    "articles": ("fr", "le chien\nles enfants\nune pomme\nl'eau\n", "chien eau enfants pomme"),
    "another language's articles": ("en", "les enfants\nune pomme\n", "enfants pomme"),
    "a phrase is no article": ("en", LINES + "a priori\n", TWELVE),
    "articles in a column": ("de", "der;Hund\ndie;Katze\ndas;Haus\n", "haus hund katze"),
    "languages as header": ("de", "Deutsch;Englisch\nHund;dog\nBaum;tree\n", "baum hund"),
    "the language's column": ("de", "English,German\ndog,Hund\ntree,Baum\n", "baum hund"),
    "one label": ("de", "Wort\r\nHund\r\nKatze\r\nHaus\r\n", "haus hund katze"),
    **{f"marked {mark}": ("en", LINES.replace("e\n", f"e{mark}\n"), TWELVE) for mark in "#$+%!*"},
    "marked, defined": ("en", "APPLE# a fruit\nBADGER$ a digger\n", "apple badger"),
    "javascript": ("en", f"const words = {TWELVE.split()};".replace("'", '"'), TWELVE),
    "python": ("en", f"# mine\nWORDS = {TWELVE.split()}\n".replace(", ", ",\n    "), TWELVE),
    "libreoffice": ("en", "OOoUserDict1\nlang: <none>\ntype: positive\n---\n" + LINES, TWELVE),
}
REFUSED = {
    "a program": "const words = load('words.txt');\nconsole.log(words);\n",
    "sentences or phrases": "Foxes hunt at night.\nBadgers dig deep holes.\n",
    "are not single words": "apple\nhttp://a.example\nuser@example\nx_1\n",
    "is to refuse": "OOoUserDict1\nlang: <none>\ntype: negative\n---\nteh\n",
    "a web page or XML": "<words>\n<word>apple</word>\n</words>\n",
}


@pytest.mark.parametrize("name", READ)
def test_gives_its_words(build, name):
    language, content, words = READ[name]
    built = build(content, "--language", language)
    assert built.words == words.upper().split(), built[:3]


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unknown_form_is_refused(build, cause):
    assert cause in build(REFUSED[cause]).err


def test_a_label_that_may_be_a_word_is_pointed_out(build):
    built = build("term\nzebra\napple\n")
    assert "TERM" in built.words and "term may be a header" in built.out


@pytest.mark.parametrize(
    ("content", "meanings"),
    [
        (
            TOURNAMENT,
            """AAS: plural of AA: rough lava
BADGER: a striped digger of the night
BADGERS: plural of BADGER: a striped digger of the night
HOP: to make a small jump
HOPPED: form of HOP: to make a small jump
""",
        ),
        (
            FLASHCARDS,
            """APPLE: a round fruit from a tree; often red
BADGER: a striped digger of the night
CANDLE: a stick of wax & a wick
DOLPHIN: a clever sea animal, < 4 m
""",
        ),
        (
            "Deutsch;Englisch\nder Hund;the dog\nder Baum;the tree\n",
            "DOG: der Hund\nTREE: der Baum\n",
        ),
    ],
)
def test_meanings_lose_their_markup(build, pickpocket, tmp_path, content, meanings):
    words = build(content).words
    assert pickpocket("dict", "define", *words, "--dict", tmp_path / "out.ppd").out == meanings


def test_merged_words_are_counted_as_they_are_packed(build, tmp_path):
    turkish = "ılık\nilik\nşık\nsık\nsik\nçam\ncam\nölü\nolu\nkır\nkir\nİstanbul\n"
    assert "6 merged" in build(turkish, "--language", "tr").out
    assert "1 merged" in build("KIR\nKİR\nKİR\n", "--language", "tr").out
    (other := tmp_path / "other.txt").write_text("sad\n")
    polish = "sąd\nłaska\nlaska\nżal\nZal\n"
    assert "2 merged" in build(polish, other, "--language", "pl").out
    assert "1 merged" in build(polish, other, "--language", "pl", "--max-length", 4).out


@pytest.mark.parametrize("others", [0, 20_000])
def test_a_list_in_a_bundled_language_gets_its_marks(build, pickpocket, tmp_path, others):
    filler = (
        "zq" + str(n).translate(str.maketrans("0123456789", "abcdefghij")) for n in range(others)
    )
    built = build("\n".join(["house", "orcin", "vatu", "shit", *filler]), "--add", "garden")
    for mark, words in ("everyday", "GARDEN\nHOUSE\n"), ("offensive", "SHIT\n"):
        assert pickpocket("dict", "dump", tmp_path / "out.ppd", "--only", mark).out == words
    assert "No word is marked" not in built.out


def test_another_language_is_told_that_nothing_is_marked(build):
    said = build("gatto\ncane\n", "--language", "it").out
    assert "No word is marked as everyday" in said and "No word is marked as offensive" in said
