"""Every ordinary way of saving a list gives the clean list's image, or says what is wrong."""

import bz2
import gzip
import io
import json
import lzma
import random
import tarfile
import unicodedata
import zipfile

import openpyxl
import pytest

from pickpocket.errors import PickpocketError
from pickpocket_dict import containers, layouts, wordlist
from pickpocket_dict.aside import Aside

WORDS = ["apple", "banana", "café", "cherry", "élève", "grape", "naïve", "word", "zebra"]
FOLDED = ["APPLE", "BANANA", "CAFE", "CHERRY", "ELEVE", "GRAPE", "NAIVE", "WORD", "ZEBRA"]
CLEAN = "\n".join(WORDS) + "\n"


def each(line, above="", words=WORDS):
    rows = (line.format(w=w, W=w.upper(), n=7 * n + 1) for n, w in enumerate(words))
    return above + "\n".join(rows) + "\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(content):
    data, member = io.BytesIO(), tarfile.TarInfo("lists/words")
    member.size = len(content)
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def workbook(*rows):
    data, book = io.BytesIO(), openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


SAME = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "gap after the first word": CLEAN.replace("\n", "\n\n", 1),
    "padded": each("  {w}\u00a0 "),
    "indented by tabs": each("\t{w}"),
    "reversed, twice": each("{w}", words=WORDS[::-1] * 2),
    "upper case": CLEAN.upper(),
    "capitalised": CLEAN.title(),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "soft hyphens": CLEAN.replace("an", "a\u00adn"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no bom": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows": CLEAN.encode("cp1252"),
    "windows capitals": CLEAN.upper().encode("cp1252"),
    "mac": CLEAN.encode("mac_roman"),
    "dos": CLEAN.encode("cp850") + b"\x1a",
    "title": "My word list\n\n" + CLEAN,
    "one-word title": "groceries\n\n" + CLEAN,
    "title in capitals": "GROCERIES\n\n" + CLEAN.upper(),
    "underlined title": "Groceries\n=========\n" + CLEAN.title(),
    "title over definitions": each("{W} a thing [n -S]", "Official Words (2019). 9 words.\n\n"),
    "preamble": "Custom list, made with care\nCopyright the author\n\nSee README\n\n" + CLEAN,
    "comments": "# my list\n# by me\n" + each("{w}  # a note"),
    "count first": "9\n" + CLEAN,
    "heading": "word\n" + CLEAN,
    "bullets": each("- {w}", "# Words\n\n"),
    "numbered": each("{n}. {w}"),
    "quoted": each('"{w}",'),
    "fenced": "```text\n" + CLEAN + "```\n",
    "tab definitions": each('{w}\ta "thing, of sorts'),
    "space definitions": each("{w} a thing, of sorts"),
    "colon definitions": each("{w}: a thing; see others"),
    "equals definitions": each("{w}=a thing"),
    "colon counts": each("{w}:{n}"),
    "gap below a row out of order": "zebra\t1\n\n" + each("{w}\t{n}", words=WORDS[:-1]),
    "dash definitions": each("{w} - a thing"),
    "some definitions": CLEAN.replace("apple", "apple\ta fruit").replace("zebra", "zebra (animal)"),
    "spellings beside": CLEAN.upper().replace("CAFÉ", "CAFE café"),
    "word count": each("{w} {n}"),
    "word count, a phrase": each("{w} {n}") + "ice cream 12\n",
    "count word": each("   {n} {w}"),
    "spaced header": each("{w} {n}", "word count\n"),
    "csv": each('{w},{n},"a thing, of\nsorts"', "word,count,definition\n"),
    "csv, no header": each("{w},{n}"),
    "csv, count missing": each("{w},{n}").replace(",1\n", ",NaN\n", 1),
    "csv, semicolons": each("{w};{n},5", "Mot;Fréquence\n"),
    "csv, excel hint": each("{w};{n}", "sep=;\nWort;Anzahl\n"),
    "csv, unknown labels": each("{w},{n}", "spelling,uses\n"),
    "csv, word last": each("a thing,{n},{w}", "definition,count,word\n"),
    "csv, word last, no header": each("a thing,{n},{w}"),
    "csv, all quoted": each('"{n}","{w}"', '"rank","Word"\n'),
    "csv, a category first": each("noun,{w}"),
    "csv, title": each("{w},{n}", "Fruit,\n,\nword,count\n"),
    "csv, two header rows": each("{w},{n}", "Details,Values\nword,count\n"),
    "csv, gap below header": each("thing{n},{w}", "note,word\n\n"),
    "csv, empty columns": each(",{w},,"),
    "markdown table": each("| {w} | {n} |", "| Word | Count |\n|---|---|\n"),
    "one line, commas": ", ".join(WORDS),
    "one line, spaces": " ".join(WORDS),
    "wrapped": "apple banana cafe\ncherry eleve grape\nnaive word zebra\n",
    "json array": json.dumps(WORDS),
    "json, commented": "// exported\n" + json.dumps(WORDS, indent=2, ensure_ascii=False),
    "json, last comma": json.dumps(WORDS).replace("]", ",]"),
    "json, soft hyphens": json.dumps([word.replace("an", "a\u00adn") for word in WORDS]),
    "json counts": json.dumps(dict.fromkeys(WORDS, 1)),
    "json definitions": json.dumps({word: ["a thing"] for word in WORDS}),
    "json parts of speech": json.dumps({word: ["noun"] for word in WORDS}),
    "json wrapped": json.dumps({"name": "mine", "words": WORDS}),
    "json grouped": json.dumps({"a": WORDS[:4], "b": WORDS[4:]}),
    "json records": json.dumps([{"pos": "noun", "word": word} for word in WORDS]),
    "json pairs": json.dumps([[word, 1] for word in WORDS]),
    "json lines": each('{{"id": {n}, "word": "{w}"}}'),
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped({"README.md": "hello", "a/list.txt": CLEAN, "__MACOSX/._list.txt": "\0"}),
    "tar": tarred(CLEAN.encode()),
    "excel": workbook(("Count", "Word"), *enumerate(WORDS)),
}

