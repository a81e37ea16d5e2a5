"""A party over poor links: who wins races, how soon the table shows a touch, and a class's round.

The table is the simulator's window, with no display, in a process of its own. The times are the
wall clock's, so run it on a quiet machine.
"""

import argparse
import asyncio
import multiprocessing
import os
import random
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from party_relay import STALL_MS, Phone, Way, now_ms, seated
from reference import row

from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.solver import Solver
from pickpocket.snaffle.match import TYPING
from pickpocket.system.ticks import elapsed
from pickpocket_dict.bundles import bundled_path
from pickpocket_dict.image import open_image
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.hosting import Host
from pickpocket_host.simulator.addresses import find_place
from pickpocket_host.simulator.window import Window, open_display

GOOD, POOR = Way(5), Way(40, 25)
SOONER_MS = 20
CLASS = 30
WORDS_EACH = 40


class _Watched(Window):
    """It presses the keys that come by `pipe`, and notes when each claim's picture was whole."""

    def __init__(self, host: Host, pipe: Connection) -> None:
        super().__init__(host)
        self._host, self._pipe = host, pipe
        self._app = host.link.console.app  # type: ignore[union-attr]
        self.shown: dict[tuple[int, str], float] = {}  # by the race, and the text so far
        self.waits: dict[int, int] = {}  # by the race: how long it was held open
        self._timed: Any = None

    def _time_waits(self, match: Any) -> None:
        release, self._timed = match._release, match

        def timed() -> None:
            self.waits[match.number + 1] = elapsed(match._first_came, self._app.clock.now())
            release()

        match._release = timed

    def show(self) -> None:
        super().show()
        app, match = self._app, getattr(self._app.screens.front, "match", None)
        if match and match is not self._timed:
            self._time_waits(match)
        is_whole = not (app.renderer.stale or any(app.canvas.changed))
        if match and match.view.stage == TYPING and is_whole:
            self.shown.setdefault((match.number, match.view.text), now_ms())
        if self._pipe.poll():
            keys = self._pipe.recv()
            for code in keys:
                self._host.typist.tap(code)
            self.open = bool(keys)


def _run_table(pipe: Connection) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    open_display()
    with TemporaryDirectory() as data:
        place, words = find_place("127.0.0.1", 0), {"en": bundled_path("en")}
        with Host(place, load_board(REFERENCE), Path(data), words, seed=7) as host:
            pipe.send(host.address)
            window = _Watched(host, pipe)
            window.run()
            pipe.send((window.shown, window.waits))


@asynccontextmanager
async def _party(ways: list[Way], seed: int) -> AsyncIterator[tuple[Connection, list[Phone]]]:
    pipe, theirs = multiprocessing.Pipe()
    table = multiprocessing.get_context("spawn").Process(target=_run_table, args=[theirs])
    table.start()
    try:
        address, chance = await asyncio.to_thread(pipe.recv), random.Random(seed)
        async with AsyncExitStack() as stack:
            seats = (seated(address, f"P{n}", way, chance) for n, way in enumerate(ways))
            yield pipe, [await stack.enter_async_context(seat) for seat in seats]
    finally:
        table.kill()


def _share(times: list[float], part: float) -> str:
    return f"{sorted(times)[int(part * (len(times) - 1))]:.0f}"


