"""A backup is checked whole before a board is touched, and restored all or nothing."""

import struct
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from bench import after_each_cut, files_in, put, save

from pickpocket.errors import PickpocketError
from pickpocket.system.storage import Storage
from pickpocket_host.emulator.virtual.device import FLASH_FILE
from pickpocket_host.flashing import backup
from pickpocket_host.flashing.remote import Remote
from pickpocket_host.packing.contents import NOTICE
from support.flash_files import FlashFiles

OLD = {"/saves/a.sav": save("1"), "/saves/b.sav": save("2" * 900), "/notes.txt": b"old"}
NEW = {"/saves/a.sav": save("3"), "/saves/c.sav": save("4" * 900), "/notes.txt": b"new"}
NEW |= {"/lib/é.py": b"x = 1"}


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def version_1(path, files):
    about = {"pickpocket-backup.json": '{"version": 1}'}
    return zipped(path, about | {"files" + place: data for place, data in files.items()})


def members_of(path, files):
    backup.write(path, files)
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("write", [backup.write, version_1])
def test_no_flipped_bit_passes_for_a_backup_of_something_else(tmp_path, write):
    write(path := tmp_path / "b.zip", OLD)
    data, refused = path.read_bytes(), 0
    for at in range(len(data)):
        for bit in (1, 64):
            path.write_bytes(data[:at] + bytes([data[at] ^ bit]) + data[at + 1 :])
            try:
                assert backup.read(path) == OLD, at
            except PickpocketError:
                refused += 1
    assert refused > len(data)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"files/saves/a.sav": None}, "/saves/a.sav is missing"),
        ({"files/saves/a.sav": b""}, "/saves/a.sav has changed"),
        ({"files/saves/z.sav": b""}, "/saves/z.sav is not in its list"),
    ],
)
def test_a_backup_that_was_zipped_again_is_held_to_its_list(tmp_path, change, cause):
    members = members_of(tmp_path / "b.zip", OLD) | change
    zipped(tmp_path / "b.zip", {name: data for name, data in members.items() if data is not None})
    with pytest.raises(PickpocketError, match=cause):
        backup.read(tmp_path / "b.zip")


def test_a_backup_that_went_through_a_mac(tmp_path):
    members = members_of(tmp_path / "b.zip", NEW) | {"files/.DS_Store": b"", "files/saves/": b""}
    members = {"b/" + name.replace("é", "e\u0301"): data for name, data in members.items()}
    assert backup.read(zipped(tmp_path / "b.zip", members | {"__MACOSX/b/._files": b""})) == NEW


@pytest.mark.parametrize(
    "files",
    [{"/x": b"", "/x/y": b""}, {"/notes.txt/y": b""}, {"/saves": b""}, {"/" + "x" * 256: b""}],
)
def test_a_backup_that_cannot_be_laid_out_changes_nothing(pickpocket, plug_in, tmp_path, files):
    put(device := plug_in(), OLD)
    result = pickpocket(
        "device", "restore", version_1(tmp_path / "b.zip", files), "--port", device.port
    )
    assert result.status == 2 and files_in(device.flash) == OLD
    assert "both a file and a folder" in result.err or "not a place" in result.err


@pytest.mark.parametrize(
    ("method", "stated", "cause"),
    [
        (zipfile.ZIP_DEFLATED, 1000, "a damaged one"),
        (zipfile.ZIP_DEFLATED, 0, "a damaged one"),
        (zipfile.ZIP_DEFLATED, 33 << 20, "at most 32 MB"),
        (zipfile.ZIP_BZIP2, 1000, "a rare method"),
    ],
)
def test_a_zip_is_never_unpacked_past_the_size_that_it_states(tmp_path, method, stated, cause):
    path = tmp_path / "b.zip"
    with zipfile.ZipFile(path, "w", method) as archive:
        archive.writestr("files/x", bytes(8 << 20))
    true, false = (struct.pack("<I", size) for size in (8 << 20, stated))
    path.write_bytes(path.read_bytes().replace(true, false))
    tracemalloc.start()
    try:
        with pytest.raises(PickpocketError, match=cause):
            backup.read(path)
        assert tracemalloc.get_traced_memory()[1] < 2 << 20
    finally:
        tracemalloc.stop()


