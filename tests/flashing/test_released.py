"""Picos and backups from each release, in tests/released, come through an update whole.

Each flash was written by that release's `image`, and its saves by that release's games. In all but
1/pico.zip, the insides of the pack and of the bundled dictionaries are zeroed to keep them small.
"""

import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from bench import files_in

from pickpocket_dict.bundles import bundled_path
from pickpocket_host.boards.loading import REFERENCE
from pickpocket_host.emulator.virtual.device import FLASH_FILE
from pickpocket_host.flashing import backup
from support.flash_files import FlashFiles
from support.harness import Rig
from support.lattice_play import choose, open_lattice
from support.released_scores import as_released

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
    assert "`--language de` makes it whole" in result.out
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
    assert set(SCORES.splitlines()) < set(as_released(printed).splitlines())


def updated(pickpocket, plug_in, tmp_path, name):
    """The device, its files before and after, and what `flash` said."""
    with zipfile.ZipFile(FILES.parent / name) as archive:
        archive.extractall(tmp_path / "device")
    before = files_in(tmp_path / "device" / FLASH_FILE)
    device = plug_in()
    result = pickpocket("flash", "--port", device.port)
    assert result.status == 0, result.err
    after = files_in(device.flash)
    theirs = {path for path in before if path.startswith(("/saves/", "/notes"))}
    assert len(theirs) > 10 and all(after[path] == before[path] for path in theirs)
    assert before.keys() <= after.keys() and "compressed" not in result.out
    doctor = pickpocket("device", "doctor", "--port", device.port)
    assert doctor.status == 0, doctor.out
    return device, before, after, result.out


@pytest.mark.slow
def test_the_second_release_s_usual_pico(pickpocket, plug_in, kept_cuts, tmp_path):
    """It has English, and French, Dutch and German cut to nine letters."""
    device, before, after, said = updated(pickpocket, plug_in, tmp_path, "2/pico.zip")
    assert all(reach(after[path]) == reach(before[path]) for path in before if ".ppd" in path)
    assert "`--language fr` makes it whole" in said and "texts in" not in said
    assert "Nothing to send" in pickpocket("flash", "--port", device.port).out
    assert pickpocket("flash", "--language", "de", "--port", device.port).status == 0
    assert files_in(device.flash)["/words/de.ppd"] == bundled_path("de").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("release", "12")
def test_a_pico_whose_own_list_took_a_language_s_name(
    pickpocket, plug_in, kept_cuts, tmp_path, release
):
    device, before, after, said = updated(pickpocket, plug_in, tmp_path, f"{release}/own.zip")
    assert all(after[path] == before[path] for path in before if path.startswith("/words/fr."))
    (own := tmp_path / "fr.ppd").write_bytes(before["/words/fr.ppd"])
    advice = said.split("To have both, give `")[1].split("`")[0].split()
    assert pickpocket("flash", *advice, "--dict", own, "--port", device.port).status == 0
    files = files_in(device.flash)
    assert files["/words/fr-2.ppd"] == own.read_bytes()
    assert files["/words/fr.ppd"] == bundled_path("fr").read_bytes()


def test_the_second_release_s_backup(pickpocket, plug_in, small_words):
    files = FILES.with_name("2")
    device = plug_in()
    port = "--port", device.port
    assert pickpocket("flash", "--board", REFERENCE, "--language", "en", *port).status == 0
    assert pickpocket("device", "restore", files / "backup.zip", *port).status == 0
    assert pickpocket("flash", *port).status == 0
    assert backup.read(files / "backup.zip").items() <= files_in(device.flash).items()
    assert (
        as_released(pickpocket("device", "scores", "--csv", *port).out)
        == (files / "scores.csv").read_text()
    )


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
    assert as_released(pickpocket("device", "scores", "--csv", *port).out) == SCORES
