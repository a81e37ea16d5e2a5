"""The emulated RP2350, and the game on it. test_games.py compares its screens with CPython's."""

import json
import re
from contextlib import closing, redirect_stdout
from io import StringIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from pickpocket.lexicon.reader import OFFENSIVE
from pickpocket_host.boards.loading import load_board
from pickpocket_host.emulator.chip.cable import Cable
from pickpocket_host.emulator.chip.handheld import ChipHandheld
from pickpocket_host.emulator.chip.pico import Pico
from pickpocket_host.emulator.chip.process import ChipFault
from pickpocket_host.packing import contents
from pickpocket_host.packing.uf2 import Uf2
from support.chip_play import STILL, TRACK_FILES, Track, flash_of, lattice_words, port, table

BOARD = "pico2-ili9341"


@pytest.fixture
def bare():
    """MicroPython alone, at its prompt."""
    with closing(Pico(load_board(BOARD), port(model="pico2").flash(None))) as pico:
        pico.advance(400_000)
        yield pico


_SUMS = """
import binascii, hashlib, struct
number, text, half = 3, b"", 0.5
for turn in range(1, 200):
    number = (number * -0x9E3779B97F4A7C15 + turn) % 10**50
    low = (number & 0xFFFFFFF) - 0x8000000
    text += struct.pack(">bhi", low >> 20, low >> 12, low // turn) + str(number >> turn).encode()
    half = (half * 5 + turn / 4) % 64
print(number, half, binascii.crc32(text), hashlib.sha256(text).digest().hex(), sorted(text)[::999])
"""


def test_the_processor_does_sums_as_cpython_does_while_it_is_interrupted(bare):
    with redirect_stdout(StringIO()) as printed:
        exec(_SUMS, {})
    ticking = "import machine\ntimer = machine.Timer(period=1, hard=True, callback=id)"
    assert bare.look(ticking + _SUMS) == printed.getvalue()


def test_a_timer_outlasts_many_sleeps(bare):
    """Each sleep cancels an alarm, which the SDK marks by way of a floating-point register."""
    code = """
import machine, time
ticks = []
timer = machine.Timer(period=20, callback=ticks.append)
for _ in range(35):
    time.sleep_ms(2)
print(len(ticks))
"""
    assert bare.look(code) == "3\n"


def test_its_clocks_are_a_pico_2_s(bare):
    code = """
import machine, time
@micropython.asm_thumb
def spin(r0):
    label(again)
    sub(r0, 1)
    bne(again)
bus, pixels = machine.SPI(0, 62_500_000), bytes(30_000)
began = time.ticks_us()
spin(500_000)
middle = time.ticks_us()
bus.write(pixels)
print((middle - began + 500) // 1000, (time.ticks_us() - middle + 500) // 1000)
"""
    assert bare.look(code) == "10 10\n"  # three cycles a turn at 150 MHz; 24 MHz


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import machine\nmachine.mem32[0x30000000]", "invalid memory address"),
        ("@micropython.asm_thumb\ndef f(): data(2, 0xBE00)\nf()", "a panic"),
    ],
)
def test_a_fault_names_its_cause(bare, code, cause):
    with pytest.raises(ChipFault, match=cause):
        bare.look(code)


def test_a_soft_reset(bare):
    bare.advance(400_000, typed=b"\x04")
    assert b"soft reboot\r\nMicroPython" in bare.console and bare.console.endswith(b">>> ")


def test_the_flash_is_what_image_writes(pickpocket, tmp_path):
    built, path = port(model="pico2"), tmp_path / "game.uf2"
    pickpocket(
        "image", "--board", BOARD, "--language", "en", "--micropython", built.path, "-o", path
    )
    files = built.game_files(load_board(BOARD), 1, ["en"])
    del files["/seed"]
    assert built.flash(files) == Uf2.decode(path.read_bytes()).flat()


def test_a_backup_over_usb(pickpocket, tmp_path):
    board, backup = load_board(BOARD), tmp_path / "saves.zip"
    with Pico(board, flash_of(board, files=STILL)) as pico, Cable(pico) as cable:
        result = pickpocket("device", "backup", backup, "--port", cable.port)
    assert result.status == 0, result
    assert any("settings" in name for name in ZipFile(backup).namelist())


def test_a_script_with_timings(pickpocket, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(contents, "LANGUAGES", ("en",))
    Path("test.keys").write_text("press ENTER\nexpect Lattice")
    options = "--runtime chip --board picocalc-pico2 --script test.keys --timings t.json"
    result = pickpocket("play", *options.split())
    assert result.status == 0 and "emulated RP2350" in result.err
    timings = json.loads(Path("t.json").read_text())
    assert timings["keys"][0]["ms"] and 240 << 10 < timings["free_heap"] < 480 << 10
    assert 2000 < timings["deepest_stack"] < timings["stack_limit"]
    assert any(name.endswith("app.py") for name in timings["profile"]["files"])


def test_snaffle_through_a_power_cut_in_mid_write(power_up):
    chip = power_up(BOARD)
    chip.press("ENTER", "ENTER", "ENTER", "A", "ENTER", "B", "ENTER", "ENTER", "A", "A")
    left, pages = table(chip)[1], chip.counters().pages
    chip.typist.tap("A")
    while chip.counters().pages == pages:
        chip.run(0.2)
    chip.power_cycle()
    chip.press("ENTER", "ENTER", "ENTER")
    assert table(chip)[1] in (left, left - 1)


def test_lattice_finds_the_words_that_the_host_does(power_up):
    chip = power_up(BOARD)
    chip.press("ENTER", "DOWN", "ENTER", "ENTER")
    hidden = [word for word, marks in lattice_words(chip).items() if not marks & OFFENSIVE]
    chip.press(*hidden[0], "ENTER", "BREAK", "END")
    assert f"1 of {len(hidden)} words" in chip.view()


def test_races_are_fair(power_up):
    track = Track(power_up(BOARD, files=TRACK_FILES))
    assert track.upsets(24, track.resolution_us) == 0
    assert len(track.dead_heats(8)) == 4


def test_it_keeps_the_code_that_it_has_loaded(power_up):
    chip = power_up(BOARD)
    chip.press("ENTER", "ENTER", "BREAK")
    assert {"pickpocket.snaffle", "pickpocket.lattice"} <= set(
        chip.ask("list(__import__('sys').modules)")
    )


def test_a_pico_2_w_s_files_play_with_no_radio():
    board, built = load_board("pico2-w-ili9341"), port(model="pico2")
    flash = built.flash(built.game_files(board, 5, ["en"]))
    with ChipHandheld(load_board(BOARD), flash) as chip:
        chip.press("ENTER")
        assert "Party" not in chip.view() and "Lattice" in chip.view()
        chip.press("DOWN", "ENTER", "ENTER")
        assert lattice_words(chip)
        assert "pickpocket.snaffle" in chip.ask("list(__import__('sys').modules)")
        code = "import os, sys\nprint(os.listdir('/p/drivers'), 'wifi' in str(list(sys.modules)))"
        assert re.search("'wifi.mpy'.* False", chip.look(code))
