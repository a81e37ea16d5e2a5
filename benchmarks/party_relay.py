"""Phones for benchmarks/party.py, each behind a relay on loopback that delays its messages."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect

from pickpocket.system.ticks import MASK

STALL_MS = 250  # a lost packet, sent again
_PATIENCE_S = 30


def now_ms() -> float:
    return time.monotonic() * 1000


@dataclass(frozen=True)
class Way:
    """Each way, in ms. Messages keep their order, so those behind a stalled one wait too."""

    delay: int
    jitter: int = 0
    stalled: float = 0  # the share that are


class Relay:
    def __init__(self, way: Way, port: int, chance: random.Random) -> None:
        self._way, self._port, self._chance = way, port, chance
        self.delivered: list[float] = []  # when the table got each piece

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, times: list[float]
    ) -> None:
        way, waiting = self._way, asyncio.Queue[tuple[float, bytes]]()

        async def deliver() -> None:
            while (piece := await waiting.get())[1]:
                await asyncio.sleep((piece[0] - now_ms()) / 1000)
                writer.write(piece[1])
                times.append(now_ms())
            writer.close()

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(4096):
                stall = STALL_MS * (self._chance.random() < way.stalled)
                due = now_ms() + way.delay + self._chance.uniform(0, way.jitter) + stall
                waiting.put_nowait((due, data))
        waiting.put_nowait((0, b""))
        await delivering

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_table, to_table = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._carry(reader, to_table, self.delivered), self._carry(from_table, writer, [])
            )


class Phone:
    """It speaks as the page does, by a clock of its own."""

    def __init__(self, wire: ClientConnection, relay: Relay, ahead: int) -> None:
        self._wire, self.relay, self._ahead = wire, relay, ahead
        self.view: dict[str, Any] = {}
        self._changed = asyncio.Condition()

    def stamp(self) -> int:
        return round(now_ms() + self._ahead) & MASK

    async def send(self, *message: object) -> None:
        await self._wire.send(json.dumps(message))

    async def listen(self) -> None:
        parts: dict[str, Any] = {}
        async for text in self._wire:
            message = json.loads(text)
            await self.send("seen", message["n"], self.stamp())
            parts |= message.get("view", {})
            if message.get("more") == 0:
                self.view = dict(parts)
                async with self._changed:
                    self._changed.notify_all()

    async def until(self, holds: Callable[[dict[str, Any]], object]) -> None:
        async with asyncio.timeout(_PATIENCE_S), self._changed:
            await self._changed.wait_for(lambda: holds(self.view))


@asynccontextmanager
async def seated(address: str, name: str, way: Way, chance: random.Random) -> AsyncIterator[Phone]:
    place = urlsplit(address)
    relay = Relay(way, place.port or 80, chance)
    server = await asyncio.start_server(relay.serve, "127.0.0.1", 0)
    port = server.sockets[0].getsockname()[1]
    async with connect(f"ws://127.0.0.1:{port}/seat", proxy=None, ping_interval=None) as wire:
        phone = Phone(wire, relay, chance.randrange(MASK))
        listening = asyncio.create_task(phone.listen())
        await phone.send("hello", place.fragment, "", name)
        await phone.until(bool)
        yield phone
        listening.cancel()
    server.close()
