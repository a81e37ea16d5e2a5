"""Backups pass between the page and a device, and the page refuses what the host refuses."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from steps import lattice_in_progress, resume_lattice

from pickpocket.errors import PickpocketError
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.virtual.device import VirtualDevice
from pickpocket_host.flashing import backup
from pickpocket_host.web.onpage import backups

RELEASED = Path(__file__).parent.parent / "released/1/backup.zip"
FILES = {"/saves/a.sav": b"1", "/saves/b.sav": b"2" * 900, "/lib/é.py": b"x = 1", "/empty": b""}


def download(tab, path):
    with tab.page.expect_download() as started:
        tab.choose("Download a backup")
    started.value.save_as(path)
    return path


def offer(tab, path):
    with tab.page.expect_file_chooser() as opened:
        tab.choose("Restore a backup")
    opened.value.set_files(path)


def restore(tab, path, *answers):
    tab.choose("Backups and help")
    with tab.page.expect_navigation():
        offer(tab, path)
        for answer in answers:
            tab.choose(answer)
    tab.ready()


def rezipped(path, change):
    """A backup of FILES, with `change` made to its members."""
    backup.write(path, FILES)
    with zipfile.ZipFile(path) as archive:
        members = change({name: archive.read(name) for name in archive.namelist()})
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            if data is not None:
                archive.writestr(name, data)
    return path


def test_a_game_moves_to_a_device_and_back(open_tab, pickpocket, mp64, tmp_path, monkeypatch):
    monkeypatch.setenv("PICKPOCKET_BACKUPS", str(tmp_path / "backups"))
    tab = open_tab()
    found = lattice_in_progress(tab)
    tab.choose("Backups and help")
    out = download(tab, tmp_path / "out.zip")
    assert backup.read(out) == tab.stored()

    with VirtualDevice(load_board(REFERENCE), tmp_path / "device", mp64) as device:
        port = "--port", device.port
        assert pickpocket("device", "restore", out, *port).status == 0
        assert pickpocket("device", "backup", tmp_path / "back.zip", *port).status == 0

    other = open_tab("phone")
    restore(other, tmp_path / "back.zip")
    assert other.stored() == tab.stored()
    assert found in resume_lattice(other)


def test_version_1_replaces_the_saves_after_offering_a_copy_of_them(open_tab, tmp_path):
    tab = open_tab()
    lattice_in_progress(tab)
    tab.choose("Backups and help")
    before = tab.stored()
    offer(tab, RELEASED)
    with tab.page.expect_download() as started:
        tab.choose("Back up these first")
    assert backup.read(Path(started.value.path())) == before
    tab.choose("Cancel")
    assert tab.stored() == before
    tab.choose("Close")
    restore(tab, RELEASED, "Replace")
    assert tab.stored() == backup.read(RELEASED)


def test_a_devices_own_dictionary_comes_along_and_names_stay_text(open_tab, tmp_path):
    name = "<img src=x>"
    files = FILES | {
        f"/words/{name}.ppd": pack(dict.fromkeys(["LEAP", "DEALER"], 0), language="en")
    }
    backup.write(tmp_path / "own.zip", files)
    tab = open_tab()
    restore(tab, tmp_path / "own.zip")
    tab.press("LEFT")
    assert name in tab.text() and tab.page.locator("img").count() == 0
    tab.press("ENTER", "DOWN", "ENTER")
    assert tab.screen() == "LatticeMenu"
    tab.choose("Backups and help")
    assert backup.read(download(tab, tmp_path / "again.zip")).items() >= files.items()


ABOUT = "pickpocket-backup.json"
FAULTS = {
    "<b>/a is not in its list": lambda m: m | {"files/<b>/a": b""},
    "/saves/a.sav is missing": lambda m: m | {"files/saves/a.sav": None},
    "/saves/a.sav has changed": lambda m: m | {"files/saves/a.sav": b"9"},
    "needs a newer Pickpocket": lambda m: m | {ABOUT: json.dumps({"version": 3})},
    "not a backup made by": lambda m: m | {ABOUT: None},
    "a damaged one": lambda m: m | {ABOUT: "[]"},
    "/../x is not": lambda m: {ABOUT: '{"version": 1}', "files/../x": b""},
}


def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(open_tab, tmp_path):
    tab = open_tab()
    lattice_in_progress(tab)
    tab.choose("Backups and help")
    before = tab.stored()
    backup.write(tmp_path / "large.zip", {"/big": bytes(6 << 20)})
    (tmp_path / "empty.zip").touch()
    paths = {"no room": tmp_path / "large.zip", "not a backup": tmp_path / "empty.zip"}
    for number, (cause, change) in enumerate(FAULTS.items()):
        paths[cause] = rezipped(tmp_path / f"{number}.zip", change)
        with pytest.raises(PickpocketError):
            backup.read(paths[cause])
    for cause, path in paths.items():
        offer(tab, path)
        if cause == "no room":
            tab.choose("Replace")
        tab.shows(cause)
        tab.page.get_by_role("alertdialog").get_by_role("button").click()
        assert tab.stored() == before


def test_one_that_a_file_manager_zipped_again_is_read(tmp_path):
    def again(members):
        moved = {
            "My saves\\" + name.replace("é", "e\u0301"): data for name, data in members.items()
        }
        return moved | {
            "__MACOSX/._x": b"",
            "My saves/files/": b"",
            "My saves/files/.DS_Store": b"x",
        }

    assert backups.read(rezipped(tmp_path / "b.zip", again).read_bytes()) == FILES


def test_no_flipped_bit_passes_for_a_backup_of_something_else():
    data, refused = backups.write(FILES, "1", (2026, 1, 2, 0, 3, 4)), 0
    assert zipfile.ZipFile(io.BytesIO(data)).testzip() is None
    for at in range(len(data)):
        try:
            assert backups.read(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]) == FILES, at
        except backups.Refused:
            refused += 1
    assert refused > len(data) // 2
