"""What `flash` and `device` keep, refuse and say."""

import errno
import json
import os
import re
import zipfile
from datetime import datetime
from types import SimpleNamespace

import pytest
import serial
from bench import files_in, put, save
from serial.tools import list_ports

from pickpocket_dict.pack import pack as pack_words
from pickpocket_host.boards.loading import REFERENCE
from pickpocket_host.commands import _asking
from pickpocket_host.flashing import install, remote
from pickpocket_host.flashing.remote import Facts, Remote
from pickpocket_host.packing import pack

BOARD = "--board", REFERENCE


def usb(monkeypatch, *devices):
    found = [SimpleNamespace(device=port, vid=vid, pid=pid) for port, vid, pid in devices]
    monkeypatch.setattr(list_ports, "comports", lambda: found)


def refusal(result):
    assert result.status == 2 and result.err.splitlines()[-1].startswith("pickpocket: ")
    return result.err.splitlines()[-1]


def test_a_device_through_its_life(pickpocket, plug_in, small_words, tmp_path):
    device = plug_in()
    port = "--port", device.port
    theirs = {"/lib/é.py": b"x = 1", "/words/hand.ppd": (small_words / "fr.ppd").read_bytes()}
    put(device, theirs | {"/main.py": b"print('blink')", "/pickpocket/boot.py": b"# by hand"})
    own = tmp_path / "Gran's Wörter.ppd"
    own.write_bytes(pack_words({"SCONE": 0}, language="en"))
    own.with_suffix(".roots").write_bytes(b"roots")
    first = pickpocket("flash", *BOARD, *port, "--language", "French", "--dict", own)
    assert "/main.py was not Pickpocket's: it is now /main.py.bak" in first.out
    assert [path.read_bytes() for path in (tmp_path / "backups").iterdir()] == [b"print('blink')"]
    theirs |= {"/main.py.bak": b"print('blink')", "/pickpocket.bak/boot.py": b"# by hand"}
    files = files_in(device.flash)
    assert theirs.items() <= files.items() and files["/words/Gran-s-Worter.roots"] == b"roots"
    assert b'"face"' not in files["/pickpocket.pack"] + files["/pickpocket.json"]
    assert "Gran-s-Worter" in device.game().view()

    # Another language: only its files and the record are sent, and the user's own stays.
    second = pickpocket("flash", *port, "--language", "nl").out
    assert int(second.split()[1]) < 6 + len(files_in(device.flash)["/words/nl.roots"]) // 1024
    assert "with nl, Gran-s-Worter and" in second and "/words/fr.ppd" not in files_in(device.flash)

    put(device, {"/saves/a.sav": save("1")})
    assert pickpocket("device", "backup", tmp_path / "b.zip", *port).status == 0
    assert "exists" in refusal(pickpocket("device", "backup", tmp_path / "b.zip", *port))
    before = files_in(device.flash)
    assert "it has: Gran-s-Worter" in refusal(pickpocket("flash", *port, "--remove-dict", "x"))
    assert pickpocket("flash", *port, "--remove-dict", "Gran's Wörter.ppd").status == 0
    assert not [path for path in files_in(device.flash) if "Gran" in path]
    put(device, {"/saves/a.sav": save("2"), "/saves/b.sav": b"junk", "/words/nl.ppd": b"junk"})
    doctor = pickpocket("device", "doctor", *port)
    assert doctor.status == 1 and "FAULT: /words/nl.ppd has changed" in doctor.out
    assert "FAULT: /saves/b.sav is damaged" in doctor.out
    assert pickpocket("device", "restore", tmp_path / "b.zip", *port).status == 0
    assert pickpocket("flash", *port).status == 0
    record = {"/pickpocket.json": b""}  # which now knows of hand.ppd too
    assert files_in(device.flash) | record == before | record
    with zipfile.ZipFile(next((tmp_path / "backups").glob("before-restore*"))) as replaced:
        assert replaced.read("files/saves/a.sav") == save("2")

    put(device, {"/pickpocket.json": b"{"})
    assert pickpocket("flash", *BOARD, *port, "--language", "de").status == 0
    put(device, {"/pickpocket.json": json.dumps({"version": 2, "pickpocket": "9.0"}).encode()})
    assert "flashed by Pickpocket 9.0" in refusal(pickpocket("flash", *port))


