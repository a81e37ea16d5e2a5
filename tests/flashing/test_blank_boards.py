"""Installing MicroPython, against a made-up drive, a made-up esptool and a local mirror."""

import functools
import shutil
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest
from bench import (
    RP2350,
    WITH_BOOTLOADER,
    drop_on_rp2350,
    esp32_bin,
    files_in,
    put,
    rp2_program,
    rp2_uf2,
    save,
)
from serial.tools import list_ports

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.boards.mcus import MCUS
from pickpocket_host.commands import _asking
from pickpocket_host.flashing import bootstrap, interpreter, ports
from pickpocket_host.flashing.remote import Remote
from pickpocket_host.packing.uf2 import Uf2


class Pico:
    """A drive until a whole UF2 is on it, and then a virtual device with an empty flash."""

    def __init__(self, tmp_path, plug_in, monkeypatch):
        self.drive = tmp_path / "media" / "RPI-RP2"
        self.device = self.written = None
        self._plug_in = plug_in
        monkeypatch.setattr(list_ports, "comports", self._comports)

    def bootsel(self):
        self.device = None
        self.drive.mkdir(parents=True)
        (self.drive / "INFO_UF2.TXT").write_text("UF2 Bootloader v3.0\nBoard-ID: RPI-RP2\n")

    def _comports(self):
        for uf2 in list(self.drive.glob("*.uf2")):
            self.written = uf2.read_bytes()
            shutil.rmtree(self.drive)
            self.device = self._plug_in(data="new")
        return [SimpleNamespace(device=self.device.port, vid=0x2E8A, pid=5)] if self.device else []


@pytest.fixture
def pico(tmp_path, plug_in, monkeypatch, small_words):
    return Pico(tmp_path, plug_in, monkeypatch)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    folder = tmp_path / "mirror"
    folder.mkdir()
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("PICKPOCKET_MICROPYTHON_URL", f"http://127.0.0.1:{server.server_port}")
        yield folder
        server.shutdown()


def test_a_blank_pico(pickpocket, pico, mirror, monkeypatch):
    pico.bootsel()
    assert "pass it as --micropython FILE" in pickpocket("flash", "--board", REFERENCE).err
    download = mirror / "RPI_PICO-20251209-v1.27.0.uf2"
    download.write_text("<html>Please log in</html>")
    assert "not a UF2" in pickpocket("flash", "--board", REFERENCE).err
    download.write_bytes(rp2_uf2())
    assert "is an RP2040" in pickpocket("flash", "--board", "pico2-ili9341").err
    assert "Add --yes" in pickpocket("flash", "--board", REFERENCE).err
    download.unlink()  # it was kept
    monkeypatch.setattr(_asking, "can_ask", lambda: True)
    assert pickpocket("flash", "--board", REFERENCE, stdin="n\n").status == 1
    assert not pico.written
    assert pickpocket("flash", "--board", REFERENCE, stdin="y\n\n").status == 0
    assert pico.written == rp2_uf2() and pico.device.game().view().screen == "Welcome"


def test_a_blank_pico_w_gets_the_plain_build_after_a_warning(pickpocket, pico, mirror, tmp_path):
    (mirror / MCUS["pico"].download).write_bytes(rp2_uf2())
    pico.bootsel()
    board = "--board", "pico-w-ili9341"
    assert "another build than RPI_PICO, its files are erased" in pickpocket("flash", *board).err
    assert not pico.written
    assert pickpocket("flash", *board, "-y").status == 0 and pico.written == rp2_uf2()
    assert pickpocket("image", *board, "-o", tmp_path / "all.uf2").status == 0
    flash = Uf2.decode((tmp_path / "all.uf2").read_bytes()).flat()
    assert "/main.py" in files_in(flash[0xA0000:])


@pytest.mark.parametrize(
    ("running", "named", "build", "changes"),
    [
        ("pico-w", "pico-w", "pico-w", False),
        ("pico", "pico-w", "pico", False),
        ("pico-w", "pico", "pico", True),
        ("pico2-w", "pico2-w", "pico2-w", False),
        ("pico2-w", "pico2", "pico2", True),
    ],
)
def test_a_change_of_build_is_announced_first(
    pickpocket, plug_in, mirror, running, named, build, changes
):
    (mirror / MCUS[build].download).write_bytes(rp2_uf2(MCUS[build].uf2_family))
    port = "--port", plug_in(f"{running}-ili9341").port
    said = pickpocket("flash", "--board", f"{named}-ili9341", "--reinstall", *port).err
    assert "backed up and put back. Add --yes" in said
    assert (f"with another build, {MCUS[build].build}," in said) == changes
    assert ("has no Wi-Fi" in said) == changes


