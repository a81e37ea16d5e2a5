"""The solver against brute force, on every interpreter."""

import random
from functools import cache
from itertools import product
from string import ascii_uppercase

import pytest

from lexicon.support import brute_force, spells, write_image
from pickpocket.lattice.grid import Grid, points
from pickpocket.lexicon import solver as solver_module
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE, Lexicon
from pickpocket.lexicon.solver import ALL, PLAIN, Solver
from pickpocket_dict.bundles import LANGUAGES, bundled_path
from pickpocket_dict.image import entries, open_image

RICH = "PERSLATGSINETERS"

# Runs unchanged on both interpreters: a Pico's way, with a small cache and look-ups between slices.
SOLVE = """
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver
solver, cache = Solver(), bytearray(4096)

def solve(line):
    path, letters, size, min_length, qu = line.split("\\t")
    lexicon, grid, found = Lexicon(path, cache), Grid(letters, int(size), qu == "True"), []
    totals = []
    for on_word in None, lambda *word: found.append(word):
        solver.start(lexicon, grid, int(min_length), on_word)
        while solver.step(3000):
            lexicon.lookup("STRAINERS")
        totals.append((solver.words, solver.points, solver.complete))
    lexicon.close()
    return found, totals
"""


@cache
def words_of(path):
    return dict(entries(open_image(path)))


def finish(solver, budget=100_000):
    slices = 1
    while solver.step(budget):
        slices += 1
    return slices


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """By line of input, the words that brute force finds, with their marks."""
    dice, found = random.Random(1), {}

    def add(path, alphabet, weights, sizes):
        words = words_of(path)
        in_order = list(words)
        for size in sizes:
            letters = "".join(dice.choices(alphabet, weights, k=size * size))
            min_length, qu = dice.choice([3, 3, 4, 5, 6]), "Q" in letters and dice.random() < 0.7
            right = brute_force(in_order, letters, size, min_length, qu)
            line = f"{path}\t{letters}\t{size}\t{min_length}\t{qu}"
            found[line] = [(word, words[word]) for word in right]

    for path in map(bundled_path, LANGUAGES):
        add(path, ascii_uppercase, open_image(path).frequencies[:26], range(3, 11))
    add(bundled_path("en"), "QUIETSA", None, [3, 4, 4, 5, 5])
    for alphabet in "S", "ES", "AB", "ESN", "ESTA":  # too many paths to keep
        add(bundled_path("en"), alphabet, None, [4, 10])
    every = ["".join(word) for length in range(3, 7) for word in product("AQU", repeat=length)]
    path = write_image(tmp_path_factory.mktemp("dense") / "a.ppd", dice.sample(every, 300))
    add(path, "AQU", None, [3, 3, 4, 4, 5, 6])
    return found


def check(line, right, found, totals):
    _, letters, size, _, qu = line.split("\t")
    assert [(word, marks) for word, marks, _ in found] == right
    assert all(spells(path, word, letters, int(size), qu == "True") for word, _, path in found)
    assert totals == [(len(right), sum(points(len(word)) for word, _ in right), True)] * 2


def test_it_agrees_with_brute_force_on_cpython(cases):
    scope = {}
    exec(SOLVE, scope)
    for line, right in cases.items():
        check(line, right, *scope["solve"](line))
    assert sum(map(len, cases.values())) > 5000


def test_it_agrees_with_brute_force_on_micropython(cases, any_micropython):
    code = SOLVE + "for line in sys.stdin.read().split('\\n'): print(solve(line))"
    printed = any_micropython.run(code, stdin="\n".join(cases)).splitlines()
    for (line, right), answer in zip(cases.items(), printed, strict=True):
        check(line, right, *eval(answer))


@pytest.fixture
def solved():
    """A solver that has finished a rich board, and the words that it gave."""
    solver, found = Solver(), []
    lexicon = Lexicon(str(bundled_path("en")), bytearray(16384))
    solver.start(lexicon, Grid(RICH, 4), 3, lambda *word: found.append(word))
    finish(solver)
    solver.start(lexicon, Grid(RICH, 4), 3)
    finish(solver)
    return solver, found


