"""Joins the room to Microdot: one page, and a WebSocket for each phone.

The app's loop stays the only one. In each of its steps, asyncio gets a turn that never waits.
"""

import asyncio
import socket

from microdot import Microdot, Request, Response
from microdot.websocket import websocket_upgrade

from pickpocket.party.link import LONGEST_MESSAGE
from pickpocket.system.ticks import after, elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO, Any

    from pickpocket.party.link import Link
    from pickpocket.party.room import Room

LONGEST_REQUEST = 4096  # bytes
_LONGEST_FRAMES = 2 * LONGEST_MESSAGE  # from one message to the next
_PIECE = 512
_STRANGER_MS = 10_000  # to fetch the page, or to say hello
_CROWDED_MS = 1000  # the same, when its connection is needed
_PARTING_MS = 500
_NO_DELAY = getattr(socket, "IPPROTO_TCP", 6), getattr(socket, "TCP_NODELAY", 1), 1
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src ws://%s; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def _is_ours(host: str) -> bool:
    """Another site can point its own name at this address, but none of these."""
    name = host.split(":")[0]
    is_plain = not host.lower().strip("abcdefghijklmnopqrstuvwxyz0123456789.-:")
    is_local = name == "localhost" or name.endswith(".local") or not name.strip("0123456789.")
    return bool(name) and is_plain and is_local


def _pieces(file: "Any") -> "Iterator[bytes]":
    """A file in a board's pack can be read in part only into a buffer."""
    buffer = bytearray(2 * _PIECE)
    with file:
        while count := file.readinto(buffer):
            yield bytes(buffer[:count])


class _Connection:
    """What Microdot reads from. It gives only so many bytes, and whole, however they came."""

    link: "Link | None" = None
    ending: "int | None" = None  # the tick at which it is cut

    def __init__(self, reader: "Any", now: int) -> None:
        self._reader = reader
        self._held = b""
        self.allowed = LONGEST_REQUEST
        self.opened = now
        self.task: Any = asyncio.current_task()
        self.wake = asyncio.Event()

    async def _read_more(self) -> None:
        piece = await self._reader.read(_PIECE) if len(self._held) < self.allowed else b""
        if not piece:
            raise EOFError
        self._held += piece

    async def read(self, size: int) -> bytes:
        while len(self._held) < size:
            await self._read_more()
        self.allowed -= size
        if self.allowed < 0:
            raise EOFError
        taken, self._held = self._held[:size], self._held[size:]
        return taken

    readexactly = read

    async def readline(self) -> bytes:
        while b"\n" not in self._held:
            await self._read_more()
        return await self.read(self._held.find(b"\n") + 1)


class Server(Microdot):
    """`page` opens it, gzipped. It listens once `server` is set, unless there is an `error`."""

    server: "Any" = None
    error: "OSError | None" = None

    def __init__(
        self, room: "Room", page: "Callable[[], IO[bytes]]", host: str, port: int, most: int
    ) -> None:
        super().__init__()
        self._room, self._page, self._most = room, page, most
        self._connections: list[_Connection] = []
        self._now = 0
        self.route("/")(self._give_page)
        self.route("/seat")(self._give_seat)
        self._loop = asyncio.new_event_loop()
        self._listening = self._loop.create_task(self._listen(host, port))

    async def _listen(self, host: str, port: int) -> None:
        try:
            await self.start_server(host, port)
        except OSError as error:
            self.error = error

    async def handle_request(self, reader: "Any", writer: "Any") -> None:
        """As Microdot's own, but within limits, and whatever goes wrong only hangs up."""
        connection = _Connection(reader, self._now)
        try:
            if len(self._connections) < self._most:
                self._connections.append(connection)
                peer = writer.get_extra_info("peername")
                if hasattr(writer, "s"):  # MicroPython's; CPython does this unasked
                    writer.s.setsockopt(*_NO_DELAY)
                request = await Request.create(self, connection, writer, peer)  # type: ignore[arg-type]
                response = await self.dispatch_request(request)
                if response is not Response.already_handled:
                    await response.write(writer)
        except (Exception, asyncio.CancelledError):
            pass
        if connection in self._connections:
            self._connections.remove(connection)
        writer.close()
        if hasattr(writer, "s"):
            writer.s.close()

    async def _give_page(self, request: "Any") -> object:
        host = request.headers.get("Host", "")
        if not _is_ours(host):
            return "", 403
        page = self._page()
        size = page.seek(0, 2)
        page.seek(0)
        return _pieces(page), {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Encoding": "gzip",
            "Content-Length": str(size),
            "Content-Security-Policy": _POLICY % host,
            "Cache-Control": "no-cache",
            "Referrer-Policy": "no-referrer",
        }

    async def _give_seat(self, request: "Any") -> object:
        host, connection = request.headers.get("Host", ""), request.sock[0]
        if not _is_ours(host) or request.headers.get("Origin") not in (None, "http://" + host):
            return "", 403
        peer, reading = request.client_addr, None  # the unix port's is a `sockaddr`
        link = self._room.connect(peer[0] if isinstance(peer, tuple) else str(peer[4:8]), self._now)
        try:
            phone = await websocket_upgrade(request)
            phone.max_message_length, connection.link = LONGEST_MESSAGE, link
            reading = asyncio.create_task(self._read(phone, connection, link))
            while link.outbox or not link.closed:
                if link.outbox:
                    await phone.send(link.outbox.pop(0))
                else:
                    await connection.wake.wait()
                    connection.wake.clear()
            await phone.close()
        except Exception:
            pass
        finally:
            link.close()
            if reading:
                reading.cancel()
        return Response.already_handled

    async def _read(self, phone: "Any", connection: _Connection, link: "Link") -> None:
        try:
            while not link.closed:
                connection.allowed = _LONGEST_FRAMES
                link.receive(await phone.receive(), self._now)
        except Exception:
            link.close()

    def step(self, now: int) -> None:
        """Send what the links hold, and give them what has come."""
        self._now = now
        self._loop.run_until_complete(self._turn())

    async def _turn(self) -> None:
        crowded = len(self._connections) >= self._most
        for connection in self._connections:
            link, age = connection.link, elapsed(connection.opened, self._now)
            if link and (link.outbox or link.closed):
                connection.wake.set()
            if connection.ending is None:
                if link and link.closed:
                    connection.ending = after(self._now, _PARTING_MS)
                elif not (link and link.guest) and age > (_CROWDED_MS if crowded else _STRANGER_MS):
                    connection.ending, crowded = self._now, False
            elif elapsed(connection.ending, self._now) >= 0:
                connection.task.cancel()
        for _ in range(2):  # a socket's bytes wake its task in one pass, which runs in the next
            await asyncio.sleep(0)

    def close(self) -> None:
        self._loop.run_until_complete(self._stop())
        self._loop.close()

    async def _stop(self) -> None:
        await self._turn()  # for the farewells
        if self.server:
            self.shutdown()
        for task in [self._listening] + [each.task for each in self._connections]:
            task.cancel()
        for _ in range(8):
            await asyncio.sleep(0)
