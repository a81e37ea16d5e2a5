"""Adafruit's real displayio on the emulated panel; and a whole Raspberry Pi, on faked pins."""

import socket
import sys
import threading
import time
from types import SimpleNamespace

import pytest

from pickpocket.errors import PickpocketError
from pickpocket_host.blinka import console, library
from pickpocket_host.blinka.network import HomeNetwork
from pickpocket_host.boards.loading import load_board
from pickpocket_host.emulator.chips import attach
from pickpocket_host.emulator.circuit import Circuit
from pickpocket_host.emulator.clock import VirtualClock
from pickpocket_host.emulator.four_wire import Spi
from pickpocket_host.simulator.addresses import find_place
from support.harness import DICTIONARIES, app_of


def test_play_through_displayio_gives_the_same_screenshot(pickpocket, tmp_path):
    """On the board whose glass lies at an offset, and after a sleep."""
    for display in ("spi", "displayio"):
        script = tmp_path / "keys.txt"
        script.write_text(
            f"wait 601s\npress A\nwait 1s\npress ENTER\nscreenshot {tmp_path / display}"
        )
        done = pickpocket("play", "--board", "cardputer", "--display", display, "--script", script)
        assert done == (0, "", "")
    assert (tmp_path / "spi").read_bytes() == (tmp_path / "displayio").read_bytes()
    assert library("displayio").displays[0].width == 240


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--gpio", "--board", "picocalc"], "try raspberry-pi"),
        (["--gpio", "--display", "spi"], "cannot go with"),
        (["--display", "displayio", "--runtime", "micropython", "--script", "x"], "needs CPython"),
    ],
)
def test_options_that_do_not_go_together(pickpocket, tmp_path, options, message):
    status, _, err = pickpocket("play", "--data", tmp_path, *options)
    assert status == 2 and message in err


@pytest.fixture
def pi(monkeypatch):
    """Blinka's `board`, `digitalio`, `busio` and `pwmio`, wired to the twins."""
    board, circuit, taken = load_board("raspberry-pi"), Circuit(VirtualClock(), None), set()

    class Part:
        def __init__(self, pin):
            assert pin not in taken
            self.pin = pin
            taken.add(pin)

        def deinit(self):
            taken.remove(self.pin)

    class DigitalInOut(Part):
        def switch_to_output(self, value):
            circuit.pin_init(self.pin, "out", "", value)

        def switch_to_input(self, pull=None):
            circuit.pin_init(self.pin, "in", pull, None)
            circuit.levels.pop(self.pin, None)

        value = property(
            lambda self: circuit.pin_read(self.pin),
            lambda self, value: circuit.pin_write(self.pin, value),
        )

    class PWMOut(Part):
        def __init__(self, pin, *, frequency, duty_cycle, variable_frequency):
            super().__init__(pin)
            self.frequency, self.duty_cycle = frequency, duty_cycle

        duty_cycle = property(fset=lambda self, duty: circuit.pwm(self.pin, self.frequency, duty))

    digitalio = SimpleNamespace(DigitalInOut=DigitalInOut, Pull=SimpleNamespace(UP="up"))
    library("busdisplay")
    monkeypatch.setattr(library("fourwire"), "digitalio", digitalio)
    for name, module in {
        "board": SimpleNamespace(**{f"D{number}": number for number in range(28)}),
        "digitalio": digitalio,
        "busio": SimpleNamespace(SPI=lambda sck, mosi: Spi(circuit, sck, mosi)),
        "pwmio": SimpleNamespace(PWMOut=PWMOut),
    }.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(console.Time, "sleep_ms", circuit.sleep)
    library("displayio").release_displays()
    return SimpleNamespace(board=board, taken=taken, **attach(board, circuit))


def test_a_raspberry_pi_is_a_whole_console(pi, switch_on, tmp_path):
    twin, threads = switch_on(), threading.active_count()
    app_of(twin).network, app_of(twin).say.language = HomeNetwork(), ""
    app_of(twin).follow_settings()
    twin.press("ENTER")
    assert "Party" in twin.view()
    with console.switch_on(pi.board, tmp_path / "pi", DICTIONARIES, 0, None) as device:
        assert len(pi.taken) == 18
        pi.keyboard.move("ENTER", True)
        give_up = time.monotonic() + 60
        while pi.display.pixels() != twin.panel.pixels():
            assert time.monotonic() < give_up
            device.step()
    assert not pi.taken and threading.active_count() == threads


def test_a_raspberry_pi_hosts_a_party(pi, tmp_path):
    with console.switch_on(pi.board, tmp_path / "pi", DICTIONARIES, 0, None) as device:
        place = find_place("127.0.0.1", 0)
        assert device.host(place).startswith(f"http://127.0.0.1:{place.port}/#")
        socket.create_connection((place.host, place.port)).close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((place.host, place.port))


def test_pins_that_cannot_be_driven_get_advice(pi, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError("/dev/spidev0.0 does not exist")

    monkeypatch.setattr(sys.modules["busio"], "SPI", refuse)
    with pytest.raises(PickpocketError, match=r"spidev0\.0 does not exist.*turn SPI on"):
        console.switch_on(pi.board, tmp_path, DICTIONARIES, 0, None).__enter__()


@pytest.mark.parametrize("module", ["gpiod", "adafruit_blinka_raspberry_pi_pwm"])
def test_a_missing_back_end_is_named_with_its_package(pi, tmp_path, monkeypatch, module):
    def lack(*_):
        blinka = library("adafruit_blinka.importing")
        blinka.raise_for_missing_platform_dependency(ModuleNotFoundError(name=module))

    monkeypatch.setattr(sys.modules["busio"], "SPI", lack)
    advice = f"needs the module {module}.*pip install gpiod Adafruit-Blinka-Raspberry-Pi-PWM`$"
    with pytest.raises(PickpocketError, match=advice):
        console.switch_on(pi.board, tmp_path, DICTIONARIES, 0, None).__enter__()