def test_an_old_micropython_is_replaced_and_its_files_carried_over(
    pickpocket, pico, plug_in, tmp_path, monkeypatch
):
    pico.device = plug_in(uname=WITH_BOOTLOADER | {"release": "1.19.1"})
    files = {"/saves/a.sav": save("1"), "/lib/mine.py": b"x = 1"}
    put(pico.device, files)
    enter = Remote.enter_bootloader
    monkeypatch.setattr(Remote, "enter_bootloader", lambda board: (enter(board), pico.bootsel()))
    (tmp_path / "m.uf2").write_bytes(rp2_uf2())
    result = pickpocket("flash", "--board", REFERENCE, "--micropython", tmp_path / "m.uf2", "-y")
    assert result.status == 0 and "Backed up 2 files" in result.err
    assert files.items() < files_in(pico.device.flash).items()


@pytest.mark.parametrize("declared", [None, (0x10100000, 3 << 20)])
def test_micropython_for_a_pico_2_erases_none_of_its_files(tmp_path, monkeypatch, declared):
    program, files = rp2_program(files=declared), bytes(range(256)) * (3 << 12)
    official = rp2_uf2(RP2350, program)
    flash = bytearray(1 << 20) + files
    drop_on_rp2350(flash, official)
    assert flash[-4096:] != files[-4096:]

    (tmp_path / "m.uf2").write_bytes(official)
    monkeypatch.setattr(bootstrap, "PATIENCE_S", 0)
    installer = bootstrap.Bootstrap(
        load_board("pico2-ili9341"), MCUS["pico2"], tmp_path / "m.uf2", str, str
    )
    with pytest.raises(PickpocketError, match="was written"):
        installer.on_blank(ports.Found(str(tmp_path), "a drive", "RP2350"))
    written = (tmp_path / "micropython.uf2").read_bytes()
    flash = bytearray(1 << 20) + files
    drop_on_rp2350(flash, written)
    assert flash.startswith(program) and flash.endswith(files)
    assert written[16:] == official[16:]  # the erratum's block is still there, and first


@pytest.mark.parametrize(
    ("mcu", "data", "cause"),
    [
        ("pico", rp2_uf2(RP2350), "made for an RP2350"),
        ("pico2", rp2_uf2(), "made for an RP2040"),
        ("pico", rp2_uf2()[:-512], "cut off"),
        ("pico", rp2_uf2()[:-9], "cut off"),
        ("pico", rp2_uf2() + rp2_uf2(RP2350), "several"),
        ("pico", rp2_uf2(program=b"CircuitPython"), "not MicroPython"),
        ("pico", rp2_uf2(program=rp2_program("1.25.0")), "1.25.0, which is too old"),
        ("pico", esp32_bin(), "not a UF2"),
        ("pico", b"", "not a UF2"),
        ("esp32-s3", rp2_uf2(), "not an ESP32 image"),
        ("esp32-s3", esp32_bin(chip=0), "another kind of ESP32"),
        ("esp32-s3", esp32_bin(release="1.26.0"), "1.26.0, which is too old"),
        ("esp32-s3", esp32_bin()[:-9], "cut off"),
        ("esp32-s3", esp32_bin().replace(b"\xaa\x50", b"..."), "no bootloader"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_does_not_fit_the_chip(tmp_path, mcu, data, cause):
    (tmp_path / "m").write_bytes(data)
    with pytest.raises(PickpocketError, match=f"{cause}.* needs {MCUS[mcu].build}-"):
        interpreter.read(tmp_path / "m", MCUS[mcu])


@pytest.mark.parametrize(
    ("mcu", "data"),
    [("pico", rp2_uf2(program=rp2_program("1.26.0"))), ("esp32-s3", esp32_bin(release="1.26.1"))],
    ids=["pico", "esp32-s3"],
)
def test_the_oldest_micropython_that_will_do(tmp_path, mcu, data):
    (tmp_path / "m").write_bytes(data)
    assert interpreter.read(tmp_path / "m", MCUS[mcu]).release.startswith("1.26.")
