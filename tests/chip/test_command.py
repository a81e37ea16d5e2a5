"""`play --runtime chip`, and what it says when something is missing or goes wrong."""

import json
import shutil
import signal
from pathlib import Path

import pytest

from pickpocket_host.boards.loading import load_board
from pickpocket_host.emulator.chip import handheld, process, toolchain
from pickpocket_host.emulator.chip.process import ChipFault
from pickpocket_host.emulator.circuit import ChipError
from pickpocket_host.packing.uf2 import Uf2
from support.chip_play import flash_of, port


@pytest.fixture
def play(pickpocket, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(script, *options):
        Path("test.keys").write_text(script)
        return pickpocket("play", "--runtime", "chip", "--script", "test.keys", *options)

    return run


def test_a_script_with_timings_a_power_cut_and_saves(play):
    script = "press ENTER Q ENTER ENTER A ENTER B ENTER ENTER A\npowercycle\nscreenshot a.png\ntext"
    result = play(script, "--timings", "t.json", "--data", "saves", "--language", "fr")
    assert result.status == 0 and "Français" in result.out and "MicroPython 1." in result.err
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert Path("saves/snaffle-game-fr.sav").exists()
    timings = json.loads(Path("t.json").read_text())
    assert [key["key"] for key in timings["keys"]] == script.split("\n")[0].split()[1:]
    assert timings["keys"][0]["ms"] > 40  # the bus alone takes as long
    assert timings["keys"][1]["ms"] is None  # the menu has no use for Q
    assert timings["boot_ms"] > 240 and len(timings["boots_ms"]) == 2
    assert 0 < timings["largest_block"] <= timings["free_heap"] < 240 << 10
    assert 2000 < timings["deepest_stack"] < timings["stack_limit"]
    assert 0 < timings["asleep_ms"] < timings["run_ms"]
    assert any(name.endswith("app.py") for name in timings["profile"]["files"])
    assert play("press ENTER ENTER ENTER\nexpect 104", "--data", "saves").status == 0


def test_a_uf2_with_no_symbols_gives_all_but_the_profile(play, uf2):
    shutil.copyfile(uf2, "plain.uf2")
    assert play("press ENTER", "--micropython", "plain.uf2", "--timings", "t.json").status == 0
    timings = json.loads(Path("t.json").read_text())
    assert timings["profile"] is None and timings["free_heap"] and timings["keys"][0]["ms"]


def test_the_flash_is_what_image_writes(pickpocket, uf2, tmp_path):
    path = tmp_path / "game.uf2"
    pickpocket("image", "--board", "picocalc", "--language", "en", "--micropython", uf2, "-o", path)
    files = port().game_files(load_board("picocalc"), 1, ["en"])
    del files["/seed"]
    assert port().flash(files) == Uf2.decode(path.read_bytes()).flat()


def test_looking_inside_leaves_no_trace(power_up):
    watched, alone = power_up(), power_up()
    for code in ("ENTER", "DOWN", "UP"):
        watched.heap()
        watched.look("import gc\ngc.collect()\nlitter = bytearray(9000)")
        assert watched.tap(code) == alone.tap(code)
    assert watched.clock.us == alone.clock.us


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--board", "cardputer"), "cannot be cardputer"),
        (("--board", "pico2-w-ili9341"), "no radio"),
        (("--micropython", "test.keys"), "not a UF2 file"),
        (("--timings", "no/such.json"), "there is no folder no"),
    ],
)
def test_bad_options(play, options, message):
    result = play("text", *options)
    assert result.status == 2 and message in result.err and result.err.count("\n") == 1


@pytest.mark.parametrize(
    ("missing", "advice"),
    [("node", "apt install nodejs"), ("arm-none-eabi-gcc", "gcc-arm-none-eabi"), ("npm", "npm")],
)
def test_a_missing_tool_gets_one_line(play, monkeypatch, tmp_path, missing, advice):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == missing else which(name))
    monkeypatch.setattr(toolchain, "cache_folder", lambda: tmp_path / "empty")
    if missing != "npm":
        monkeypatch.setattr(toolchain, "emulator", Path)
    result = play("text")
    assert result.status == 2 and advice in result.err and result.err.count("\n") == 1


_IN_AN_INTERRUPT = "machine.Timer(period=50, hard=True, callback=lambda timer: [timer])"
_SPOILT = {
    "raise ValueError('spoilt')": "ValueError: spoilt",
    "this is no Python": "SyntaxError",
    "while True: pass": "has shown nothing",
    "machine.mem32[0x30000000]": "invalid memory address",
    "@micropython.viper\ndef f(): x = ptr32(0x20000002)[0]\nf()": "unaligned",
    "@micropython.asm_thumb\ndef f(): data(2, 0xBE00)\nf()": "a panic",
    f"timer = {_IN_AN_INTERRUPT}\nboot.main()": "MemoryError",
}


@pytest.mark.parametrize("main", _SPOILT)
def test_a_chip_that_fails_ends_the_run_with_the_cause(power_up, monkeypatch, main):
    monkeypatch.setattr(handheld, "_HUNG_US", 3_000_000)
    preamble = "import machine, time\nfrom pickpocket import boot\ntime.sleep_ms(200)\n"
    with pytest.raises(ChipFault, match=_SPOILT[main]):
        power_up(files={"/main.py": (preamble + main).encode()})


def test_an_emulator_that_hangs_is_stopped(power_up, monkeypatch):
    chip = power_up()
    monkeypatch.setattr(process, "PATIENCE_SECONDS", 0.5)
    chip._process._node.send_signal(signal.SIGSTOP)
    with pytest.raises(ChipFault, match="gave no answer"):
        chip.run(1)


_NEVER_RESTING = """
from pickpocket import boot
def run(app):
    while True:
        if {draws} and app.clock.now() % 100 == 0:
            app.show_wait()
        if app.clock.now() > 2500:
            app.clock.sleep(10)
boot.run = run
"""


@pytest.mark.parametrize("draws", [True, False])
def test_a_long_search_is_told_from_a_hang_by_its_drawing(monkeypatch, draws):
    monkeypatch.setattr(handheld, "_HUNG_US", 500_000)
    board = load_board("pico-ili9341")
    main = _NEVER_RESTING.format(draws=draws) + "boot.main()"
    monkeypatch.setattr(handheld.ChipHandheld, "_boot", lambda chip: chip.run(800))
    with handheld.ChipHandheld(board, flash_of(board, files={"/main.py": main.encode()})) as chip:
        if draws:
            chip.finish_drawing()
            assert chip.clock.us > 2_500_000
        else:
            with pytest.raises(ChipFault, match="the chip hangs"):
                chip.finish_drawing()


@pytest.mark.parametrize(
    ("name", "part", "change", "complaint"),
    [
        ("pico-st7789", "display", {"madctl": "28"}, "MADCTL"),
        ("picocalc", "keyboard", {"khz": 100}, "above its 10 kHz"),
    ],
)
def test_the_twins_are_as_strict_as_ever(name, part, change, complaint):
    board = load_board(name)
    flash = flash_of(board | {part: board[part] | change})
    with pytest.raises(ChipError, match=complaint):
        handheld.ChipHandheld(board, flash)