def test_a_zip_of_too_many_files(tmp_path):
    path = version_1(tmp_path / "b.zip", {f"/{n}": b"" for n in range(10_001)})
    with pytest.raises(PickpocketError, match="in 10,000 files"):
        backup.read(path)


def fill(device, leaving):
    """With a file of Pickpocket's own, which a backup does not spend time on."""
    with Remote(device.port) as board:
        blocks = f"os.statvfs('/')[3] - {leaving}"
        board.run(f"f = open({NOTICE!r}, 'w')\nfor _ in range({blocks}): f.write('x' * 4088)")
        board.run("f.close()")


def test_a_backup_that_is_plainly_too_large_is_refused_unsent(pickpocket, plug_in, tmp_path):
    put(device := plug_in("pico-w-ili9341"), OLD)
    before = device.flash.read_bytes()
    backup.write(tmp_path / "b.zip", NEW | {"/film": bytes(900_000)})
    result = pickpocket("device", "restore", tmp_path / "b.zip", "--port", device.port)
    assert result.status == 2 and "too little room: the backup needs about" in result.err
    assert device.flash.read_bytes() == before


@pytest.mark.parametrize(("extra", "fits"), [(0, True), (90, False)])
def test_a_full_board_takes_a_backup_whole_or_not_at_all(
    pickpocket, plug_in, tmp_path, extra, fits
):
    """Many small files take more room than their sizes tell."""
    old = OLD | {"/saves/long.sav": save("5" * 30_000), "/pickpocket.pack": bytes(60_000)}
    new = NEW | {"/saves/long.sav": save("6" * 30_000)}
    new |= {f"/saves/{n}.sav": save("7" * 450) for n in range(extra)}
    put(device := plug_in("pico-w-ili9341"), old)
    fill(device, 3)
    backup.write(tmp_path / "b.zip", new)
    result = pickpocket("device", "restore", tmp_path / "b.zip", "--port", device.port)
    assert (result.status == 0, "too little room" in result.err) == (fits, not fits)
    expected = new | {"/pickpocket.pack": bytes(60_000)} if fits else old
    assert files_in(device.flash, but=NOTICE[1:]) == expected


def test_a_cut_at_every_write_of_a_restore(pickpocket, plug_in, tmp_path):
    put(device := plug_in("pico-w-ili9341"), OLD)
    device.close()
    before = device.flash.read_bytes()
    backup.write(tmp_path / "b.zip", NEW)
    with plug_in("pico-w-ili9341", journal=tmp_path / "journal") as device:
        assert (
            pickpocket("device", "restore", tmp_path / "b.zip", "--port", device.port).status == 0
        )
    cuts = after_each_cut(before, (tmp_path / "journal").read_bytes())
    states = {files: bytes(image) for files, image in cuts}
    assert len(states) > 8
    for image in states.values():
        Storage(FlashFiles(flash := bytearray(image)))  # as the game does when it starts
        kept = {p: data for p, data in files_in(flash).items() if not p.endswith(".new")}
        assert kept in (OLD, NEW)

    # With no game on the board, the next command finishes it.
    halfway = [image for files, image in states.items() if "/saves/pending.sav" in dict(files)][2]
    Path(tmp_path, "device", FLASH_FILE).write_bytes(halfway)
    pickpocket("device", "backup", tmp_path / "c.zip", "--port", plug_in("pico-w-ili9341").port)
    assert backup.read(tmp_path / "c.zip") == NEW


def test_a_backup_leaves_out_the_game_and_half_written_files(pickpocket, plug_in, tmp_path):
    put(device := plug_in(), OLD | {"/pickpocket.pack": b"1", "/saves/a.new": b"2"})
    pickpocket("device", "backup", tmp_path / "b.zip", "--port", device.port)
    assert backup.read(tmp_path / "b.zip") == OLD
