"""`pickpocket party`, in a process of its own on loopback, and in a window."""

import http.client
import re
import signal
import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import load_board
from pickpocket_host.emulator.hosting import Host, Place
from pickpocket_host.packing.firmware import data_files
from pickpocket_host.simulator.addresses import find_place
from pickpocket_host.simulator.picture import pygame
from pickpocket_host.simulator.window import Window
from support.harness import DICTIONARIES, app_of
from support.hosting import Table

HERE = "--host", "127.0.0.1", "--port", "0"


def fetch(address):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=300)) as phone:
        phone.request("GET", "/")
        return phone.getresponse().read()


def scanned(picture):
    return [code.text for code in zxingcpp.read_barcodes(picture)]


@pytest.fixture(params=["cpython", "micropython", "pico2-w"])
def open_table(request):
    if request.param == "pico2-w":
        mp32 = request.getfixturevalue("mp32")
        return lambda *options, **more: Table.as_a_pico_2_w(mp32, *options, **more)
    interpreter = request.getfixturevalue("mp64") if request.param == "micropython" else None
    return lambda *options, **more: Table(*options, micropython=interpreter, **more)


def test_the_first_line_and_the_code_lead_to_the_page(open_table, request, tmp_path, capfd):
    with open_table() as table:
        assert re.fullmatch(r"Join the party at http://127\.0\.0\.1:\d+/#\w{10}", table.first_line)
        assert fetch(table.address) == data_files(hosting=True)["party/page.gz"]
        screen = table.do("until Scan to join", f"screenshot {tmp_path / 'hall.png'}")
        assert ("0/4" if "pico2-w" in request.node.name else "0/30") in screen
        assert scanned(Image.open(tmp_path / "hall.png")) == [table.address]
        assert table.address.removeprefix("http://") in table.do("powercycle")
        assert fetch(table.address) and table.end() == 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("way", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_it_cleanly_and_it_comes_back_at_the_same_address(way, mp64, tmp_path, capfd):
    interpreter = mp64 if way == signal.SIGTERM else None
    with Table("--data", tmp_path, micropython=interpreter) as table:
        place = urlsplit(table.address)
        with socket.create_connection((place.hostname, place.port)):
            while table.connections() != 1:
                table.do("wait 10")
            table.process.send_signal(way)
            assert table.process.wait() == 0
    with Table("--data", tmp_path, port=place.port) as again:
        assert again.address == table.address
    assert capfd.readouterr().err == ""


def test_a_bad_line_ends_it_with_its_number(pickpocket):
    result = pickpocket("party", *HERE, "--script", "-", stdin="text\n\nshout\ntext\n")
    assert result.status == 2 and "standard input: line 3: 'shout'" in result.err
    assert result.out.count("Scan to join") == 1


def test_a_port_that_is_taken_at_the_last_moment(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        place = Place("127.0.0.1", "", taken.getsockname()[1])
        with pytest.raises(PickpocketError, match=f"Port {place.port} is in use"):
            Host(place, load_board("pico-ili9341"), tmp_path, DICTIONARIES)


def test_its_time_is_the_wall_clock_s(tmp_path, monkeypatch):
    wall = [0]

    def sleep(seconds):
        wall[0] += round(seconds * 1e9)

    for module in ("handheld", "hosting"):  # and no other thread's
        fake = SimpleNamespace(monotonic_ns=lambda: wall[0], sleep=sleep)
        monkeypatch.setattr(f"pickpocket_host.emulator.{module}.time", fake)
    place = find_place("127.0.0.1", 0)
    with Host(place, load_board("pico2-w-ili9341"), tmp_path, DICTIONARIES) as host:
        host.finish_drawing()
        began = wall[0], host.clock.us
        host.run(300)
        assert abs((wall[0] - began[0]) // 1000 - (host.clock.us - began[1])) <= 2000
        assert host.clock.us - began[1] >= 300_000


def test_a_power_cut_saves_nothing(tmp_path):
    with Host(find_place("127.0.0.1", 0), load_board("pico-ili9341"), tmp_path, DICTIONARIES):
        (tmp_path / "party.sav").unlink()
    assert not (tmp_path / "party.sav").exists()


def test_plain_play_has_no_party(switch_on):
    device = switch_on(board=load_board("pico2-w-ili9341"))
    device.press("ENTER")
    assert not app_of(device).network and "Party" not in device.view()


def test_a_tv_shows_the_code_and_closing_the_window_ends_it(pickpocket, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    show, seen = Window.show, []

    def watch(window):
        """Scan the whole screen, press F11, scan the window, and close that."""
        show(window)
        surface = pygame.display.get_surface()
        codes = scanned(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")))
        if codes and len(seen) < 2:
            seen.append((codes, type(window.face).__name__))
            f11 = pygame.Event(pygame.KEYDOWN, key=pygame.K_F11, mod=0)
            window.handle(pygame.Event(pygame.QUIT) if seen[1:] else f11)

    monkeypatch.setattr(Window, "show", watch)
    result = pickpocket("party", *HERE, "--fullscreen", "--data", tmp_path)
    pygame.display.quit()
    address = result.out.split()[-1]
    assert result.status == 0 and seen == [([address], "BareScreen"), ([address], "Face")]
    assert (tmp_path / "party.sav").exists()
    with pytest.raises(ConnectionRefusedError):
        fetch(address)
