"""A game that crashes under a key script is reported in its own source, on every runtime."""

import os
import shutil
import subprocess
import sys

import pytest

from pickpocket_host.emulator.chip.process import ChipFault
from pickpocket_host.emulator.crashes import Crash, noticing_crashes
from pickpocket_host.emulator.view import Rect, View
from pickpocket_host.packing.firmware import FIRMWARE
from support.example_game import EXAMPLE

LINE = "self._typed = self._typed[:-1]"


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_crash_names_its_file_line_and_function(tmp_path, runtime):
    shutil.copytree(FIRMWARE, package := tmp_path / "pickpocket")
    shutil.copytree(EXAMPLE, package / "chain")
    games, screen = package / "games.py", package / "chain" / "screens" / "play.py"
    games.write_text(games.read_text().replace('"lattice")', '"lattice", "chain")'))
    number = screen.read_text().partition(LINE)[0].count("\n") + 1
    screen.write_text(screen.read_text().replace(LINE, "self._chain.score //= 0"))
    (tmp_path / "keys").write_text("press ENTER DOWN DOWN ENTER\npress DELETE\ntext\n")
    command = [sys.executable, "-m", "pickpocket_host", "play", "--runtime", runtime]
    command += ["--script", "keys", "--data", "data"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    log = (tmp_path / "data" / "crash.log").read_text()
    assert (done.returncode, done.stdout) == (70, "")
    assert done.stderr == "pickpocket: keys: line 2: the firmware crashed\n" + log
    assert f'chain/screens/play.py", line {number}, in key\n' in log
    assert log.splitlines()[-1].startswith("ZeroDivisionError") and "pickpocket_host" not in log


def test_a_chip_s_traceback_is_a_crash_and_a_hang_is_not():
    traceback = (
        'Traceback (most recent call last):\n  File "ui/a.py", line 3, in key\nKeyError: 1\n'
    )
    with pytest.raises(Crash) as raised, noticing_crashes():
        raise ChipFault("the firmware failed", f"\n{traceback}\n>>> ".replace("\n", "\r\n"))
    assert str(raised.value) == traceback
    with pytest.raises(ChipFault), noticing_crashes():
        raise ChipFault("the chip hangs")


def test_a_character_that_the_fonts_lack_reads_as_a_box():
    notes = [("text", (0, 0, 9, 9), ("\0 oui \0", 0))]
    assert str(View("Play", notes, Rect(0, 0, 99, 99))) == "□ oui □"
