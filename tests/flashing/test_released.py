"""A Pico and a backup from the first release, in tests/released/1, come through an update whole."""

import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from bench import files_in

from pickpocket_host.boards.loading import REFERENCE
from pickpocket_host.flashing import backup
from support.flash_files import FlashFiles
from support.harness import Rig
from support.lattice_play import choose, open_lattice

FILES = Path(__file__).parents[1] / "released" / "1"
SCORES = (FILES / "scores.csv").read_text()


@pytest.mark.slow
def test_the_pico(pickpocket, plug_in, kept_cuts, tmp_path):
    """It has the four languages, 6 reports, 5 days and 20 tables, and 24 KB free."""
    with zipfile.ZipFile(FILES / "pico.zip") as archive:
        archive.extractall(tmp_path / "device")
    device = plug_in()
    before = files_in(device.flash)
    result = pickpocket("flash", "--port", device.port)
    assert result.status == 0 and "with en, fr, nl, de and" in result.out
    assert "code is compressed" in result.out and "texts in" not in result.out
    after = files_in(device.flash)
    for path in before:
        if path.endswith(".ppd"):
            assert reach(after[path]) == reach(before[path]), path
        elif path.startswith(("/saves/", "/notes")):
            assert after[path] == before[path]
    assert device.game().view().screen == "Welcome"
    doctor = pickpocket("device", "doctor", "--port", device.port)
    assert doctor.status == 0, doctor.out
    device.close()

    # The next game that is filed gathers the tables into one file.
    flash = bytearray(device.flash.read_bytes())
    rig = Rig(None, files=FlashFiles(flash), date=datetime(2026, 12, 25))
    open_lattice(rig)
    rig.press("ENTER", "BREAK", "END", "BREAK")
    choose(rig, "best")
    assert "PLAYER" in rig.view() and rig.app.storage.names("best-") == []
    device.flash.write_bytes(flash)
    printed = pickpocket("device", "scores", "--csv", "--port", plug_in().port).out
    assert set(SCORES.splitlines()) < set(printed.splitlines())


def reach(image):
    """The length to which an image is whole, or 0 for any."""
    return image[27]


def test_the_backup(pickpocket, plug_in, small_words):
    device = plug_in()
    port = "--port", device.port
    assert pickpocket("flash", "--board", REFERENCE, *port).status == 0
    assert pickpocket("device", "restore", FILES / "backup.zip", *port).out.startswith(
        "Restored 42"
    )
    assert pickpocket("flash", "--language", "fr", *port).status == 0
    assert backup.read(FILES / "backup.zip").items() <= files_in(device.flash).items()
    assert pickpocket("device", "scores", "--csv", *port).out == SCORES
