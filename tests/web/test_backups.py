"""Backups pass between the page and a device, and the page refuses what the host refuses."""

import json
import random
import struct
import zipfile
from pathlib import Path

import pytest
from steps import lattice_in_progress, resume_lattice

from pickpocket.errors import PickpocketError
from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.virtual.device import VirtualDevice
from pickpocket_host.flashing import backup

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


def restore(tab, path, answer="Restore"):
    tab.choose("Backups and help")
    with tab.page.expect_navigation():
        offer(tab, path)
        tab.choose(answer)
    tab.ready().shows(f"{path.name} has been restored")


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

    other = open_tab("phone", touch=True).wait_until_kept()
    restore(other, tmp_path / "back.zip")
    assert other.stored() == tab.stored()
    assert found in resume_lattice(other)


def test_version_1_replaces_the_saves_after_offering_a_copy_of_them(open_tab, tmp_path):
    tab = open_tab()
    lattice_in_progress(tab)
    tab.choose("Backups and help")
    before = tab.stored()
    offer(tab, RELEASED)
    tab.shows("backup.zip holds:")
    with tab.page.expect_download() as started:
        tab.choose("Back up mine first")
    assert backup.read(Path(started.value.path())) == before
    tab.choose("Cancel")
    assert tab.stored() == before
    tab.choose("Close")
    restore(tab, RELEASED, "Replace")
    assert tab.stored() == backup.read(RELEASED)


def test_what_a_backup_holds_is_said_before_anything_changes(open_tab, tmp_path):
    players = b'# pickpocket 1 0\n[["AB", 0], ["<i>", 1]]'
    names = "snaffle-game-en", "lattice-game-fr", "report-3", "lattice-best", "lattice-settings"
    names += ("snaffle-last",)
    files = {f"/saves/{name}.sav": b"" for name in names} | {"/saves/players.sav": players}
    backup.write(tmp_path / "b.zip", files)
    (tab := open_tab()).choose("Backups and help")
    offer(tab, tmp_path / "b.zip")
    assert tab.page.get_by_role("alertdialog").locator("p").inner_text().split("\n• ") == [
        "b.zip holds:", "Players: AB, <i>", "Unfinished games: 2",
        "Saved reports (Lattice): 1", "The last game of Snaffle", "Scores and standings",
        "Settings",
    ]  # fmt: skip
    tab.choose("Cancel")
    assert tab.stored() == {}


def test_a_devices_own_dictionary_comes_along_and_names_stay_text(open_tab, tmp_path):
    name = "<img src=x>"
    files = FILES | {
        f"/words/{name}.ppd": pack(dict.fromkeys(["LEAP", "DEALER"], 0), language="en")
    }
    backup.write(tmp_path / "own.zip", files)
    tab = open_tab()
    restore(tab, tmp_path / "own.zip")
    tab.press("BREAK", "LEFT")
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
    backup.write(tmp_path / "large.zip", {"/big": bytes(4 << 20)})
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


def test_one_that_a_file_manager_zipped_again_is_read(open_tab, tmp_path):
    def again(members):
        moved = {
            "My saves\\" + name.replace("é", "e\u0301"): data for name, data in members.items()
        }
        return moved | {
            "__MACOSX/._x": b"",
            "My saves/files/": b"",
            "My saves/files/.DS_Store": b"x",
        }

    tab = open_tab()
    restore(tab, rezipped(tmp_path / "b.zip", again))
    assert tab.stored().items() >= FILES.items()


def wrong_files(folder):
    """Each one's path, and why it is refused. Most would take long to unpack."""
    noise = random.Random(1).randbytes(9 << 20)
    (folder / "film.mp4").write_bytes(noise * 4)
    yield folder / "film.mp4", "not a backup, or"
    (folder / "disc.iso").write_bytes(bytes(65 << 20))
    yield folder / "disc.iso", "too large"
    with zipfile.ZipFile(folder / "photos.zip", "w") as archive:
        archive.writestr("a.jpg", noise)
    yield folder / "photos.zip", "not a backup made by"
    bomb = rezipped(folder / "bomb.zip", lambda m: m | {"files/x": bytes(40 << 20)})
    yield bomb, "no room"
    true, false = (struct.pack("<I", size) for size in (40 << 20, 1 << 20))
    (folder / "liar.zip").write_bytes(bomb.read_bytes().replace(true, false))
    yield folder / "liar.zip", "a damaged one"
    many = {f"files/{number}": b"" for number in range(2001)}
    yield rezipped(folder / "many.zip", lambda m: m | many), "no room"


def test_a_wrong_or_huge_file_never_reaches_micropython(open_tab, tmp_path):
    tab = open_tab()
    tab.choose("Backups and help")
    tab.page.evaluate("""async () => {
        const { Firmware } = await bench.module("firmware.js");
        Firmware.prototype.giveBytes = () => { throw Error("it was handed over"); };
    }""")
    for path, cause in wrong_files(tmp_path):
        offer(tab, path)
        tab.shows(cause)
        tab.page.get_by_role("alertdialog").get_by_role("button").click()


def test_no_flipped_bit_passes_for_a_zip_of_something_else(open_tab, tmp_path):
    """Version 1 has no list of its own, so it relies on this."""
    data = rezipped(tmp_path / "b.zip", dict).read_bytes()
    outcomes = open_tab().page.evaluate(
        """async (zip) => {
            const { listed } = await bench.module("zips.js");
            return [-1, ...zip.keys()].map((flipped) => {
                try {
                    const members = listed(Uint8Array.from(zip, (b, i) => b ^ (i === flipped)));
                    return JSON.stringify(members.map((m) => [m.name, [...m.unpack()]]));
                } catch {
                    return "refused";
                }
            });
        }""",
        list(data),
    )
    assert len(json.loads(outcomes[0])) == len(FILES) + 1
    assert set(outcomes) == {outcomes[0], "refused"}