REFUSED = {
    "it is empty": "# nothing yet\n\n",
    "no usable words; skipped 2 shorter than 3": "a\nan\n",
    "100% of its words are in an alphabet that the tiles lack": "привет\nмир\n",
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "--encoding": "привет\nмир\n".encode("cp1251"),
    ":3: the accents are garbled, as in 'cafÃ©'": CLEAN.encode().decode("cp1252"),
    "the file mixes two encodings": CLEAN.encode() + CLEAN.encode("cp1252"),
    "cannot be unpacked": gzip.compress(CLEAN.encode())[:-12],
    "holds 2 files (a.txt, b.txt)": zipped({"a.txt": CLEAN, "b.txt": CLEAN}),
    "an office document": zipped({"word/document.xml": "<w/>"}),
    "a damaged Excel workbook": zipped({"xl/workbook.xml": "<w/>"}),
    "rich text": "{\\rtf1 apple}",
    "a PDF": "%PDF-1.4\napple\n",
    "a web page": "<!DOCTYPE html>\n<li>apple</li>\n",
    ":2: not valid JSON": '["apple",\n"pear"',
    "nested too deeply": "[" * 100_000,
    "--column keys or --column values": '{"fruit": ["apple", "pear"], "pets": ["cat", "dog"]}',
    ":1: several words on each line": "pear fig apple\nyak cat dog\nred tan blue\n",
    ":2: a quotation is never closed": 'apple,1\npear,"2\nplum,3\n',
    "put its .aff file beside it": "2\napple/S\npear/S\n",
}


@pytest.mark.parametrize("form", SAME)
def test_gives_the_clean_lists_image(build, form):
    built = build(SAME[form])
    assert built.words == FOLDED, built
    assert built.image == build(CLEAN).image


@pytest.mark.parametrize("cause", REFUSED)
def test_is_refused_with_its_cause(build, tmp_path, cause):
    built = build(REFUSED[cause])
    assert cause in built.err
    assert "list.txt" in built.err
    assert not (tmp_path / "out.ppd").exists()


@pytest.mark.parametrize(
    ("content", "column", "words"),
    [
        ("pear fig apple\nyak cat dog\n", "all", "APPLE CAT DOG FIG PEAR YAK"),
        ("pear fig apple\nyak cat dog\n", "2", "CAT FIG"),
        ("English,Spanish\ncat,gato\ndog,perro\n", "spanish", "GATO PERRO"),
        ('{"fruit": ["apple"], "pets": ["cat"]}', "keys", "FRUIT PETS"),
        ('{"fruit": ["apple"], "pets": ["cat"]}', "values", "APPLE CAT"),
        ('[{"en": "cat", "fr": "chat"}]', "fr", "CHAT"),
    ],
)
def test_column_settles_what_is_ambiguous(build, content, column, words):
    assert build(content, "--column", column).words == words.split()


