"""`device wifi`, and where its password must never turn up."""

import json
import os
import pty
import socket
import subprocess
import sys
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
import serial
from bench import RP2350, WITH_BOOTLOADER, esp32_bin, files_in, put, rp2_uf2, save

from pickpocket_host.boards.mcus import MCUS
from pickpocket_host.commands import flash as flash_command
from pickpocket_host.flashing import backup, bootstrap, esptool, repair, wifi
from pickpocket_host.flashing.remote import Remote
from pickpocket_host.flashing.survey import HOME_NETWORK, Survey
from pickpocket_host.packing.firmware import data_files
from support import wlan

PICO, S3 = "pico2-w-ili9341", "esp32-s3-ili9341"
NAME, SECRET = "Chez Zoé 2.4", ' it\'s "Zq7x" \\n ßé☂ '
TELLTALE = "Zq7x"


class Board:
    """Flashed. Nothing that a command prints may hold the password."""

    def __init__(self, pickpocket, plug_in, name, **options):
        self._pickpocket, self._plug_in, self.name = pickpocket, plug_in, name
        self.device = plug_in(name, **options)
        self.flashed = self("flash", "--board", name, "--language", "en")
        assert self.flashed.status == 0

    def __call__(self, *line, stdin=""):
        result = self._pickpocket(*line, "--port", self.device.port, stdin=stdin)
        assert TELLTALE not in result.out + result.err
        return result

    def tell(self, password=SECRET + "\n"):
        return self("device", "wifi", NAME, stdin=password)

    def files(self):
        return files_in(self.device.flash, 32 if self.name == S3 else 256)

    def told(self):
        fields = json.loads(self.files().get(HOME_NETWORK, "{}"))
        return fields.get("name"), fields.get("password")

    def erase(self, *_):
        """As a new MicroPython does."""
        self.device = self._plug_in(self.name, data="erased")
        return Remote(self.device.port)


@pytest.fixture
def flashed(pickpocket, plug_in, small_words):
    return lambda name=PICO, **options: Board(pickpocket, plug_in, name, **options)


def assert_nothing_here_has_it(tmp_path):
    copies = [*tmp_path.glob("*.zip"), *tmp_path.glob("backups/*")]
    assert copies
    for path in copies:
        parts = [path.read_bytes()]
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                parts += map(archive.read, archive.namelist())
        assert not any(TELLTALE.encode() in part for part in parts), path


def test_telling_asking_and_forgetting(flashed):
    board = flashed()
    assert "cannot host" not in board.flashed.out
    assert "knows no network" in board("device", "wifi").out
    for piped in (SECRET, SECRET + "\r\n", (SECRET + "\r\n").encode("utf-16")):
        assert board.tell(piped).status == 0 and board.told() == (NAME, SECRET)
    assert board("device", "wifi").out == f"The device joins {NAME}.\n"

    refusals = {
        "8 to 63": board.tell("Zq7x\n"),
        "has 8 to 63": board.tell("Zq7x" * 16),
        "one line": board.tell("Zq7x1234\nmore\n"),
        "no password came": board.tell(""),
        "not a text file in utf-8": board.tell("Zq7x123é".encode("cp1252")),
        "is asked for": board("device", "wifi", NAME, SECRET),
        "No such option": board("device", "wifi", NAME, "--password=" + SECRET),
        "1 to 32 bytes": board("device", "wifi", "é" * 17, stdin=SECRET),
    }
    for cause, refused in refusals.items():
        assert refused.status == 2 and cause in refused.err
    assert board.told() == (NAME, SECRET)

    assert board.tell("\n").status == 0 and board.told() == (NAME, "")
    assert f"forgotten {NAME}" in board("device", "wifi", "--forget").out
    assert HOME_NETWORK not in board.files() and board.device.game()


