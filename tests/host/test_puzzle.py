"""`pickpocket puzzle`, judged by a plain search."""

import json
import random
from functools import cache
from itertools import pairwise

import pytest
from pypdf import PdfReader

from pickpocket.errors import PickpocketError
from pickpocket.lattice.deal import spelled_code
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import entries, open_image
from pickpocket_host.puzzles.hiding import Layout
from pickpocket_host.puzzles.making import Maker
from pickpocket_host.puzzles.tracing import Unwanted
from support.harness import top
from support.lattice_play import choose, open_lattice

SPELLING = """because friend people believe different enough February island knowledge library
minute often question remember separate special straight surprise thought Wednesday"""


def touch(one, other, size):
    return max(abs(one // size - other // size), abs(one % size - other % size)) == 1


def paths(word, letters, size, path=()):
    if len(path) == len(word):
        yield path
        return
    for tile, letter in enumerate(letters):
        fits = letter == word[len(path)] and tile not in path
        if fits and (not path or touch(path[-1], tile, size)):
            yield from paths(word, letters, size, (*path, tile))


@cache
def offensive(language):
    lexicon = open_image(bundled_path(language))
    words = [word for word, marks in entries(lexicon) if marks & OFFENSIVE]
    lexicon.close()
    return words


def check(puzzle, language="en"):
    """Its words lie where it says. An offensive one lies only along one of those."""
    size, letters = puzzle["size"], puzzle["letters"]
    assert len(letters) == size * size
    runs = set()
    for word, path in zip(puzzle["words"], puzzle["paths"], strict=True):
        assert "".join(letters[tile] for tile in path) == word and len(set(path)) == len(path)
        assert all(touch(*pair, size) for pair in pairwise(path))
        for way in (path, path[::-1]):
            runs |= {tuple(way[a:b]) for b in range(len(way) + 1) for a in range(b)}
    rude = [(word, path) for word in offensive(language) for path in paths(word, letters, size)]
    assert [(word, path) for word, path in rude if path not in runs] == []
    return {word for word, _ in rude}


@pytest.fixture
def puzzle(pickpocket, tmp_path):
    def run(words, *options):
        if words:
            (tmp_path / "list.txt").write_text("\n".join(words.split()), "utf-8")
            options += ("--words", tmp_path / "list.txt")
        result = pickpocket("puzzle", "--seed", 1, "--json", *options)
        return result if result.status else json.loads(result.out)["puzzles"]

    return run


def test_a_week_s_words_are_on_every_sheet(puzzle):
    made = puzzle(SPELLING, "--count", 4)
    assert len({each["letters"] for each in made}) == 4
    for each in made:
        assert each["words"] == SPELLING.upper().split()
        check(each)


def test_the_size_is_the_smallest_that_will_do_and_the_seed_decides(puzzle):
    made = puzzle("stone notes onset zzyzx")
    assert made[0]["size"] == 4 and made == puzzle("stone notes onset zzyzx")
    assert made != puzzle("stone notes onset zzyzx", "--seed", 2)
    assert puzzle("cat dog")[0]["size"] == 3


def test_only_a_word_s_own_letters_may_spell_an_offensive_one(puzzle):
    for each in puzzle("hat sit its tin sea axe", "--size", 10, "--count", 3):
        assert check(each) == set()
    assert "ASS" in check(puzzle("class sat has")[0])
    assert "take S**T out of the list" in puzzle("cat shit").err


@pytest.mark.parametrize(("size", "language"), [(3, "en"), (5, "en"), (10, "en"), (5, "es")])
def test_dealt_lattices_are_clean(puzzle, size, language):
    made = puzzle("", "--size", size, "--language", language, "--count", 3)
    assert len({each["letters"] for each in made}) == 3
    for each in made:
        assert each["words"] and check(each, language) == set()


def test_the_tracer_agrees_with_a_plain_search():
    dice, found = random.Random(1), 0
    for size in (3, 4, 7, 10):
        words = {"".join(dice.choices("ABCDE", k=dice.randint(3, 6))) for _ in range(30)}
        board = Layout(size, unwanted := Unwanted(words), dice).board
        for tile in board.tiles:
            board.put(tile, dice.choice("ABCDEFG"))
        plain = sorted(path for word in words for path in paths(word, board.spelled(), size))
        assert sorted(tuple(board.numbers(path)) for path in unwanted.on(board)) == plain
        found += len(plain)
    assert found > 100


def test_it_says_how_many_would_fit(puzzle):
    said = puzzle("cab fed jig monk", "--size", 3).err
    assert "only 3 of the 4 words would fit a 3x3, with no room for MONK" in said
    many = " ".join(a + b + c for a in "bcdfgh" for b in "aeiouy" for c in "klmnpq")
    assert "has 216 words, past the limit of 200" in puzzle(many).err


@pytest.mark.parametrize("words", ["", "island minute often"])
def test_the_code_opens_the_lattice(puzzle, pickpocket, switch_on, words):
    (made,) = puzzle(words)
    code = made["code"]
    assert (
        json.loads(pickpocket("solve", code[:5], code[5:], "--json").out)["letters"]
        == made["letters"]
    )
    open_lattice(device := switch_on())
    choose(device, "code")
    device.press(*code, "ENTER")
    assert top(device).game.grid.letters == made["letters"]


def test_solve_takes_a_code_only_when_it_is_sure(puzzle, pickpocket):
    (made,) = puzzle("año niño", "--language", "es")
    solved = pickpocket("solve", made["code"], "--language", "es", "--summary")
    assert solved.out.split()[0] == made["letters"]
    assert "another language" in pickpocket("solve", made["code"]).err
    short = spelled_code(Grid("STONE", 4))
    assert "cannot make a square" in pickpocket("solve", short).err
    assert pickpocket("solve", short, "--code", "--summary").out.startswith("STONESTONESTONES ")
    assert "no lattice's code" in pickpocket("solve", "B" + short[1:], "--code").err


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_pdf_has_sheets_and_then_answers(puzzle, tmp_path, paper, width):
    options = "--language", "es", "--count", 2, "--paper", paper, "-o", tmp_path / "out.pdf"
    made = puzzle("niño canción Ñandú", *options)
    pages = PdfReader(tmp_path / "out.pdf").pages
    assert [round(page.mediabox.width) for page in pages] == [width] * 4
    texts = ["".join(page.extract_text().split()) for page in pages]
    for each, sheet, key in zip(made, texts[:2], texts[2:], strict=True):
        assert all(part in sheet for part in ("Nombre", "canción", each["letters"], each["code"]))
        assert "Soluciones" in key and "Ñandú" in key and "Soluciones" not in sheet


def test_a_sheet_s_command_solves_it_in_its_language(puzzle, pickpocket, tmp_path):
    puzzle("Kirche Straße", "--language", "de", "-o", tmp_path / "out.pdf")
    text = PdfReader(tmp_path / "out.pdf").pages[0].extract_text()
    assert "STRASSE" in pickpocket(*text.partition("pickpocket ")[2].split()).out


def test_a_hopeless_list_shows_progress_and_is_given_up_early():
    dice, told = random.Random(1), []
    words = ["".join(dice.sample("ABCDEFGHIJKLMNOP", 6)) for _ in range(20)]
    with pytest.raises(PickpocketError, match="would fit a 4x4"):
        next(Maker({"A": 1}, Unwanted([]), dice, told.append).hiding(words, 4))
    assert told == sorted(told) and len(set(told)) > 10 and told[-1] < 30


def test_lengths_keep_the_words_off_the_sheet(puzzle, tmp_path):
    puzzle("łąka żółw", "--language", "pl", "--lengths", "-o", tmp_path / "out.pdf")
    sheet, key = (page.extract_text() for page in PdfReader(tmp_path / "out.pdf").pages)
    assert "łąka" in key and "łąka" not in sheet and "lengths" in sheet


def test_nothing_is_lost_or_dropped_in_silence(pickpocket, tmp_path):
    (words := tmp_path / "list.txt").write_text("cat\ndog\ndon't\n")
    assert "is not a PDF" in pickpocket("puzzle", "--words", words, "-o", words).err
    assert "-o sheets.pdf" in pickpocket("puzzle").err
    said = pickpocket("puzzle", "--words", words, "--json").err
    assert "Not hidden: 1 with an apostrophe: don't" in said
