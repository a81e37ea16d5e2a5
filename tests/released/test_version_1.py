"""What users stored with the first release must open whole. Never change the files in 1/."""

import json
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from pickpocket_host.boards.loading import load_board
from support.harness import Rig, top
from support.lattice_play import choose, open_lattice

FILES = Path(__file__).with_name("1")


@pytest.fixture
def rig(tmp_path):
    shutil.copytree(FILES / "saves", tmp_path / "saves")
    yield Rig(tmp_path / "saves", date=datetime(2026, 12, 25, 21))
    assert not list(tmp_path.glob("saves/*.bad*"))


def test_snaffle_s_saves(rig):
    assert rig.app.settings["sound"] is False
    rig.press("ENTER", "ENTER", "ENTER")
    assert (top(rig).game.pool, top(rig).game.players[0].words) == ("EX", ["MAPLE"])
    rig.press("PAUSE", "D", "Y", "T")
    assert "AB 1 1 2" in rig.view()
    rig.press("BREAK", "S")
    assert "Time for a claim 10 s" in rig.view()
    rig.press("UP", "UP", "ENTER")
    assert "ZORP" in rig.view()


def test_lattice_s_saves(rig):
    open_lattice(rig)
    rig.press("ENTER")
    assert "ALTO" in top(rig).game.lists[0]
    rig.press("BREAK", "END", "BREAK")
    assert "3x3 5:00" in rig.view()
    choose(rig, "best")
    rig.press("RIGHT")
    assert "D3x300 EN 1 PLAYER" in rig.view()


def test_exports(pickpocket):
    saves = FILES / "saves"
    assert "Words found (1)\nLEAP" in pickpocket("report", "--data", saves).out
    assert "2026-12-25,en,D3x300,PLAYER" in pickpocket("scores", "--csv", "--data", saves).out
    assert "AB    2  ZORP" in pickpocket("replay", saves / "snaffle-last.sav").out


def test_a_record_s_seed_keeps_its_letters(pickpocket):
    result = pickpocket("replay", "-", "--json", stdin="players A B\nseed 7\ndraw 30")
    assert json.loads(result.out)["pool"] == "EAUCKTNIAIIIHSRPNLMSNRFTEQNCDP"


def test_an_image_and_a_board_file(pickpocket):
    assert pickpocket("dict", "dump", "--dict", FILES / "words.ppd").out == "CAT\nCATS\nDOG\n"
    assert load_board(FILES / "board.json")["name"] == "pico-ili9341"