def test_a_terminal_does_not_echo_it(flashed):
    board = flashed()
    ours, theirs = pty.openpty()
    shown = b""

    def after(prompt):
        nonlocal shown
        while prompt.encode() not in shown:
            shown += os.read(ours, 1000)

    code = "from pickpocket_host.cli import main; main()"
    line = [sys.executable, "-Xutf8", "-c", code, "device", "wifi", "--port", board.device.port]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(line, start_new_session=True, **streams) as process:
        os.close(theirs)
        for prompt, answer in (("changes nothing): ", NAME), ("open network): ", SECRET)):
            after(prompt)
            os.write(ours, answer.encode() + b"\n")
        after("will join")
    os.close(ours)
    assert process.returncode == 0 and TELLTALE.encode() not in shown
    assert board.told() == (NAME, SECRET)


def test_it_stays_on_the_board_and_only_there(flashed, tmp_path):
    board = flashed()
    put(board.device, {"/saves/a.sav": save("1")})
    assert board("device", "backup", tmp_path / "before.zip").status == 0
    board.tell()
    assert board("device", "backup", tmp_path / "after.zip").status == 0
    assert backup.read(tmp_path / "after.zip") == backup.read(tmp_path / "before.zip")
    doctor = board("device", "doctor")
    assert doctor.status == 0 and f"joins {NAME}" in doctor.out
    board("device", "scores")
    board("device", "report")
    put(board.device, {"/saves/b.sav": save("2")})
    assert board("device", "restore", tmp_path / "before.zip").status == 0
    assert board("flash", "--language", "fr").status == 0
    with Remote(board.device.port) as remote, pytest.MonkeyPatch.context() as patch:
        surveys = iter([True, True])  # damaged, and still so after the gentler cure
        real = repair._thorough

        def damaged(remote):
            survey = real(remote)
            survey.total *= not next(surveys)
            return survey

        patch.setattr(repair, "_thorough", damaged)
        said = []
        repair.sound_survey(remote, said.append)
        assert "afresh" in str(said) and wifi.name_on(Survey(remote)) == NAME
    assert board.told() == (NAME, SECRET)
    assert_nothing_here_has_it(tmp_path)


def test_a_new_micropython_gets_it_back(flashed, tmp_path, monkeypatch):
    board = flashed(uname=WITH_BOOTLOADER)
    board.tell()
    monkeypatch.setattr(bootstrap.Bootstrap, "_bootloader", lambda *_: None)
    monkeypatch.setattr(bootstrap.Bootstrap, "_write", board.erase)
    (tmp_path / "m.uf2").write_bytes(rp2_uf2(RP2350))
    assert board("flash", "--reinstall", "--micropython", tmp_path / "m.uf2", "-y").status == 0
    assert "erased" in str(board.device.flash) and board.told() == (NAME, SECRET)
    assert_nothing_here_has_it(tmp_path)


def test_a_copy_of_an_esp32_s_whole_flash_is_sound_without_it(flashed, tmp_path, monkeypatch):
    board = flashed(S3, uname=WITH_BOOTLOADER)
    board.tell("an earlier Zq7x")
    board.tell()
    files, flash = board.files(), board.device.flash.read_bytes()
    assert TELLTALE.encode() in flash
    monkeypatch.setattr(bootstrap, "UNPLUGGING_S", 0)
    monkeypatch.setattr(esptool, "copy_flash", lambda found, copy, say: copy.write_bytes(flash))
    monkeypatch.setattr(esptool, "write_flash", lambda found, image: None)
    (tmp_path / "m.bin").write_bytes(esp32_bin())
    assert board("flash", "--reinstall", "--micropython", tmp_path / "m.bin", "-y").status == 0
    assert_nothing_here_has_it(tmp_path)
    copied = files_in(next(tmp_path.glob("backups/*.bin")), 32)
    assert not copied.pop(HOME_NETWORK).strip() and copied.items() < files.items()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("pico-w-ili9341", "too little memory"),
        ("pico2-ili9341", "no radio"),
        ("cardputer", "no PSRAM"),
        (PICO, "plain Pico 2's"),
        (S3, "SPIRAM_OCT"),
    ],
)
def test_a_board_that_cannot_host_says_why(flashed, name, cause, mp64):
    options = {
        PICO: {"uname": {"machine": "Raspberry Pi Pico2 with RP2350"}},
        S3: {"micropython": replace(mp64, heap=480 << 10)},
    }
    board = flashed(name, **options.get(name, {}))
    refused = board.tell()
    assert refused.status == 2 and "cannot host" in refused.err and cause in refused.err
    assert (cause in board.flashed.out) == (name in options)
    assert HOME_NETWORK not in board.files()


