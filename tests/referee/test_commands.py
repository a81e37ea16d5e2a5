import json

import pytest

from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_dict.pack import pack
from support.saved_as import SAVED_AS

PAIRS = "# old and new\nsing singer\n\nCORN\tCORNER\tsame\nmaple,example\n"
RECORD = "players AB CD\nletters MAPLEMAPLEXES\ndraw 13\nAB MAPLE Y\nCD MAPLE Y\n"


@pytest.fixture
def image(tmp_path):
    words = dict.fromkeys(["MAPLE", "AMPLE", "EXAMPLE", "SAMPLE", "EXAM", "EXES"], 0)
    path = tmp_path / "own.ppd"
    path.write_bytes(pack(words | {"SEX": OFFENSIVE}, language="en"))
    return path


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ("happy UNHAPPY", "same"),
        ("cat cater", "different"),
        ("running run", "same"),
        ("run running --why", "same ending -ING"),
        ("maple example --why", "different rearranged"),
        ("Haus Häuser --language de", "same"),
    ],
)
def test_root(pickpocket, arguments, printed):
    assert pickpocket("dict", "root", *arguments.split()) == (0, printed + "\n", "")


@pytest.mark.parametrize(
    "text",
    [*(save(PAIRS) for save in SAVED_AS.values()), '"Old";"New"\n' + PAIRS.replace(",", ";")],
    ids=lambda text: "",
)
def test_pairs_on_standard_input(pickpocket, text):
    assert pickpocket("dict", "root", "-", stdin=text) == (0, "same\ndifferent\ndifferent\n", "")


def test_an_own_english_image_gets_the_bundled_exceptions(pickpocket, image):
    assert pickpocket("dict", "root", "corn", "corner", "--dict", image).out == "different\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["cat"], "", "give two words"),
        (["cat", "cats", "cast"], "", "give two words"),
        (["cat", "c4ts"], "", "'c4ts' cannot be spelled"),
        (["", "cats"], "", "'' cannot be spelled"),
        (["-"], "cat cats\ndog\n", "standard input: line 2: give two words"),
        (["-"], "My list of steals\ncat cats\n", "line 1: give two words"),
        (["-"], b"\x89PNG\0\0\0\1\2", "not a text file"),
    ],
)
def test_bad_pairs(pickpocket, arguments, stdin, message):
    status, out, err = pickpocket("dict", "root", *arguments, stdin=stdin)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_plays(pickpocket, image, runtime):
    options = "--json", "--plays", "--dict", image, "--runtime", runtime
    result = pickpocket("replay", "-", *options, stdin=RECORD)
    assert json.loads(result.out)["plays"] == ["MAPLE+EX=EXAMPLE", "MAPLE+S=SAMPLE"]


def test_readable_plays_leave_out_offensive_words(pickpocket, image):
    result = pickpocket("replay", "-", "--plays", "--dict", image, stdin=RECORD)
    assert result.out.endswith("\nPlays left: MAPLE+EX=EXAMPLE MAPLE+S=SAMPLE\n")
