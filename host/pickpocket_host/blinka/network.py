"""A Raspberry Pi's network, for a party that its main menu opens."""

from pickpocket_host.boards.hosting import COMPUTER
from pickpocket_host.emulator.hosting import Place
from pickpocket_host.emulator.onboard.network import Network
from pickpocket_host.packing.phone_page import phone_page
from pickpocket_host.simulator.addresses import PORT, at_home, interfaces


class HomeNetwork(Network):
    """With no `place` it is looked for when needed: a console may start before its Wi-Fi does."""

    def __init__(self, place: Place | None = None) -> None:
        place = place or Place("", "", PORT)
        super().__init__(
            place.host,
            place.listen,
            place.port,
            COMPUTER.phones,
            COMPUTER.connections,
            phone_page(),
        )

    def address(self) -> str:
        return super().address() or [*at_home(interfaces()), ""][0]
