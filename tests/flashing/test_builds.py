"""A board's name and its build of MicroPython, where they were not made for each other."""

import re
from dataclasses import replace

import pytest
from bench import RP2040, RP2350, WITH_BOOTLOADER, esp32_bin, files_in, rp2_program, rp2_uf2

from pickpocket_host.boards.builds import before_installing, mismatch
from pickpocket_host.boards.hosting import hindrance, shortfall
from pickpocket_host.boards.loading import bundled_boards, load_board
from pickpocket_host.boards.mcus import MB, MCUS, OCTAL_S3
from pickpocket_host.flashing import interpreter
from pickpocket_host.flashing.remote import Remote
from pickpocket_host.packing.uf2 import Uf2

PLAIN, W = MCUS["pico2"], MCUS["pico2-w"]


def machine(build):
    return f"{build.model} with {build.chip}"


@pytest.fixture
def uf2(tmp_path):
    def write(family=RP2350, **program):
        (tmp_path / "m.uf2").write_bytes(rp2_uf2(family, rp2_program(**program)))
        return tmp_path / "m.uf2"

    return write


@pytest.mark.parametrize("name", [name for name in bundled_boards() if "pico2" in name])
def test_either_the_name_or_the_build_may_be_the_mistake(name):
    board = load_board(name)
    own, other = (W, PLAIN) if board["mcu"] == "pico2-w" else (PLAIN, W)
    assert not shortfall(board, machine(own), MB) and not list(before_installing(board, own, own))
    said = shortfall(board, machine(other), MB)
    assert said == hindrance(board, machine(other), MB) and "wrong board was named" in said
    twin, same = re.findall(r"--board ([\w-]+)", said)
    assert MCUS[load_board(twin)["mcu"]] == other and f"{same} --reinstall" in said and same == name
    assert all(load_board(twin)[part] == board[part] for part in ("display", "keyboard"))
    (change,) = before_installing(board, own, other)
    assert change.endswith(f"stop and give --board {twin}")
    assert ("host no party" in change) == (own == PLAIN)


def test_the_other_pairs_of_builds():
    lunchbox = load_board("pico2-st7789") | {"name": "lunchbox"}
    assert '"mcu" set to "pico2-w"' in mismatch(lunchbox, W, installed=True)
    pico_w = machine(MCUS["pico-w"])
    assert "560 KB more flash" in shortfall(load_board("picocalc"), pico_w, MB)
    for build in (MCUS["pico"], MCUS["pico-w"]):
        assert not shortfall(load_board("pico-w-st7789"), machine(build), MB)
    devkit, s3 = load_board("esp32-s3-st7789"), MCUS["esp32-s3"]
    assert "host no party" in next(before_installing(devkit, s3, OCTAL_S3))
    assert "only the quad kind" in next(before_installing(devkit, s3))
    assert not [*before_installing(load_board("cardputer"), s3), *before_installing(devkit, None)]


def test_a_file_s_build_is_known_by_its_banner_or_by_its_files_place(uf2, tmp_path):
    for program in ({"machine": machine(PLAIN)}, {"files": PLAIN.files}):
        image = interpreter.read(uf2(**program), W)
        assert (image.build, image.files) == (PLAIN, PLAIN.files)
    # An RP2040 with 4 MB may keep its files where a Pico 2 does, but cannot run its code.
    assert not interpreter.read(uf2(RP2040, files=PLAIN.files), MCUS["pico"]).build
    (tmp_path / "m.bin").write_bytes(esp32_bin() + machine(OCTAL_S3).encode())
    assert interpreter.read(tmp_path / "m.bin", MCUS["esp32-s3"]).build == OCTAL_S3


def test_an_image_with_the_plain_build_warns_and_puts_the_files_where_that_looks(
    pickpocket, small_words, uf2, tmp_path
):
    files = "--micropython", uf2(machine=machine(PLAIN)), "-o", tmp_path / "all.uf2"
    result = pickpocket("image", "--board", "pico2-w-ili9341", *files)
    assert result.status == 0 and "cannot host a party" in result.err and W.download in result.err
    flash = Uf2.decode((tmp_path / "all.uf2").read_bytes()).flat()
    assert len(flash) == 4 * MB and "/main.py" in files_in(flash[MB:])


def test_a_w_named_as_plain_and_a_file_that_is_not_installed(pickpocket, plug_in, small_words, uf2):
    port = "--port", plug_in("pico2-w-ili9341").port
    line = "flash", "--board", "pico2-ili9341", "--micropython", uf2(files=PLAIN.files), *port
    result = pickpocket(*line)
    assert result.status == 0 and "for parties, give --board pico2-w-ili9341" in result.out
    assert "m.uf2 is not installed" in result.err and "Add --reinstall" in result.err
    refused = pickpocket(*line, "--reinstall", "--yes")
    assert refused.status == 2 and "the virtual device has no bootloader" in refused.err
    assert "has no Wi-Fi" in refused.err and "Waiting" not in refused.err


@pytest.mark.slow
def test_a_build_with_too_little_room_is_refused_before_it_is_written(
    pickpocket, plug_in, small_words, uf2, monkeypatch
):
    device = plug_in(uname=WITH_BOOTLOADER)
    line = "flash", "--board", "pico-ili9341", "--port", device.port
    assert pickpocket(*line).status == 0
    before = files_in(device.flash)
    monkeypatch.setattr(Remote, "enter_bootloader", lambda _: pytest.fail("it went ahead"))
    # Enough for the game and its words, but not for the saves to come.
    size = (len(before["/pickpocket.pack"]) // 4096 + 40) * 4096
    small = uf2(RP2040, files=replace(MCUS["pico"], files_size=size).files)
    refused = pickpocket(*line, "--reinstall", "--yes", "--micropython", small)
    assert refused.status == 2 and "too little room with the new MicroPython" in refused.err
    assert files_in(device.flash) == before