def test_a_missing_column_lists_those_there_are(build):
    assert "its columns are word, count" in build("word,count\ncat,1\n", "--column", "x").err


@pytest.mark.parametrize(
    "content", ["word\nwork\nzebra\n", "word\ta unit of speech\nwork\ttoil\nzebra\ta horse\n"]
)
def test_word_may_be_the_first_word(build, content):
    assert build(content).words == ["WORD", "WORK", "ZEBRA"]


def test_one_word_with_its_definition(build):
    assert build("cat a small pet\n").words == ["CAT"]


def test_guesses_are_reported(build):
    assert "words taken from column 2" in build(SAME["count word"]).out
    assert ":1: taken as the title: groceries" in build(SAME["one-word title"]).out
    assert ":1: taken as the header: word, count" in build(SAME["csv"]).out


def test_other_code_pages_go_by_the_language_or_are_named(build):
    content = "čaj\nřeka\nmost\n".encode("cp1250")
    assert build(content, "--language", "cs").words == ["CAJ", "MOST", "REKA"]
    assert "not how es is spelled" in build(content, "--language", "es").err
    assert build(content, "--encoding", "cp1250").words == ["CAJ", "MOST", "REKA"]
    assert "not a known encoding" in build(content, "--encoding", "klingon").err


AFFIXES = """SET ISO8859-1
NEEDAFFIX n
FORBIDDENWORD f
ONLYINCOMPOUND c
PFX U Y 1
PFX U 0 un .
SFX S Y 3
SFX S y ies [^aeiou]y
SFX S 0 s [^y]
SFX S 0 's .
SFX R N 1
SFX R 0 er/S .
"""
STEMS = "7\nlock/URS\ncherry/S\ncafé\nscissor/Sn\nlockers/f\nberg/c\nParis/S\n"
FORMS = "CAFE CHERRIES CHERRY LOCK LOCKER LOCKS SCISSORS UNLOCK UNLOCKS"


def test_hunspell_gives_every_form(build, tmp_path):
    (tmp_path / "en.aff").write_text(AFFIXES)
    assert build(STEMS.encode("latin-1"), name="en.dic").words == FORMS.split()
    assert build(STEMS.encode("utf-16"), tmp_path / "en.aff", name="en.dic").words == FORMS.split()
    assert build(zipped({"en.dic": STEMS, "en.aff": AFFIXES, "x.xml": ""})).words == FORMS.split()


def test_a_damaged_affix_file_is_named(build, tmp_path):
    (tmp_path / "en.aff").write_text("SET UTF-8\nSFX S Y many\n")
    assert "en.aff:2: not valid hunspell" in build(STEMS, name="en.dic").err


@pytest.mark.parametrize("separator", ["\n", "\n\n", ","])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_limit_on_entries(build, monkeypatch, pack, separator):
    assert wordlist.MAX_ENTRIES >= 3_000_000
    monkeypatch.setattr(wordlist, "MAX_ENTRIES", 500)
    assert build(pack(separator.join(["cat"] * 500).encode())).words == ["CAT"]
    for count in (501, 5000):
        assert "limit of 500 entries" in build(pack(separator.join(["cat"] * count).encode())).err


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a": data}), tarred])
def test_the_limit_on_bytes_holds_after_unpacking(build, monkeypatch, pack):
    monkeypatch.setattr(containers, "MAX_BYTES", 1 << 20)
    assert "past the limit of 1 MB" in build(pack(b"cat\n" * 300_000)).err


def test_no_jumble_of_a_list_crashes_the_reader():
    rng = random.Random(1)
    pieces = [
        *'\n\n\n\t,;|"[]{}:#- ',
        "word",
        "count",
        "cat",
        "Dog",
        "12",
        "é",
        '"cat"',
        "1.",
        "\f",
    ]
    outcomes = set()
    for _ in range(6000):
        text = "".join(rng.choices(pieces, k=rng.randrange(14)))
        if rng.random() < 0.3:
            values = [[], {}, None, "cat", 1, ["cat"], [[]], [{}], {"word": []}, [["cat", 1], []]]
            keys = rng.sample(["words", "a", "cat", "data"], rng.randrange(3))
            text = json.dumps(rng.choice([{k: rng.choice(values) for k in keys}, *values[5:]]))
        try:
            column = rng.choice([None, None, "1", "all", "word"])
            found = layouts.entries(text, "list", column, Aside())
            if found:
                wordlist.Words(wordlist.Report()).take(found, "list")
            outcomes.add(bool(found))
        except PickpocketError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}
