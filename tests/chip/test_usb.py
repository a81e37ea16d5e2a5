"""The commands that talk to a board, through the chip's own USB port."""

import zipfile

import pytest

from pickpocket_dict.pack import pack
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.chip.cable import Cable
from pickpocket_host.emulator.chip.handheld import ChipHandheld
from pickpocket_host.emulator.chip.pico import Pico
from pickpocket_host.packing import contents
from support.chip_play import flash_of, port, screen

BOARD = load_board(REFERENCE)


@pytest.fixture
def over_usb(pickpocket, monkeypatch, tmp_path):
    """Runs commands on a chip with this flash. Returns what they print, and the flash after."""
    monkeypatch.setenv("PICKPOCKET_BACKUPS", str(tmp_path / "backups"))

    def run(flash, *commands):
        printed = ""
        with Pico(BOARD, flash) as pico:
            with Cable(pico) as cable:
                for command in commands:
                    result = pickpocket(*command, "--port", cable.port)
                    assert result.status == 0, result
                    printed += result.out
            return printed, pico.flash()

    return run


def test_flash_and_doctor_on_a_bare_micropython(over_usb, monkeypatch, tmp_path):
    small = tmp_path / "en.ppd"
    small.write_bytes(pack(dict.fromkeys(["CAT", "LEAP", "STARE"], 0), language="en"))
    monkeypatch.setattr(contents, "bundled_path", lambda code: small)
    flashing = ("flash", "--board", REFERENCE, "--language", "en")
    printed, flash = over_usb(port().flash(None), flashing, ("device", "doctor"))
    assert f"MicroPython {port().release}" in printed
    with ChipHandheld(BOARD, flash) as chip:
        chip.press("ENTER", "ENTER")
        assert screen(chip) == "HowMany"


def test_a_game_moves_to_another_chip_by_backup_and_restore(over_usb, power_up, tmp_path):
    chip, backup = power_up(), tmp_path / "saves.zip"
    chip.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "B", "ENTER", "ENTER", "A", "A")
    saves = port().saves(chip.flash())
    over_usb(chip.flash(), ("device", "backup", backup))
    assert any("snaffle" in name for name in zipfile.ZipFile(backup).namelist())
    _, flash = over_usb(flash_of(BOARD), ("device", "restore", backup))
    assert port().saves(flash) == saves
    with ChipHandheld(BOARD, flash) as other:
        other.press("ENTER", "ENTER", "ENTER")
        assert "103" in other.view()


def test_a_ctrl_c_at_any_moment_of_an_import_is_no_crash(power_up):
    chip = power_up()
    chip.press("ENTER")
    chip.typist.tap("ENTER")
    in_the_pack = 0
    for _ in range(100):
        chip.run(2.3)
        said = chip.after_ctrl_c()
        assert "KeyboardInterrupt" in said and "Error" not in said, said
        in_the_pack += "in open" in said
    assert in_the_pack