def test_an_esp32_keeps_the_build_for_its_psram():
    machine = "Generic ESP32S3 module with Octal-SPIRAM with ESP32S3"
    build = flash_command._build({"mcu": "esp32-s3"}, machine, True)
    assert build.download.startswith(MCUS["esp32-s3"].build + "-SPIRAM_OCT-")


_WITH_A_RADIO = """
import sys, wlan
from pickpocket.boot import main
time = sys.modules.pop("time")  # the emulated one, which has too little for asyncio
import asyncio
sys.modules["time"] = time
radio = wlan.Radio({chip!r}, time.ticks_ms, {around!r}, "127.0.0.1")
sys.modules["network"] = type("network", (), dict(WLAN=radio.wlan_class()))
from pickpocket.drivers.wifi import Driver
Driver.port = {port}
try:
    main()
finally:
    print("The radio is", "on" if radio.powered else "off")
"""


def give_a_radio(board, sound=True):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    chip = "esp32-s3" if board.name == S3 else "pico2-w"
    main = _WITH_A_RADIO.format(chip=chip, around={NAME: SECRET} if sound else None, port=port)
    put(board.device, {"/wlan.py": Path(wlan.__file__).read_bytes(), "/main.py": main.encode()})
    return port


def main_menu(board):
    game = board.device.game()
    game.press("ENTER")
    assert game.view().screen == "MainMenu"
    return game


def test_with_no_network_module_there_is_no_entry(flashed):
    assert "Party" not in main_menu(flashed()).view()


def test_an_s3_with_no_psram_has_no_entry(flashed, mp32):
    board = flashed(S3, micropython=replace(mp32, heap=330 << 10))
    give_a_radio(board)
    assert "Party" not in main_menu(board).view() and "Lattice" in board.device.game().view()


@pytest.mark.parametrize("name", [PICO, S3])
def test_a_flashed_board_hosts_from_its_menu(flashed, mp32, name):
    board = flashed(name, micropython=mp32)
    board.tell()
    port = give_a_radio(board)
    game = main_menu(board)
    game.press("DOWN", "DOWN", "ENTER")
    game.run(4000)
    assert f"127.0.0.1:{port}" in game.view() and not game.view().faults()
    with ThreadPoolExecutor() as phone:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        page = phone.submit(lambda: opener.open(f"http://127.0.0.1:{port}/", timeout=300).read())
        while not page.done():
            game.step(0)
    assert page.result() == data_files(hosting=True)["party/page.gz"]

    with serial.Serial(board.device.port, timeout=300) as cable:
        cable.write(b"\x03")
        printed = cable.read_until(b"KeyboardInterrupt").decode()
    assert "The radio is off" in printed and "Traceback" in printed and TELLTALE not in printed


def test_a_crash_while_joining_tells_nothing(flashed, tmp_path):
    board = flashed()
    board.tell()
    give_a_radio(board, sound=False)
    game = main_menu(board)
    game._strict = False
    game.press("DOWN", "DOWN", "ENTER")
    assert TELLTALE not in str(game.view()) + board.device.printed
    assert "Last crash" in board("device", "doctor").out
    assert board("device", "backup", tmp_path / "b.zip").status == 0
    assert b"drivers/wifi.py" in backup.read(tmp_path / "b.zip")["/saves/crash.log"]
    assert_nothing_here_has_it(tmp_path)
