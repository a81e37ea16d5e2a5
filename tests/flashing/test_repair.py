"""A file system with an erased sector: what is saved, what is said, and the repair."""

import random

import pytest
from bench import files_in, save

from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.boards.mcus import BLOCK, mcu_of
from pickpocket_host.emulator.virtual.device import FLASH_FILE
from pickpocket_host.flashing import backup
from pickpocket_host.packing.contents import Wishes
from pickpocket_host.packing.image import board_files, littlefs_image, open_littlefs

DIARY = random.Random(1).randbytes(3 * BLOCK + 500)
THEIRS = {"/saves/a.sav": save("1"), "/saves/b.sav": save(f"{[2] * 999}"), "/diary.bin": DIARY}


@pytest.fixture
def damaged(plug_in, small_words, tmp_path):
    """Plugs in a lived-in board, once `harm(flash, files, prog_size)` has been at its flash."""

    def make(harm, name=REFERENCE):
        board = load_board(name)
        mcu = mcu_of(board)
        files = board_files(board, mcu, Wishes(["fr"]))[0] | THEIRS
        flash = bytearray(littlefs_image(files, mcu)[0])
        harm(flash, files, mcu.prog_size)
        (tmp_path / "device").mkdir()
        (tmp_path / "device" / FLASH_FILE).write_bytes(flash)
        return plug_in(name)

    return make


def erase(flash, at):
    flash[at // BLOCK * BLOCK : (at // BLOCK + 1) * BLOCK] = b"\xff" * BLOCK


def erase_the_end_of(path):
    def harm(flash, files, prog_size):
        last, before = files[path][-64:], files[path][-128:-64]  # one may straddle two blocks
        erase(flash, flash.index(last if last in flash else before))

    return harm


def orphan_a_folder(flash, files, prog_size):
    """The root falls back to a state in which it names a folder whose blocks are erased."""
    system = open_littlefs(flash, prog_size)
    system.mount()
    system.mkdir("/notes")
    with system.open("/notes/in-the-folder", "wb"):
        pass
    system.mkdir("/z")  # littlefs's chain of folders now reaches /notes through this one
    root = flash[: 2 * BLOCK]
    system.remove("/notes", recursive=True)
    system.unmount()
    flash[: 2 * BLOCK] = root
    while (at := flash.find(b"in-the-folder")) >= 0:
        erase(flash, at)


def test_the_cause_and_the_cure_are_named(pickpocket, damaged, tmp_path):
    device = damaged(erase_the_end_of("/diary.bin"))
    port, before = ("--port", device.port), device.flash.read_bytes()
    doctor = pickpocket("device", "doctor", *port)
    assert "FAULT: the file system is damaged: run `pickpocket flash`" in doctor.out
    assert doctor.status == 1 and "/diary.bin is unreadable" in doctor.out
    assert "2 sound" in doctor.out

    saved = pickpocket("device", "backup", tmp_path / "b.zip", *port)
    assert saved.status == 1 and "damaged: run `pickpocket flash`" in saved.err
    assert "has them: /diary.bin." in saved.err
    assert backup.read(tmp_path / "b.zip") | {"/diary.bin": DIARY} == THEIRS

    refused = pickpocket("device", "restore", tmp_path / "b.zip", *port)
    assert refused.status == 2 and "damaged: run `pickpocket flash`" in refused.err
    assert device.flash.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "harm", "lost", "afresh"),
    [
        (REFERENCE, erase_the_end_of("/diary.bin"), "/diary.bin", False),
        ("pico2-ili9341", erase_the_end_of("/pickpocket.pack"), "", False),
        (REFERENCE, orphan_a_folder, "/notes", True),
        ("cardputer", orphan_a_folder, "/notes", True),
    ],
)
def test_flash_repairs_it(pickpocket, damaged, tmp_path, name, harm, lost, afresh):
    device = damaged(harm, name)
    result = pickpocket("flash", "--port", device.port)
    assert result.status == 0 and f"is on the {name}, with fr and" in result.out
    assert (f"has them: {lost}." if lost else "All of your own files could be read") in result.err
    assert ("afresh" in result.err) == afresh
    kept = {path: data for path, data in THEIRS.items() if path != lost}
    assert [backup.read(copy) for copy in tmp_path.glob("backups/before-repair*")] == [kept]
    files = files_in(device.flash, mcu_of(load_board(name)).prog_size)
    assert kept.items() <= files.items() and lost not in files
    assert device.game().view().screen == "Welcome"
    assert pickpocket("device", "doctor", "--port", device.port).status == 0
