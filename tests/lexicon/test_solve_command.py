"""`pickpocket solve`."""

import json

import pytest

from lexicon.support import write_image
from pickpocket.lexicon.reader import EVERYDAY, OFFENSIVE

BOARD = "LOAXXDXXS"
WORDS = {"LOAD": EVERYDAY, "LOADS": 0, "ADO": 0, "ADOS": 0, "QUIT": 0, "ODAX": OFFENSIVE}
RUNTIMES = pytest.mark.parametrize("runtime", ["cpython", "micropython"])


@pytest.fixture
def solve(pickpocket, tmp_path):
    image = write_image(tmp_path / "words.ppd", WORDS)
    return lambda *arguments, **stdin: pickpocket("solve", "--dict", image, *arguments, **stdin)


@RUNTIMES
def test_json(solve, runtime):
    status, out, err = solve(BOARD, "--json", "--runtime", runtime)
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "size": 3,
        "letters": BOARD,
        "complete": True,
        "points": 4,
        "words": [
            {"word": "LOAD", "points": 1, "path": [0, 1, 2, 5], "mark": "everyday"},
            {"word": "LOADS", "points": 2, "path": [0, 1, 2, 5, 8]},
            {"word": "ODAX", "points": 1, "path": [1, 5, 2, 4], "mark": "offensive"},
        ],
    }


def test_the_readable_list_leads_with_long_words_and_hides_offensive_ones(solve):
    assert solve(BOARD).out.splitlines() == [
        "  L  O  A",
        "  X  X  D",
        "  X  X  S",
        "",
        "5 letters, 2 points each",
        "  LOADS",
        "4 letters, 1 point each",
        "  LOAD",
        "",
        "3 words of 4 letters or more, 4 points",
        "That counts 1 offensive word, which --all shows.",
        "Dictionary: words.ppd.",
    ]
    assert "  LOAD ODAX\n" in solve(BOARD, "--all").out


def test_it_names_the_dictionary_that_it_used(pickpocket):
    assert "Dictionary: English (--language" in pickpocket("solve", BOARD).out
    assert "Dictionary: German" in pickpocket("solve", BOARD, "--language", "de").out


@pytest.mark.parametrize(
    "typed",
    [
        ["loaxxdxxs"],
        ["Loa/xxd/xxs"],
        ["LOA, XXD, XXS"],
        ["loa", "xxd", "xxs"],
        ["l o a x x d x x s"],
        ["lôàxxdxxs"],
        ["lo\u0302axxdxxs"],
    ],
)
def test_letters_are_taken_as_people_type_them(solve, typed):
    assert solve(*typed, "--summary") == (0, f"{BOARD} 3 4\n", "")


@RUNTIMES
def test_size_min_length_and_qu(solve, runtime):
    def summary(*arguments):
        return solve(*arguments, "--summary", "--runtime", runtime).out.strip()

    assert summary("abcd", "--size", 3) == "ABCDABCDA 0 0"
    assert summary(BOARD, "--min-length", 3) == f"{BOARD} 4 5"
    assert summary(BOARD, "--min-length", 5) == f"{BOARD} 1 2"
    assert summary("QITXXXXXX") == "QITXXXXXX 0 0"
    assert summary("QITXXXXXX", "--qu") == summary("QuIT/XXX/XXX", "--qu") == "QITXXXXXX 1 1"


def test_letters_fold_by_the_dictionary_s_language(pickpocket):
    solution = json.loads(pickpocket("solve", "tüxxrxxx", "--language", "de", "--json").out)
    assert solution["letters"] == "TUEXXRXXX"
    assert "TUER" in [entry["word"] for entry in solution["words"]]


@RUNTIMES
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lattice_a_line(solve, runtime, encoding):
    stdin = f"# two boards\r\nloa\txxd\txxs\r\n\r\n{'E' * 100}".encode(encoding)
    result = solve("-", "--summary", "--runtime", runtime, stdin=stdin)
    assert result == (0, f"{BOARD} 3 4\n{'E' * 100} 0 0\n", "")


@RUNTIMES
def test_many_lattices_as_json_and_none_at_all(solve, runtime):
    lines = solve("-", "--json", "--runtime", runtime, stdin=f"{BOARD}\n" * 60).out.splitlines()
    assert [json.loads(line)["points"] for line in lines] == [4] * 60
    assert solve("-", "--summary", "--runtime", runtime) == (0, "", "")


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["abcde"], "", "5 letters cannot make a square"),
        (["abcd"], "", "4 letters cannot make a square"),
        (["a" * 121], "", "121 letters cannot make a square"),
        (["a" * 10, "--size", 3], "", "10 letters are too many for 9 tiles"),
        (["abc/de/fghi"], "", "the row DE does not have 3 letters"),
        (["abc4efghi"], "", "'4' is not a letter"),
        (["абвгдежзи"], "", "'А' is not a letter"),
        (["//", "--size", 3], "", "no letters"),
        ([BOARD, "--size", 11], "", "--size"),
        ([BOARD, "--min-length", 2], "", "--min-length"),
        ([BOARD, "--json", "--summary"], "", "not both"),
        (["-", "--summary"], f"{BOARD}\n\nabc\n", "stdin, line 3: 3 letters"),
        (["-", "--summary"], b"\0\1\2\3\xff" * 9, "stdin: not a text file"),
    ],
)
def test_bad_input_gets_one_line(solve, arguments, stdin, cause):
    status, out, err = solve(*arguments, stdin=stdin)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
