"""--family, and the setting's row."""

import json

import pytest
from bench import files_in, put, save

from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.boards.mcus import mcu_of
from pickpocket_host.packing.contents import Wishes
from pickpocket_host.packing.image import board_files
from pickpocket_host.packing.settings import PATH
from support.harness import Rig

TO_SETTINGS = "press ENTER DOWN DOWN ENTER\n"


def values(data):
    return json.loads(data.partition(b"\n")[2])


def test_the_row_turns_it_on_for_good(tmp_path):
    rig = Rig(tmp_path)
    rig.press("ENTER", "DOWN", "DOWN", "ENTER", "UP", "UP")
    assert "Family off" in rig.view()
    rig.press("ENTER", "BREAK")
    assert Rig(tmp_path).app.settings["family"] is True


def test_play_starts_with_it_and_keeps_the_other_settings(pickpocket, tmp_path):
    def play(keys, *options):
        (script := tmp_path / "keys").write_text(TO_SETTINGS + keys)
        return pickpocket("play", "--script", script, *options).status

    data = "--data", tmp_path / "saves"
    assert play("expect Family on", "--family") == 0
    assert play("expect Family off\npress DOWN DOWN ENTER BREAK", *data) == 0
    assert play("expect Family on\nexpect Sound off", "--family", *data) == 0


def test_an_image_starts_with_it(small_words):
    board = load_board(REFERENCE)
    files, _ = board_files(board, mcu_of(board), Wishes(["fr", "en"], family=True))
    assert values(files[PATH]) == {"family": True, "words": "fr"}


@pytest.mark.parametrize(
    ("before", "kept"),
    [(None, {}), (save('{"sound": false, "family": false}'), {"sound": False}), (b"rubbish", {})],
)
def test_flash_turns_it_on_and_loses_nothing(pickpocket, plug_in, small_words, before, kept):
    device = plug_in()
    flash = "flash", "--port", device.port, "--board", REFERENCE, "--language", "en"
    assert pickpocket(*flash).status == 0 and PATH not in files_in(device.flash)
    put(device, {"/saves/a.sav": save("1")} | ({PATH: before} if before else {}))
    assert "Family is on" in pickpocket(*flash, "--family").out
    files = files_in(device.flash)
    assert values(files[PATH]) == kept | {"family": True} and files["/saves/a.sav"] == save("1")
    assert files.get("/saves/settings.bad1") == (before if before == b"rubbish" else None)
    if kept:
        assert pickpocket(*flash).status == 0 and files_in(device.flash)[PATH] == files[PATH]


def test_the_commands_suggest_no_word_that_family_refuses(pickpocket):
    rude = set(pickpocket("dict", "dump", "--only", "offensive").out.split())
    assert "SHIT" in rude and "THIS" not in rude
    for command in (("solve", "SHEITAXXX"), ("dict", "find", "--pattern", "S?IT")):
        shown, every = (set(pickpocket(*command, *more).out.split()) for more in ((), ("--all",)))
        assert len(shown) > 3 and not shown & rude and "SHIT" in every
