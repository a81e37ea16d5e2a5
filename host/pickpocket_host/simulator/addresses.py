"""Where on this computer a party listens. Nothing here sends a packet."""

import errno
import os
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from pickpocket.errors import PickpocketError
from pickpocket_host.emulator.hosting import Place

PORT = 8643  # always the same, so that phones find their way back after a restart
EVERYWHERE = "0.0.0.0"
_HOMES = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# Containers, virtual machines and tunnels, by their names on Linux and macOS, and on Windows.
_UNREACHABLE = re.compile(
    r"^(docker|br-[0-9a-f]{12}|veth|virbr|vmnet|vboxnet|lx[cd]br|incusbr|cni|flannel|podman"
    r"|u?tun|tap|wg|ppp|ipsec|zt|ham\d|nordlynx|proton|cscotun|gpd\d|awdl|llw|bridge1\d\d)"
    r"|hyper-v|vmware|virtualbox|wireguard|wintun|tunnel|vpn|tailscale|zerotier|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
_NO_NETWORK = (
    "this computer is on no home network that phones could reach. Join the phones' Wi-Fi, or "
    "give its address with --host (127.0.0.1 serves this computer's own browser)"
)

Interface = tuple[str, IPv4Address]


def interfaces() -> list[Interface]:
    return [
        (adapter.nice_name, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]


def at_home(found: Iterable[Interface]) -> list[str]:
    """The addresses that a phone may reach, the likeliest first. None is open to the internet."""
    ranked = [
        (rank, not _WIRELESS.search(name), str(address))
        for name, address in found
        for rank, network in enumerate(_HOMES)
        if address in network and not _UNREACHABLE.search(name)
    ]
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def find_place(host: str | None, port: int) -> Place:
    """With no `host`, on the home network. Port 0 is any that is free."""
    if host in (None, EVERYWHERE):
        homes = at_home(interfaces())
        if not (homes or host):
            raise PickpocketError(_NO_NETWORK)
        shown = [*homes, "127.0.0.1"][0]
    else:
        try:
            shown = str(IPv4Address("127.0.0.1" if host == "localhost" else host))
        except ValueError:
            raise PickpocketError(
                f"--host takes an address such as 192.168.1.20, not '{host}'"
            ) from None
    listen = EVERYWHERE if host == EVERYWHERE else ""
    return Place(shown, listen, _free_port(listen or shown, port))


def _free_port(host: str, port: int) -> int:
    with socket.socket() as trial:
        if os.name == "posix":  # as the server will, so that a party just ended is no hindrance
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                own = ", ".join(str(address) for _, address in interfaces())
                raise PickpocketError(f"{host} is not this computer's: it has {own}") from None
            cause = "in use" if error.errno == errno.EADDRINUSE else "not open to this user"
            raise PickpocketError(
                f"port {port} is {cause}: give another with --port, or --port 0 for any"
            ) from None
        return int(trial.getsockname()[1])
