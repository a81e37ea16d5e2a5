"""Only a host's pack has the party, with its libraries and the phone's page."""

import pytest

from pickpocket_host.boards.hosting import radio_of
from pickpocket_host.boards.loading import bundled_boards, load_board
from pickpocket_host.packing import firmware, pack
from pickpocket_host.packing.modules import Packed
from pickpocket_host.packing.party import is_partys


def files_for(name, monkeypatch):
    monkeypatch.setattr(pack, "pack", lambda files, compressed: files)
    monkeypatch.setattr(pack, "compile_code", lambda code, name, arch: code.encode())
    return pack.game_pack(load_board(name), "")


def test_which_boards_have_it():
    hosts = {name: radio for name in bundled_boards() if (radio := radio_of(load_board(name)))}
    assert {name: (radio.phones, radio.connections) for name, radio in hosts.items()} == {
        "esp32-s3-ili9341": (8, 9),
        "esp32-s3-st7789": (8, 9),
        "pico2-w-ili9341": (4, 5),
        "pico2-w-st7789": (4, 5),
        "picocalc-pico2-w": (4, 5),
    }


@pytest.mark.parametrize("name", ["pico-ili9341", "pico-w-ili9341", "pico2-ili9341", "cardputer"])
def test_another_board_pays_no_flash(name, monkeypatch):
    files = files_for(name, monkeypatch)
    unwanted = "/party/", "/texts/party", "/lib/", "wifi", "/touch/"
    assert [path for path in files if any(word in path for word in unwanted)] == []
    assert b" party/" not in files["/lines.txt"]


def test_a_host_has_the_libraries_with_their_licences(monkeypatch):
    files = files_for("pico2-w-ili9341", monkeypatch)
    assert {"/lib/microdot/websocket.mpy", "/lib/adafruit_miniqr.mpy", "/party/page.gz"} < {*files}
    licences = [text for path, text in files.items() if path.endswith("LICENSE")]
    assert len(licences) == 2 and all(b"Permission is hereby granted" in t for t in licences)
    assert not [path for path in files if "/phone/" in path]


def test_the_party_changes_no_module_of_another_board(monkeypatch):
    def without_it(root, files, merged, resident, published, optional):
        files = [path for path in files if not is_partys(path.relative_to(root).as_posix())]
        published = {name: names for name, names in published.items() if name != optional}
        return Packed(root, files, set(merged) - {optional}, resident, published)

    usual = firmware.device_modules()
    monkeypatch.setattr(firmware, "Packed", without_it)
    assert firmware.packed_firmware.__wrapped__().modules == usual


def test_the_libraries_load_on_micropython(any_micropython):
    code = "import asyncio, adafruit_miniqr, microdot.websocket; print(microdot.Microdot.__name__)"
    assert any_micropython.run(code) == "Microdot\n"
