"""Letters beyond A to Z, from a list to the searches."""

import json
import random
import struct
import zlib
from collections import Counter
from contextlib import closing

import pytest

from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import CHECKED_FROM, ImageError
from pickpocket.snaffle.store import shuffled_store
from pickpocket_dict.bundles import cut_image
from pickpocket_dict.image import entries, open_image
from pickpocket_dict.pack import pack

OWN = "ÅÄÖÑ"


@pytest.fixture
def make(pickpocket, tmp_path):
    def run(words, *options):
        (tmp_path / "list.txt").write_text("\n".join(words.split()) + "\n", "utf-8")
        image = tmp_path / "own.ppd"
        result = pickpocket("dict", "build", str(tmp_path / "list.txt"), "-o", str(image), *options)
        return result, pickpocket("dict", "dump", str(image)).out.split()

    return run


@pytest.mark.parametrize(
    ("words", "options", "listed"),
    [
        ("kär kår kar idé ho\u0308ra", ["--language", "sv"], "HÖRA IDE KAR KÅR KÄR"),
        ("año ano canción pingüino", ["--language", "es"], "ANO AÑO CANCION PINGUINO"),
        ("blå søn lære", ["--language", "da"], "BLAA LAERE SOEN"),
        ("blå søn lære", ["--language", "da", "--letters", "æ,ø,å"], "BLÅ LÆRE SØN"),
        ("kär kår", ["--language", "sv", "--letters", "none"], "KAR"),
    ],
)
def test_a_language_keeps_its_letters(make, words, options, listed):
    assert make(words, *options)[1] == listed.split()


def test_merged_words_are_counted(make):
    result, _ = make("łaska laska sąd sad żaba", "--language", "pl")
    assert "2 merged with another word" in result.out and "łaska and laska" in result.out
    assert "--letters ÅÄÖ" in make("kär kar", "--language", "sv", "--letters", "none")[0].out
    assert "merged with" not in make("côte coté cote", "--language", "fr")[0].out


@pytest.mark.parametrize(
    ("words", "options", "cause"),
    [
        ("дом кот лес web", [], "an alphabet that the tiles lack, such as дом"),
        ("cat", ["--letters", "Ł"], "there is no tile for Ł"),
        ("cat", ["--letters", "ÅÄÖÑÑ"], "up to 4 different letters"),
        ("cat", ["--letters", "ÖØ"], "share a key"),
        ("cat", ["--letters", "Ñ", "--from", "en"], "--letters cannot change"),
    ],
)
def test_what_cannot_be_spelled_is_refused(make, words, options, cause):
    result, _ = make(words, *options)
    assert result.status == 2 and cause in result.err


@pytest.fixture(scope="module")
def rich(tmp_path_factory):
    dice = random.Random(3)
    words = {"".join(dice.choices("AZQU" + OWN, k=dice.randint(3, 6))): 0 for _ in range(3000)}
    path = tmp_path_factory.mktemp("own") / "rich.ppd"
    path.write_bytes(pack(words, language="xx", own=OWN))
    return path, words


def test_an_image_holds_them_through_a_cut(rich, tmp_path):
    path, words = rich
    (cut := tmp_path / "cut.ppd").write_bytes(cut_image(path, 4))
    with closing(open_image(cut)) as lexicon:
        assert {word for word, _ in entries(lexicon)} == {w for w in words if len(w) <= 4}
        assert all(lexicon.lookup(word) for word in words if len(word) <= 4)
        assert not any(map(lexicon.lookup, ["[[[", "ØØØ", "åäö"]))
        assert set(OWN) < set(shuffled_store(lexicon, 1))


def test_only_own_letters_need_version_2(rich, tmp_path):
    assert pack({"CAT": 0}, language="en")[4] == 1
    forged = bytearray(rich[0].read_bytes().replace(OWN.encode(), "ÅÄÖé".encode()))
    struct.pack_into("<I", forged, 6, zlib.crc32(forged[CHECKED_FROM:]))
    (tmp_path / "forged.ppd").write_bytes(forged)
    with pytest.raises(ImageError, match="damaged"):
        open_image(tmp_path / "forged.ppd")


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
@pytest.mark.parametrize("qu", [False, True])
def test_the_solver_finds_them(pickpocket, rich, runtime, qu):
    path, words = rich
    letters = "ÑQÅAÖÄÑZUÅQÑÄAÖÑ"
    options = ["--json", "--min-length", "3", "--runtime", runtime, *["--qu"] * qu]
    solved = json.loads(pickpocket("solve", letters.lower(), "--dict", str(path), *options).out)
    grid = Grid(letters, 4, qu)
    hidden = {word for word in words if grid.find_path(word) and not (qu and word[-1] == "Q")}
    assert {entry["word"] for entry in solved["words"]} == hidden and len(hidden) > 100
    assert solved["letters"] == letters


def test_the_finder_finds_them(rich):
    path, words = rich
    pool, olds, found = "ÑÑÅZ", ["ÖÄÑ", "AÑÅ"], set()
    with closing(open_image(path)) as lexicon:
        (finder := Finder()).start(
            lexicon, pool, olds, lambda w, _, old: found.add((w, old)), first=9
        )
        while finder.step(5000):
            pass
    assert len(found) > 10
    assert found == {
        (word, old)
        for word in words
        for old in ["", *olds]
        if len(word) > len(old) and Counter(old) <= Counter(word) <= Counter(old + pool)
    }