def of_kinds(found, kinds):
    return [word for word in found if (word[1] & ~1 or PLAIN) & kinds]


def test_counts_by_kind_length_and_first_letter(solved):
    solver, found = solved
    for kinds in PLAIN, EVERYDAY, OFFENSIVE, PLAIN | EVERYDAY, ALL:
        words = [word for word, _, _ in of_kinds(found, kinds)]
        assert solver.count(kinds) == len(words)
        assert solver.score(kinds) == sum(points(len(word)) for word in words)
        for length in range(1, 100):
            assert solver.count(kinds, length) == sum(len(word) == length for word in words)
        for letter in ascii_uppercase:
            assert solver.count(kinds, letter=letter) == sum(word[0] == letter for word in words)


@pytest.mark.parametrize("kinds", [PLAIN, EVERYDAY, ALL])
@pytest.mark.parametrize("leave_out", [False, True])
def test_browsing_fetches_any_page_and_keeps_the_totals(solved, kinds, leave_out):
    solver, found = solved
    without = {word: marks for word, marks, _ in found[::7]} if leave_out else {}
    right = [word for word in of_kinds(found, kinds) if word[0] not in without]
    for first in *range(0, len(right), 97), len(right) - 5, len(right), len(right) + 50:
        page = []
        solver.browse(kinds, first, 12, lambda *word, page=page: page.append(word), without)
        finish(solver, 2000)
        assert page == right[first : first + 12]
    assert (solver.words, solver.count(), solver.complete) == (len(found), len(found), True)


def test_a_search_stopped_early_is_partial_and_can_be_browsed(solved):
    solver, found = solved
    solver.start(open_image(bundled_path("en")), Grid(RICH, 4), 3)
    assert solver.step(10_000)
    so_far, page = solver.words, []
    solver.browse(ALL, 0, len(found), lambda *word: page.append(word))
    finish(solver)
    assert 0 < so_far < len(found)
    assert page == found[:so_far]
    assert not solver.complete


def test_the_budget_sets_the_slices_and_not_the_answer():
    solver, lexicon = Solver(), open_image(bundled_path("en"))
    assert not solver.step()
    results = {}
    for budget in 0, 500, 5000:
        solver.start(lexicon, Grid("STREAEDLP", 3))
        results[finish(solver, budget)] = solver.points
    assert list(results) == sorted(results, reverse=True)
    assert len(results) == 3
    assert len(set(results.values())) == 1


@pytest.mark.parametrize("size", [3, 4, 5, 8, 10])
def test_a_board_of_one_letter_does_not_blow_up(tmp_path, size):
    lengths = range(3, 65)
    words = ["A" * length for length in lengths] + ["A" * 30 + "B"]
    solver = Solver()
    solver.start(open_image(write_image(tmp_path / "a.ppd", words)), Grid("A", size), 3)
    assert finish(solver) < 100
    assert (solver.words, solver.complete) == (sum(n <= size * size for n in lengths), True)


def test_a_word_too_hard_to_trace_makes_the_list_partial(tmp_path, monkeypatch):
    monkeypatch.setattr(solver_module, "_PATIENCE", 1000)
    solver, lexicon = Solver(), open_image(write_image(tmp_path / "a.ppd", ["AAAA", "A" * 41]))
    solver.start(lexicon, Grid("AB", 9))
    finish(solver)
    assert (solver.words, solver.complete) == (1, False)


def test_a_rich_board_needs_no_memory_beyond_the_solver(mp32):
    code = """
import gc, micropython
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import Lexicon
from pickpocket.lexicon.solver import Solver
lexicon = Lexicon(sys.argv[1], bytearray(16384))
grid = Grid(sys.argv[2], 10)
gc.collect()
before = gc.mem_alloc()
solver = Solver()
solver.start(lexicon, grid, 3)
most = 0
while solver.step():
    gc.collect()
    most = max(most, gc.mem_alloc())
print(solver.words, most - before)
"""
    rows = [(RICH[row % 4 * 4 :][:4] * 3)[:10] for row in range(10)]
    words, held = map(int, mp32.run(code, str(bundled_path("en")), "".join(rows)).split())
    assert words > 1500
    assert held < 10_000
