"""Filling a lattice (L6), scoring (L5) and tracing a word (L4)."""

import random
from itertools import islice

import pytest

from lexicon.support import brute_force, spells
from pickpocket.errors import PickpocketError
from pickpocket.lattice.grid import Grid, points
from pickpocket.lexicon import laying


def test_l5_points_by_length():
    assert list(map(points, range(3, 18))) == [1, 1, 2, 3, 5, 7, 9, 12, 15, 18, 21, 25, 29, 33, 37]
    assert points(25) == 69


def test_l6_letters_that_run_out_start_again():
    assert Grid("ABCD", 3).letters == "ABCDABCDA"
    assert Grid("S", 4).letters == "S" * 16


@pytest.mark.parametrize(
    ("letters", "size"), [("", 3), ("A" * 10, 3), ("A", 2), ("A", 11), ("AbC", 3), ("AÉA", 3)]
)
def test_a_grid_refuses_what_does_not_fit(letters, size):
    with pytest.raises(PickpocketError):
        Grid(letters, size)


@pytest.mark.parametrize(
    ("letters", "size", "word", "there"),
    [
        ("MISINRPRETETATIXXXNOXXXXX", 5, "MISINTERPRETATION", True),
        ("EXHAITSUONBBBBBB", 4, "EXHAUSTION", True),
        ("XXLOADXXXXXXXXXX", 4, "LOAD", False),  # a row does not run on into the next
        ("OXXXAXXXDXXXLXXX", 4, "LOAD", False),  # the top does not touch the bottom
        ("DXXXXAXXXXOXXXXL", 4, "LOAD", True),
        ("LAXDOXXXX", 3, "LOAD", True),  # a path may cross itself
        ("LOADXXXXX", 3, "LOAD", False),
        ("DOLXXAXXR", 3, "DOLLAR", False),  # one tile cannot serve twice
        ("DOLXLAXXR", 3, "DOLLAR", True),
        ("ROXAXXXXX", 3, "ROAR", False),
        ("SEXXEXXXXEXXXXDX", 4, "SEED", True),  # the first E tried is a dead end
        ("TEXXXXXXXXSTXXET", 4, "TEST", True),
        ("AQXAUXXXX", 3, "AQUA", True),
        ("QIXXTXXXX", 3, "QUIT", False),
        ("DEAR", 3, "READ", True),
        ("ABCD", 3, "ABACA", False),
        ("X" * 96 + "LOAD", 10, "LOAD", True),
        ("X" * 30 + "LOAD" + "X" * 66, 10, "LOAD", True),
        ("X" * 62 + "LOAD" + "X" * 34, 10, "LOAD", True),
        ("ABCD", 3, "a?É", False),
    ],
)
def test_l4_a_word_follows_tiles_that_touch(letters, size, word, there):
    grid = Grid(letters, size)
    path = grid.find_path(word)
    assert spells(path, word, grid.letters, size) if there else path is None


def test_q_can_read_as_qu_even_half_typed():
    grid = Grid("QIXXTXXXX", 3, qu=True)
    paths = [grid.find_path(word) for word in ("", "Q", "QU", "QUIT", "IQ", "QI", "QUU", "U")]
    assert paths == [[], [0], [0], [0, 1, 4], [1, 0], None, None, None]


def test_find_path_agrees_with_brute_force_on_few_letters():
    dice, found = random.Random(1), 0
    for _ in range(400):
        size, alphabet = dice.randint(3, 10), "ABCD"[: dice.randint(2, 4)]
        letters = "".join(dice.choices(alphabet, k=size * size))
        word = "".join(dice.choices(alphabet, k=dice.randint(1, 9 if size < 6 else 6)))
        path = Grid(letters, size).find_path(word)
        assert bool(path) == bool(brute_force([word], letters, size, 1))
        assert path is None or spells(path, word, letters, size)
        found += bool(path)
    assert 200 < found < 380


@pytest.mark.parametrize(
    ("letters", "size", "word", "there"),
    [
        *(("A", size, "A" * min(size * size, 64), True) for size in range(3, 11)),
        ("A", 5, "A" * 26, False),
        ("A", 10, "A" * 39 + "B", False),
        ("A" * 99 + "B", 10, "A" * 39 + "B", True),
        ("B" + "A" * 98 + "B", 10, "BAB" + "A" * 30, False),
        ("B" + "A" * 98 + "B", 10, "A" * 30 + "BAB", False),
        ("B" + "A" * 98 + "B", 10, "B" + "A" * 7 + "B", False),
        ("AB", 10, "AB" * 20, True),
        ("AAB", 6, "A" * 13, False),  # two fields of 12
    ],
)
def test_one_or_two_letters_take_few_steps(letters, size, word, there):
    steps = list(islice(Grid(letters, size).trace(word), 1000))
    assert len(steps) < 1000
    assert bool(steps and steps[-1]) == there


def test_a_hopeless_search_ends():
    assert Grid("AB", 9).find_path("A" * 41) is None  # diagonal steps cannot cover a chessboard


def random_searches():
    dice = random.Random(2)
    for _ in range(1500):
        size, alphabet = dice.randint(3, 10), "QUABCDE"[: dice.randint(3, 7)]
        letters = "".join(dice.choices(alphabet, k=size * size))
        yield (
            letters,
            size,
            dice.random() < 0.3,
            "".join(dice.choices(alphabet, k=dice.randint(1, 9))),
        )


def test_the_quick_search_and_the_careful_one_choose_the_same_path(monkeypatch):
    paths = [Grid(*grid).find_path(word) for *grid, word in random_searches()]
    monkeypatch.setattr(laying, "lay", lambda *arguments: laying.UNSURE)
    assert [Grid(*grid).find_path(word) for *grid, word in random_searches()] == paths
    assert 500 < sum(map(bool, paths)) < 1400


def test_micropython_chooses_the_same_paths(any_micropython):
    code = """
from pickpocket.lattice.grid import Grid
for line in sys.stdin.read().split("\\n"):
    letters, size, qu, word = line.split()
    print(Grid(letters, int(size), qu == "True").find_path(word))
"""
    lines = "\n".join(" ".join(map(str, search)) for search in random_searches())
    paths = [str(Grid(*grid).find_path(word)) for *grid, word in random_searches()]
    assert any_micropython.run(code, stdin=lines).splitlines() == paths
