"""The network of the computer that the firmware runs on, which is up already."""

import io

from pickpocket.system.assets import open_asset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from pickpocket.app import App


def open_room(app: "App") -> None:
    """As the main menu would."""
    app.start_game("party", app.library.open(app.settings["words"]))


def room(app: "App", place: "tuple[Any, ...]") -> "tuple[str, str]":
    """Kept out of the console, whose code counts against the heap of every emulated board."""
    if place:
        app.network = Network(*place)
        open_room(app)
    return (app.room.address, app.room.trouble) if app.room else ("", "")


class Network:
    own: "tuple[str, str] | None" = None

    def __init__(
        self, host: str, listen: str, port: int, phones: int, connections: int, page: bytes = b""
    ) -> None:
        """Only the packed firmware has the `page` among its files."""
        self._host, self._page = host, page
        self.listen, self.port = listen, port
        self.most_phones, self.most_connections = phones, connections

    def start(self, password: str) -> None:
        pass

    def address(self) -> str:
        return self._host

    def page(self) -> "IO[bytes]":
        return io.BytesIO(self._page) if self._page else open_asset("party/page.gz")

    def stop(self) -> None:
        pass
