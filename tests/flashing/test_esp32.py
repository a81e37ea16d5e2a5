"""Installing MicroPython on an ESP32-S3, against a made-up esptool with the real one's habits."""

import json
import sys
from types import SimpleNamespace

import pytest
from bench import WITH_BOOTLOADER, esp32_bin
from serial.tools import list_ports

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import load_board
from pickpocket_host.boards.mcus import MCUS
from pickpocket_host.commands import flash as flash_command
from pickpocket_host.flashing import bootstrap, esptool, ports
from pickpocket_host.flashing.remote import Facts, Remote, SilentError

JTAG, NATIVE, CP210X, FTDI = (0x303A, 0x1001), (0x303A, 0x4001), (0x10C4, 0xEA60), (0x403, 0x6001)
FAKE_ESPTOOL = """
import json, os, sys
folder, *arguments = sys.argv[1:]
open(folder + "/log", "a").write(json.dumps(arguments) + "\\n")
if "read-flash" in arguments:
    if os.path.exists(folder + ("/bad-rom" if "--no-stub" in arguments else "/bad-stub")):
        sys.exit("A fatal error occurred: Packet content transfer stopped")
    open(arguments[-1], "w").write("what was there")
"""


class Esp32:
    """Silent until it is written. On USB-Serial/JTAG it was put in download mode by hand."""

    def __init__(self, tmp_path, monkeypatch):
        self.folder, self.usb, self.listed = tmp_path, JTAG, str(tmp_path / "ttyACM0")
        self.file = tmp_path / "m.bin"
        self.file.write_bytes(esp32_bin())
        (tmp_path / "log").touch()
        self.running_on = None
        monkeypatch.setattr(list_ports, "comports", self._comports)
        monkeypatch.setattr(esptool, "COMMAND", [sys.executable, "-Sc", FAKE_ESPTOOL, tmp_path])
        monkeypatch.setattr(bootstrap, "PATIENCE_S", 1)

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "log").read_text().splitlines()]

    @property
    def started(self):
        writes = [run for run in self.runs if "write-flash" in run]
        return any(self.usb != JTAG or "watchdog-reset" in run for run in writes)

    def _comports(self):
        moved = self.started and self.usb == JTAG
        place, (vid, pid) = (self.running_on, NATIVE) if moved else (self.listed, self.usb)
        return [SimpleNamespace(device=place, vid=vid, pid=pid)]


@pytest.fixture
def esp32(tmp_path, monkeypatch):
    return Esp32(tmp_path, monkeypatch)


@pytest.fixture
def flash(pickpocket, plug_in, small_words, esp32, monkeypatch):
    def silent(port):
        raise SilentError(port)

    esp32.running_on = plug_in("cardputer").port
    monkeypatch.setattr(flash_command, "Remote", silent)
    command = "flash", "--board", "cardputer", "--language", "fr", "--micropython", esp32.file
    return lambda *more: pickpocket(*command, *more)


def copies(tmp_path):
    return [path.read_text() for path in tmp_path.glob("backups/*")]


def test_a_blank_esp32(flash, esp32, tmp_path, monkeypatch):
    (tmp_path / "bad-stub").touch()
    assert "then erased. Add --yes" in flash().err and not esp32.runs
    assert flash("--yes").status == 0
    fast, slow, writing = esp32.runs
    assert fast[4:6] == ["--baud", "460800"] and "--no-stub" in slow
    assert copies(tmp_path) == ["what was there"]
    assert writing[-4:] == ["write-flash", "--erase-all", "0", str(esp32.file)]

    # The real esptool takes the same arguments, and gets as far as the port that is not there.
    monkeypatch.setattr(esptool, "COMMAND", [sys.executable, "-m", "esptool"])
    for arguments in (fast, slow, writing):
        with pytest.raises(esptool._Failed, match="ttyACM0") as error:
            esptool._run("", esp32.listed, *arguments[4:])
        assert "Usage" not in str(error.value)


def test_a_flash_that_cannot_be_copied_is_erased_only_on_request(flash, esp32, tmp_path):
    (tmp_path / "bad-stub").touch()
    (tmp_path / "bad-rom").touch()
    refused = flash("--yes")
    assert "transfer stopped" in refused.err and "Add --no-flash-copy" in refused.err
    assert refused.status == 2 and not esp32.started
    done = flash("--yes", "--no-flash-copy")
    assert done.status == 0 and "with no copy" in done.err
    assert len(esp32.runs) == 3 and not copies(tmp_path)


def test_an_esp32_that_stays_in_its_bootloader_is_to_be_unplugged(flash, monkeypatch):
    monkeypatch.setattr(Esp32, "started", False)
    said = flash("--yes").err
    assert (
        "If it does not start, unplug it" in said and "has not answered: plug it in again" in said
    )


def test_the_real_esptool_s_progress_moves_our_bar(monkeypatch):
    reading = (
        "from esptool.logger import log\n"
        "with log.progress(total=4, unit='B') as p: p.update(advance=1); p.update(advance=3)"
    )
    monkeypatch.setattr(esptool, "COMMAND", [sys.executable, "-c", reading])
    seen = []
    monkeypatch.setattr(esptool.tqdm, "update", lambda bar, step: seen.append(bar.n + step))
    esptool._run("", "port")
    assert seen == [25, 100]


@pytest.mark.parametrize(
    ("named", "listed", "usb"),
    [
        ("/dev/tty.usbserial-0001", "/dev/cu.usbserial-0001", CP210X),
        ("com3", "COM3", CP210X),
        ("\\\\.\\COM12", "COM12", CP210X),
        ("COM4", "COM4", FTDI),
    ],
)
def test_a_named_port_is_found_again(esp32, monkeypatch, named, listed, usb):
    esp32.listed, esp32.usb = listed, usb
    monkeypatch.setattr(bootstrap, "Remote", lambda port: f"MicroPython on {port}")
    installer = bootstrap.Bootstrap(
        load_board("cardputer"), MCUS["esp32-s3"], esp32.file, str, str, copies_flash=False
    )
    assert installer.on_blank(ports.find(named)[0]) == f"MicroPython on {listed}"
    assert "hard-reset" in esp32.runs[0]  # a bridge's own lines reset the chip


def test_a_reinstall_through_an_unknown_bridge(
    pickpocket, plug_in, small_words, esp32, monkeypatch
):
    device = plug_in("cardputer", uname=WITH_BOOTLOADER | {"release": "1.26.0"})
    esp32.listed, esp32.usb = device.port, FTDI
    command = "flash", "--board", "cardputer", "--language", "fr", "--port", device.port
    assert "1.26.0 is too old (1.26.1 is needed)" in pickpocket(*command).err

    def written(port):
        remote = Remote(port)
        remote.facts = Facts(**vars(remote.facts) | {"release": "1.27.0"})
        return remote

    monkeypatch.setattr(bootstrap, "Remote", written)
    monkeypatch.setattr(bootstrap, "UNPLUGGING_S", 0)
    assert pickpocket(*command, "--micropython", esp32.file, "--yes").status == 0
    assert [run[3] for run in esp32.runs] == [device.port] * 2


def test_a_failed_write_says_what_to_do(esp32, monkeypatch):
    monkeypatch.setattr(esptool, "COMMAND", [sys.executable, "-Sc", "raise SystemExit('No chip')"])
    with pytest.raises(PickpocketError, match=r"esptool failed \(No chip\): hold BOOT"):
        esptool.write_flash(ports.find(None)[0], esp32.file)