def test_the_clock_outlasts_a_soft_reset(pickpocket, plug_in):
    port = "--port", plug_in().port
    assert pickpocket("device", "clock", "--show", *port).out.startswith("not set")
    pickpocket("device", "clock", "2031-02-03 04:05", *port)
    assert pickpocket("device", "clock", "--show", *port).out.startswith("2031-02-03 04:0")
    assert "2026 to 2099" in refusal(pickpocket("device", "clock", "1999-01-01", *port))
    said = pickpocket("device", "clock", *port).out.strip()
    assert abs(datetime.now() - datetime.fromisoformat(said)).total_seconds() < 60


def test_finding_the_port_and_the_board(pickpocket, plug_in, small_words, monkeypatch):
    assert "no board found" in refusal(pickpocket("flash"))
    one, two = plug_in(), plug_in("pico2-ili9341", data="two")
    usb(
        monkeypatch,
        (one.port, 0x2E8A, 5),
        (two.port, 0x2E8A, 5),
        ("modem", 1, 1),
        ("x", None, None),
    )
    several = refusal(pickpocket("flash"))
    assert one.port in several and two.port in several and "modem" not in several
    unknown = refusal(pickpocket("flash", "--port", two.port))
    assert "pico2-st7789" in unknown and REFERENCE not in unknown
    assert "is an RP2350" in refusal(pickpocket("flash", *BOARD, "--port", two.port))
    monkeypatch.setattr(_asking, "can_ask", lambda: True)
    asked = pickpocket("flash", stdin=f"{sorted([one.port, two.port]).index(one.port) + 1}\n1\n\n")
    assert "Which board is this" in asked.err and f"is on the {REFERENCE}" in asked.out
    assert not files_in(two.flash)


def test_ports_that_will_not_do(pickpocket, plug_in, monkeypatch, tmp_path):
    def flash(port):
        return refusal(pickpocket("flash", *BOARD, "--port", port))

    assert "there is no port" in flash(tmp_path / "ttyACM9")
    assert "not the drive of an RP2" in flash(tmp_path)
    (tmp_path / "file").touch()
    assert "not a serial port" in flash(tmp_path / "file")
    device = plug_in()
    with serial.Serial(device.port, exclusive=True):
        assert "is busy: close Thonny" in flash(device.port)
    monkeypatch.setattr(remote, "HANDSHAKE_S", 0.1)
    ends = os.openpty()
    assert "no MicroPython answers" in flash(os.ttyname(ends[1]))
    for end in ends:
        os.close(end)

    def denied(port):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial.Serial, "open", denied)  # root may open anything
    assert "usermod -aG dialout" in flash(device.port)


def test_boards_that_will_not_do(pickpocket, plug_in, small_words):
    assert "not a MicroPython board" in refusal(pickpocket("flash", "--board", "raspberry-pi"))
    assert "bundled for 'xx'" in refusal(pickpocket("flash", "--language", "xx"))
    old = plug_in(uname={"release": "1.22.2"})
    message = refusal(pickpocket("flash", *BOARD, "--port", old.port))
    assert "1.22.2 is too old" in message and "--reinstall" in message
    other = plug_in(data="other", uname={"machine": "Generic ESP32 module with ESP32"})
    assert "this is an ESP32," in refusal(pickpocket("flash", "--port", other.port))

    full = plug_in("pico-w-ili9341", data="full")
    with Remote(full.port) as board:
        board.run("with open('big', 'w') as f:\n for _ in range(180): f.write('x' * 4096)")
    before = full.flash.read_bytes()
    assert "too little room" in refusal(pickpocket("flash", *BOARD, "--port", full.port))
    assert full.flash.read_bytes() == before


