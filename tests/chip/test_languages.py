"""The image that a German computer writes with no options plays both games in German."""

from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.boards.mcus import MB
from pickpocket_host.emulator.chip.handheld import ChipHandheld
from pickpocket_host.packing.uf2 import Uf2
from support.chip_play import lattice_words, seat_computers, wait_for_verdict


def test_a_german_pico(pickpocket, uf2, tmp_path, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_DE")
    path = tmp_path / "game.uf2"
    assert pickpocket("image", "--board", REFERENCE, "--micropython", uf2, "-o", path).status == 0
    flash = Uf2.decode(path.read_bytes()).flat().ljust(2 * MB, b"\xff")
    with ChipHandheld(load_board(REFERENCE), flash) as chip:
        chip.press("ENTER")
        assert "Einstellungen" in chip.view()
        chip.press("DOWN", "ENTER", "ENTER")
        word = max(lattice_words(chip, "de"), key=len)
        chip.press(*word, "ENTER")
        assert f"{word} +" in chip.view()
    with ChipHandheld(load_board(REFERENCE), flash) as chip:
        chip.press("ENTER", "ENTER")
        seat_computers(chip)
        chip.press(*"A" * 15)
        wait_for_verdict(chip)
