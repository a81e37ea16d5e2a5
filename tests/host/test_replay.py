import json

import pytest

from support.saved_as import SAVED_AS

RECORD = """\
players AB CD
letters MAPLEEXS  # in order
draw 5
AB MAPLE Y
draw 2
CD MAPLE+EX=EXAMPLE Y
AB -
AB ZEBRA Y
"""
RESULT = {
    "pool": "",
    "left": 1,
    "players": [
        {"initials": "AB", "score": -2, "words": []},
        {"initials": "CD", "score": 5, "words": ["EXAMPLE"]},
    ],
    "winners": ["CD"],
}
START = "players AB CD EF\nletters CATCATRSX\ndraw 8\n"


@pytest.fixture
def replay(pickpocket, tmp_path):
    def run(record, *options):
        path = tmp_path / "game.txt"
        path.write_bytes(record if isinstance(record, bytes) else record.encode())
        return pickpocket("replay", path, *options)

    return run


def seats(result):
    return [(player["score"], player["words"]) for player in json.loads(result.out)["players"]]


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_json(replay, runtime):
    assert replay(RECORD, "--json", "--runtime", runtime) == (0, json.dumps(RESULT) + "\n", "")


def test_plain_output_from_standard_input(pickpocket):
    result = pickpocket("replay", "-", stdin=RECORD)
    assert (
        result.out == "AB   -2\nCD    5  EXAMPLE\nPool: empty; letters left: 1\nHighest score: CD\n"
    )


@pytest.mark.parametrize(
    "record",
    [
        *(save(RECORD) for save in SAVED_AS.values()),
        RECORD.lower(),
        RECORD.replace(" ", "\t"),
        RECORD.replace(" ", "\u00a0"),
        RECORD.replace("+EX=", " + EX = "),
        RECORD.replace("CD MAPLE", "CD AB:MAPLE"),
        RECORD.replace("MAPLE Y", "Maplé yes"),
        "snaffle 1\n" + RECORD,
    ],
    ids=lambda record: "",
)
def test_the_same_record_written_another_way(replay, record):
    assert json.loads(replay(record, "--json").out) == RESULT


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ("AB TCA Y", [(1, ["TCA"]), (0, []), (0, [])]),
        ("AB CAT N", [(-1, []), (0, []), (0, [])]),
        ("AB AT Y", [(-1, []), (0, []), (0, [])]),
        ("AB CAT Y\nEF CAT Y\nCD CAT+R=CART Y", [(1, ["CAT"]), (2, ["CART"]), (0, [])]),
        ("AB CAT Y\nEF CAT Y\nCD AB:CAT+R=CART Y", [(0, []), (2, ["CART"]), (1, ["CAT"])]),
        ("AB CAT Y\nCD EF:CAT+R=CART Y", [(1, ["CAT"]), (-1, []), (0, [])]),
        ("AB CAT Y\nAB CAT Y\nCD CART Y", [(2, ["CAT", "CAT"]), (-1, []), (0, [])]),
    ],
)
def test_moves(replay, moves, expected):
    assert seats(replay(START + moves, "--json")) == expected


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("", "line 1: a line such as 'players AB CD'"),
        ("players AB\n", "line 1: a game has 2, 3 or 4 players"),
        ("players AB ab\n", "line 1: two players have the initials AB"),
        ("players ANN BO\n", "line 1: ANN is not one or two initials"),
        ("players A B\ndraw 1\n", "line 2: a line 'letters"),
        ("players A B\nletters AB3\n", "line 2: letters needs letters"),
        ("players A B\nseed x\n", "line 2: seed needs a whole number"),
        ("snaffle 3\n", "line 1: version 3 needs a newer Pickpocket"),
        (START + "seed 4", "line 4: the letters were given already"),
        (START + "draw 2", "line 4: draw 2, with 1 left"),
        (START + "draw -1", "line 4: draw needs a whole number"),
        (START + "XY CAT Y", "line 4: XY is no keyword and no player"),
        (START + "AB CAT", "line 4: a claim is a word and then the table's answer"),
        (START + "AB C4T Y", "line 4: 'C4T' is not WORD"),
        (START + "AB CAT+R Y", "line 4: 'CAT+R' is not WORD"),
        (START + "end\nAB CAT Y", "line 5: the game is already over"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
    ],
)
def test_bad_records(replay, record, message):
    status, out, err = replay(record)
    assert (status, out) == (2, "") and err.count("\n") == 1
    assert f"game.txt: {message}" in err


def test_a_missing_record(pickpocket):
    assert pickpocket("replay", "no.txt") == (
        2,
        "",
        "pickpocket: no.txt: No such file or directory\n",
    )
