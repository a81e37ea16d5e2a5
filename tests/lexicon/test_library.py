"""Preparing and opening dictionaries, and reading them in place."""

import random
import shutil
from pathlib import Path

import pytest

from lexicon.support import SCATTERING, random_words, write_image
from pickpocket.lexicon.library import Library
from pickpocket.lexicon.reader import ImageError
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import entries, open_image

SCOPE = {}
exec(SCATTERING, SCOPE)
IN_BLOCKS = SCOPE["scattering"](SCOPE["BLOCKS"])
PATHS = {language: str(bundled_path(language)) for language in LANGUAGES}

# Runs unchanged on both interpreters.
SEARCH = """
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver

def search(lexicon):
    found, solver, finder = [], Solver(), Finder()
    solver.start(lexicon, Grid("PERSLATGSINETERS", 4), 3, lambda *word: found.append(word))
    finder.start(lexicon, "ENRS", ["MAIL", "TOD", "BEUG"], lambda *play: found.append(play))
    while solver.step(2000) | finder.step(2000):
        found.append(lexicon.lookup("TAXI"))
    lexicon.close()
    return [each for each in found if not isinstance(each, int)]

def compare(path, lengths):
    paged = search(Lexicon(path, bytearray(16384)))
    lexicon = open_mapped(path, lengths)
    mapped = search(lexicon)
    return len(paged) > 500, sorted(map(str, mapped)) == sorted(map(str, paged)), lexicon.reads
"""


def prepare(library, name, budget=5000):
    slices = 1
    while library.prepare(name, budget):
        slices += 1
    return slices


@pytest.fixture(params=[None, IN_BLOCKS], ids=["paged", "mapped"])
def locate(request):
    return request.param


@pytest.mark.parametrize("lengths", ["BLOCKS", "CRUMBS"])
def test_every_word_is_found_in_place(tmp_path, lengths):
    dice = random.Random(3)
    for count in 1, 300, 5000:
        words = random_words(dice, count)
        path = str(write_image(tmp_path / f"{count}.ppd", words))
        lexicon = SCOPE["open_mapped"](path, SCOPE[lengths])
        probes = [*words, *(word[:-1] for word in words), *(word + "E" for word in words)]
        assert list(map(lexicon.lookup, probes)) == [
            1 | words[probe] if probe in words else 0 for probe in probes
        ]
        assert lexicon.reads == 0


def test_searches_in_place_give_what_paged_ones_do():
    scope = {}
    exec(SCATTERING + SEARCH, scope)
    assert scope["compare"](PATHS["en"], scope["BLOCKS"]) == (True, True, 0)


@pytest.mark.parametrize("lengths", ["BLOCKS", "CRUMBS"])
def test_searches_in_place_on_micropython(any_micropython, lengths):
    code = SCATTERING + SEARCH + f"for path in sys.argv[1:]: print(compare(path, {lengths}))"
    assert any_micropython.run(code, *PATHS.values()) == "(True, True, 0)\n" * len(PATHS)


def test_the_budget_sets_the_slices_and_preparing_is_done_once(locate):
    slices = [prepare(Library(PATHS, 4096, locate), "en", budget) for budget in (0, 5000, 1 << 24)]
    assert slices[0] > slices[1] > slices[2] == 2
    library = Library(PATHS, 4096, locate)
    prepare(library, "en")
    assert not library.prepare("en", 0)
    lexicon = library.open("en")
    assert not library.prepare("en", 0)
    assert library.open("en") is lexicon


def test_opening_goes_on_from_where_preparing_stopped():
    located = []
    library = Library(PATHS, 4096, lambda path: located.append(path) or IN_BLOCKS(path))
    for _ in range(5):
        assert library.prepare("en", 5000)
    assert library.open("en").lookup("THE")
    assert located == [PATHS["en"]]


def test_preparing_one_disturbs_neither_the_open_one_nor_opening_another(locate):
    library = Library(PATHS, 4096, locate)
    english = library.open("en")
    words = [word for word, _ in entries(open_image(PATHS["en"]))][::997]
    while library.prepare("fr", 5000):
        assert english.lookup(words.pop())
    assert library.prepare("nl", 5000)
    assert library.open("de").lookup("HAEUSER")
    assert library.open("fr").lookup("MAISON")


@pytest.mark.parametrize("prepared", [False, True])
def test_only_opening_reports_a_fault(tmp_path, locate, prepared):
    sound = Path(PATHS["en"]).read_bytes()
    images = {"damaged": sound[:-1] + b"?", "cut_off": sound[:-1], "foreign": b"cat\n"}
    for name, image in images.items():
        (tmp_path / name).write_bytes(image)
    paths = {name: str(tmp_path / name) for name in [*images, "gone"]}
    library = Library(paths | PATHS, 4096, locate)
    for name in [*paths, "unknown"]:
        if prepared:
            prepare(library, name)
            assert not library.prepare(name, 5000)
        for _ in range(2):
            with pytest.raises(
                {"gone": OSError, "unknown": KeyError}.get(name, ImageError)
            ) as raised:
                library.open(name)
            assert getattr(raised.value, "reason", name) == name
    shutil.copy(PATHS["en"], paths["damaged"])
    assert library.open("damaged").lookup("MENDED")


@pytest.mark.parametrize("wrong", [lambda path: None, lambda path: IN_BLOCKS(PATHS["fr"])])
def test_with_no_place_or_a_wrong_one_the_file_is_paged(wrong):
    lexicon = Library(PATHS, 4096, wrong).open("en")
    assert lexicon.lookup("THROUGH") and not lexicon.lookup("CHEVAUX")
    assert lexicon.reads


def test_in_place_there_is_no_cache_and_no_copy_of_the_tables(mp32):
    code = """
import gc, pickpocket.lexicon.opening
place = scattering(BLOCKS)(sys.argv[1])
gc.collect()
before = gc.mem_alloc()
library = Library({"en": sys.argv[1]}, 16384, lambda path: place)
assert library.open("en").lookup("TAXI")
gc.collect()
print(gc.mem_alloc() - before)
"""
    assert int(mp32.run(SCATTERING + code, PATHS["en"])) < 2500
