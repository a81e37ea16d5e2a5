"""What users stored with the second release must open whole. Never change the files in 2/."""

import shutil
from datetime import datetime
from pathlib import Path

import pytest

from support.harness import Rig, top
from support.lattice_play import open_lattice
from support.released_scores import as_released

FILES = Path(__file__).with_name("2")


@pytest.fixture
def rig(tmp_path):
    shutil.copytree(FILES / "saves", tmp_path / "saves")
    yield Rig(tmp_path / "saves", date=datetime(2026, 12, 25, 21))
    assert not list(tmp_path.glob("saves/*.bad*"))


def test_settings_and_snaffle_s_game(rig):
    rig.press("ENTER")
    assert "Réglages" in rig.view()
    rig.press("ENTER", "ENTER")
    assert "CRUST" in rig.view() and "98" in rig.view()


def test_lattice_s_game(rig):
    open_lattice(rig)
    assert "CAQXQXMP" in rig.view()
    rig.press("ENTER")
    assert top(rig).game.grid.letters == "INIEDMTALNIXMRNNPGLIYISNR"


def test_exports(pickpocket):
    saves = FILES / "saves"
    printed = pickpocket("scores", "--csv", "--data", saves).out
    assert "\never,,snaffle," in printed
    assert as_released(printed) == (FILES / "scores.csv").read_text()
    assert pickpocket("report", "--data", saves).out == (FILES / "report.txt").read_text()
    assert "KI   12  RUSTIC BEREFT BUSBOY" in pickpocket("replay", saves / "snaffle-last.sav").out