def test_a_picocalc_s_owner_is_told_to_take_the_cells_out(
    pickpocket, plug_in, small_words, tmp_path
):
    def warned(*command):
        return pickpocket(*command).err.count("take a PicoCalc's cells out")

    assert "cells out first" in refusal(pickpocket("device", "doctor"))
    assert warned("flash", "--board", "picocalc-pico2") == 1  # before any board is plugged in
    assert warned("flash", *BOARD) == 0
    own = tmp_path / "own.json"
    own.write_text('{"version": 1, "name": "mine", "extends": "picocalc"}')
    port = "--port", plug_in("picocalc").port
    assert warned("device", "clock", *port) == 0
    assert warned("flash", "--board", own, "--language", "fr", *port) == 1
    assert warned("flash", *port) == warned("device", "clock", *port) == 1
    assert warned("image", "--board", "picocalc", "-o", tmp_path / "files.bin") == 1


def test_a_damaged_pack_asks_to_be_flashed(plug_in):
    device = plug_in()
    put(device, {"/pickpocket.mpy": pack.loader("armv6m"), "/pickpocket.pack": b"junk"})
    put(device, {"/main.py": pack.main_py()})
    assert device.game() is None and "needs flashing" in device.printed


@pytest.mark.parametrize(("mpy", "cause"), [(0x1207, "runs .mpy 7.2"), (0x306, "native code")])
def test_a_micropython_that_cannot_load_our_code(mpy, cause):
    install.check_micropython(Facts("", "1.30.0-preview", 0x1306, 0))
    with pytest.raises(install.Unsuitable, match=cause):
        install.check_micropython(Facts("", "1.30.0", mpy, 0))


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (None, "not a backup"),
        ({"a.txt": ""}, "not a backup"),
        ({"pickpocket-backup.json": "["}, "damaged"),
        ({"pickpocket-backup.json": '{"version": 3}'}, "newer Pickpocket"),
        ({"pickpocket-backup.json": '{"version": 1}', "files/../x": ""}, "not a place"),
        ({"b/pickpocket-backup.json": '{"version": 1}', "b/files/x": ""}, "no board found"),
    ],
)
def test_a_backup_is_read_before_a_board_is_touched(pickpocket, tmp_path, members, cause):
    path = tmp_path / "b.zip"
    path.write_text("text")
    if members:
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    assert cause in refusal(pickpocket("device", "restore", path))


def test_the_pack_reads_as_a_folder_would(plug_in):
    files = {f"/texts/{n}/t.txt": b"line\n" * n for n in range(40)}
    device = plug_in()
    put(device, {"/pickpocket.mpy": pack.loader("armv6m"), "/pickpocket.pack": pack.pack(files)})
    with Remote(device.port) as board:
        board.run("import pickpocket\nf, g = (open('/p/texts/%d/t.txt' % n, 'rb') for n in (3, 2))")
        assert sorted(map(int, board.call("os.listdir", "/p/texts"))) == list(range(40))
        board.run("b = bytearray(99)")
        reads = "f.seek(0, 2), f.seek(7), list(g), f.readinto(b), bytes(b[:9]), f.read()"
        assert board.call(f"(lambda: [{reads}])") == [
            *(15, 7, [b"line\n"] * 2, 8, b"ne\nline\n\0", b"")
        ]
        for path, mode in (("/p/texts/40/t.txt", "rb"), ("/p/texts/1/t.txt", "wb")):
            with pytest.raises(remote.BoardError, match="OSError"):
                board.call("open", path, mode)


def test_the_firmware_needs_nothing_from_its_package_s_own_module():
    """On a board the pack's loader stands in that module's place."""
    for path in pack.FIRMWARE.rglob("*.py"):
        for names in re.findall(r"from pickpocket import (.*)", path.read_text("utf-8")):
            assert "VERSION" not in names, path
