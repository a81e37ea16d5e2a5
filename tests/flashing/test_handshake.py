"""Reaching the REPL of a board that is starting up."""

import time
from types import SimpleNamespace

import pytest
from bench import put

from pickpocket_host.emulator.virtual import cable
from pickpocket_host.flashing import remote
from pickpocket_host.flashing.remote import Remote, SilentError

# The pack is such a file system. An import asks it for three names, and takes any exception,
# Ctrl-C too, to mean that there is no such file.
IMPORTS_FROM_A_PACK = b"""
import sys, time, vfs
class Pack:
    def mount(self, *options): pass
    def stat(self, path):
        print("searching")
        time.sleep(600)
vfs.mount(Pack(), "/p")
sys.path[:] = ["/p"]
for name in ("app", "menu"):
    try: __import__(name)
    except ImportError: pass
"""


def test_a_start_up_that_swallows_ctrl_c(plug_in):
    device = plug_in()
    put(device, {"/main.py": IMPORTS_FROM_A_PACK})
    while "searching" not in device.printed:
        assert "Traceback" not in device.printed
        time.sleep(0.01)
    with Remote(device.port) as board:
        assert list(board.listing()) == ["/main.py"]


def test_an_interpreter_that_hangs_on_its_way_out_is_replaced(plug_in, monkeypatch):
    monkeypatch.setattr(cable, "LEAVING_S", 0.3)
    device = plug_in()
    with Remote(device.port) as board:
        hang = "import machine, time\ntry: machine.reset()\nfinally: time.sleep(600)"
        board._transport.exec_raw_no_follow(hang)
        assert device._cable.ended.wait(60)
        board.reset()
        assert board.listing() == {}


class Wire:
    """A board on a clock of its own. After a soft reset it prints `says`, `boot_s` later."""

    BANNER = b"raw REPL; CTRL-B to exit\r\n>"

    def __init__(self, boot_s, says=BANNER):
        self.boot_s, self.says = boot_s, says
        self.now, self.due, self.resets, self.output = 0, None, 0, b""

    @property
    def in_waiting(self):
        return len(self.output)

    def write(self, data):
        if self.due is None and b"\x01" in data:
            self.output += self.BANNER
        elif self.due is None and data == b"\x04":
            self.output += b"OK\r\nMPY: soft reboot\r\n"
            self.due, self.resets = self.now + self.boot_s, self.resets + 1

    def read(self, count):
        if not self.output:
            self.now += self.timeout
        if self.due is not None and self.now >= self.due:
            self.due, self.output = None, self.output + self.says
        data, self.output = self.output[:count], self.output[count:]
        return data


def shake(wire, monkeypatch):
    monkeypatch.setattr(remote.handshake, "time", SimpleNamespace(monotonic=lambda: wire.now))
    board = Remote.__new__(Remote)
    board.port, board._serial, board._transport = "COM3", wire, SimpleNamespace()
    board._handshake()


def test_a_slow_boot_is_waited_for_and_not_begun_again(monkeypatch):
    wire = Wire(boot_s=8)
    shake(wire, monkeypatch)
    assert wire.resets == 1 and wire.output == b">"  # the prompt is left for mpremote


def test_an_esp32_that_cannot_mount_its_files_says_so(monkeypatch):
    wire = Wire(boot_s=1, says=b"The filesystem appears to be corrupted. If you had")
    with pytest.raises(SilentError, match=r"COM3 is too damaged to mount.*BOOT.*pickpocket flash"):
        shake(wire, monkeypatch)