async def races(count: int, stalled: float, seed: int) -> None:
    """Each race's winner then taps a tile, and passes."""
    ways = [replace(way, stalled=stalled) for way in (GOOD, POOR)]
    won, doubts = [0, 0], []
    picks: dict[int, float] = {}  # by the race: when its first press reached the table
    taps: dict[int, float] = {}
    chance = random.Random(seed)
    async with _party(ways, seed) as (table, phones):
        table.send(["S", "ENTER"])
        await asyncio.sleep(3)
        for number in range(2 * count):
            for phone in phones:
                await phone.until(lambda view: view.get("stage") == "open")
            await asyncio.sleep(chance.uniform(0.1, 0.3))
            race, sooner, began = phones[0].view["race"], number % 2, now_ms()
            for phone in phones[sooner], phones[1 - sooner]:
                await phone.send("pick", race, phone.stamp())
                await asyncio.sleep(SOONER_MS / 1000)
            for phone in phones:
                await phone.until(lambda view: view.get("stage") == "typing")
            await asyncio.sleep(3 * STALL_MS / 1000 if stalled else 0)  # it may yet change hands
            winner = phones[0].view["claim"][0]
            won[sooner] += winner == sooner
            doubts.append(phones[0].view["margin"][2])
            picks[race + 1] = min(t for p in phones for t in p.relay.delivered[-20:] if t > began)
            await asyncio.sleep(0.15)
            began = now_ms()
            await phones[winner].send("type", "A")
            await phones[winner].until(lambda view: view["claim"][1] == "A")
            taps[race + 1] = min(t for t in phones[winner].relay.delivered[-20:] if t > began)
            await asyncio.sleep(0.08)
            await phones[winner].send("claim", "", "")
        table.send([])
        shown, waits = await asyncio.to_thread(table.recv)
    name = f"one message in {1 / stalled:.0f} stalled {STALL_MS} ms" if stalled else "no stalls"
    row(f"Races, {name}", "good link", "poor link", "both")
    shares = (f"{each / count:.1%}" for each in (*won, sum(won) / 2))
    row(f"  {SOONER_MS} ms sooner, and won, of {count} each", *shares)
    row("  in ms", "median", "95%", "most")
    late = float("inf")  # for what never showed
    for what, times in (
        ("the race's wait", list(waits.values())),
        ("PICK to the table, beyond that", [
            shown.get((race, ""), late) - at - waits[race] for race, at in picks.items()
        ]),
        ("a tapped tile to the table", [shown.get((r, "A"), late) - at for r, at in taps.items()]),
    ):  # fmt: skip
        row(f"  {what}", *(_share(times, part) for part in (0.5, 0.95, 1)))
    row("  the margin's stated doubt", f"{median(doubts):.0f}")


async def a_class(seed: int) -> None:
    """For a minute, on poor links that stall. Each sends its last word just before the buzzer."""
    chance = random.Random(seed)

    async def play(phone: Phone) -> tuple[int, int]:
        await phone.until(lambda view: view.get("letters"))
        view, solver, words = phone.view, Solver(), []
        solver.start(lexicon, Grid(view["letters"], view["size"]), 4, lambda w, *_: words.append(w))
        while solver.step():
            pass
        mine = chance.sample(words, WORDS_EACH)
        end = now_ms() + elapsed(phone.stamp(), view["clock"][1] + view["skew"]) - 10
        times = [*sorted(chance.uniform(now_ms(), end) for _ in mine[1:]), end]
        for number, (word, at) in enumerate(zip(mine, times, strict=True)):
            await asyncio.sleep((at - now_ms()) / 1000)
            await phone.send("word", view["round"], number, word)
        await phone.until(lambda view: view["screen"] == "result")
        kept = " ".join(part or "" for name, part in phone.view.items() if name[:5] == "found")
        return len(mine), len(set(mine) & {each.partition(":")[0] for each in kept.split()})

    lexicon = open_image(bundled_path("en"))
    async with _party([replace(POOR, stalled=0.05)] * CLASS, seed) as (table, phones):
        table.send(["L", "DOWN", "DOWN", "LEFT", "LEFT", "LEFT", "UP", "UP", "ENTER"])
        counts = await asyncio.gather(*map(play, phones))
    row(f"A round of {CLASS} phones", "sent", "scored")
    row("  words", *(str(sum(each)) for each in zip(*counts, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=200, help="for each link to be sooner in")
    parser.add_argument("--only", choices=["races", "stalls", "class"])
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for part, stalled in (("races", 0), ("stalls", 0.05)):
        if options.only in (None, part):
            asyncio.run(races(options.races, stalled, options.seed))
    if options.only in (None, "class"):
        asyncio.run(a_class(options.seed))


if __name__ == "__main__":
    main()
