"""The radio's driver, on a twin of `network.WLAN`."""

import json
import sys
from types import SimpleNamespace

import pytest

from pickpocket.system.ticks import MASK
from pickpocket_host.emulator.own_copy import OwnCopy
from support.wlan import Radio

HOME, SECRET, OWN = "Chez Zoé", 'it\'s "ß" \\ 9', "K7M2XQ9FTB"


class Board:
    def __init__(self, chip, home_file, monkeypatch):
        self.ms = MASK - 1000  # so that the ticks wrap while it joins
        self.radio = Radio(chip, self.now, {HOME: SECRET})
        self._file = home_file
        monkeypatch.setitem(sys.modules, "network", SimpleNamespace(WLAN=self.radio.wlan_class()))
        monkeypatch.setattr(sys, "path", sys.path[:])
        module = OwnCopy().module("pickpocket.drivers.wifi")
        module._HOME_FILE = home_file
        self.network = module.Driver({"phones": 8, "connections": 9}, self, self)

    def now(self):
        return self.ms & MASK

    def unique_id(self):
        return bytes.fromhex("e66038b7133f0a")

    def tell(self, name, password, version=1):
        fields = {"pickpocket-wifi": version, "name": name, "password": password}
        self._file.write_text(json.dumps(fields))

    def host(self):
        """The address, and the seconds that it took."""
        began = self.ms
        self.network.start(OWN)
        while not (address := self.network.address()):
            self.ms += 100
            assert self.ms - began < 60_000
        return address, (self.ms - began) // 1000


@pytest.fixture(params=["pico2-w", "esp32-s3"])
def board(request, tmp_path, monkeypatch):
    return Board(request.param, tmp_path / "wifi", monkeypatch)


def assert_on_its_own(board):
    radio = board.radio
    assert board.network.own == (radio.offered["ssid"], radio.offered["key"])
    assert board.network.own == ("Pickpocket-3F0A", OWN) and radio.is_wpa2()
    assert radio.offered.get("max_clients", 8) == 8 and len(radio.up) == 1 and not radio.saving


def test_the_radio_is_on_only_during_a_party(board):
    board.network.stop()
    for _ in range(2):
        assert not board.radio.powered and not board.network.address() and not board.network.own
        assert board.host() == ("192.168.4.1", 0)
        assert_on_its_own(board)
        board.network.stop()
    assert not board.radio.powered


def test_it_joins_the_home_network_and_stays_there(board):
    board.tell(HOME, SECRET)
    assert board.host() == ("192.168.1.77", 3)
    assert not (board.network.own or board.radio.offered or board.radio.saving)
    around, board.radio.around = board.radio.around, {}
    board.ms += 60_000
    assert not board.network.address() and not board.radio.offered
    board.radio.around = around
    assert board.network.address() == "192.168.1.77"
    board.network.stop()
    assert not board.radio.powered


@pytest.mark.parametrize("told", [(HOME, "not the password"), ("Elsewhere", SECRET)])
def test_it_falls_back_on_its_own(board, told):
    board.tell(*told)
    assert board.host() == ("192.168.4.1", 20 if board.radio.is_esp32 else 9)
    assert_on_its_own(board)


def test_a_pico_tries_again(tmp_path, monkeypatch):
    board = Board("pico2-w", tmp_path / "wifi", monkeypatch)
    board.tell(HOME, SECRET)
    board.radio.failing = 2
    assert board.host() == ("192.168.1.77", 9)


def test_a_party_that_ends_while_joining_leaves_the_radio_off(board):
    board.tell(HOME, SECRET)
    board.network.start(OWN)
    board.network.stop()
    board.ms += 60_000
    assert not board.network.address() and not board.radio.powered


@pytest.mark.parametrize("told", [(HOME, SECRET, 2), (HOME, None), (1, 2), b"", b"[]", b"\xff{"])
def test_a_file_that_it_cannot_read_counts_as_none(board, told, tmp_path):
    if isinstance(told, bytes):
        (tmp_path / "wifi").write_bytes(told)
    else:
        board.tell(*told)
    assert board.host() == ("192.168.4.1", 0) and not board.radio.joins
