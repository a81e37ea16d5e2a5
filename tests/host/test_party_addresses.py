"""Which of this computer's addresses a party takes."""

import socket
from ipaddress import IPv4Address

import pytest

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.hosting import Place
from pickpocket_host.simulator import addresses
from pickpocket_host.web import serving

UNREACHABLE = [
    "lo=127.0.0.1", "docker0=172.17.0.1", "br-0a1b2c3d4e5f=172.18.0.1", "virbr0=192.168.122.1",
    "tun0=10.8.0.6", "utun3=10.2.0.2", "wg0=192.168.2.2", "tailscale0=100.101.102.103",
    "eth1=169.254.3.4", "bridge100=192.168.64.1", "eth2=203.0.113.9",
    "VirtualBox Host-Only Ethernet Adapter=192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter=172.28.80.1", "TAP-Windows Adapter V9=10.9.0.2",
]  # fmt: skip


def interfaces(*pairs):
    return [(pair.split("=")[0], IPv4Address(pair.split("=")[1])) for pair in pairs]


@pytest.mark.parametrize(
    ("others", "best"),
    [
        (["en0=192.168.178.20"], "192.168.178.20"),
        (["br0=172.20.10.2"], "172.20.10.2"),
        (["eth0=192.168.0.2", "wlp3s0=192.168.1.9"], "192.168.1.9"),
        (["eth0=172.16.0.2", "Intel(R) Wi-Fi 6 AX201 160MHz=10.0.0.7"], "10.0.0.7"),
    ],
)
def test_the_home_network_is_chosen(others, best):
    found = addresses.at_home(interfaces(*UNREACHABLE, *others))
    assert found[0] == best and len(found) == len(others)


def test_with_none_it_says_so(monkeypatch):
    monkeypatch.setattr(addresses, "interfaces", lambda: interfaces(*UNREACHABLE))
    with pytest.raises(PickpocketError, match=r"no home network.*--host"):
        addresses.find_place(None, 0)


def test_everywhere_shows_the_best_address(monkeypatch):
    monkeypatch.setattr(addresses, "interfaces", lambda: interfaces("wlan0=10.0.0.7"))
    monkeypatch.setattr(addresses, "_free_port", lambda host, port: port)
    assert addresses.find_place("0.0.0.0", 9) == Place("10.0.0.7", "0.0.0.0", 9)
    assert addresses.find_place(None, 9) == Place("10.0.0.7", "", 9)


def test_the_real_interfaces_are_listed():
    assert IPv4Address("127.0.0.1") in [address for _, address in addresses.interfaces()]


def test_the_web_page_can_be_served_beside_a_party():
    assert addresses.PORT != serving.PORT


def test_refusals(pickpocket, monkeypatch):
    def refusal(*options):
        result = pickpocket("party", "--host", "127.0.0.1", *options)
        assert (result.status, result.out) == (2, "")
        return result.err

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("--port", port, "--script", "-")
    assert "takes an address" in refusal("--host", "my laptop", "--script", "-")
    assert "no radio" in refusal("--runtime", "chip")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    assert refusal() == pickpocket("play").err != ""
