"""For each board's twin: bus time for a letter and a key, heap, and the fairness of races."""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import Board, bundled_boards, load_board
from pickpocket_host.emulator import unix
from pickpocket_host.emulator.handheld import Handheld

ROOT = Path(__file__).parent.parent
TARGET_MS = 10
RACES = 10_000

# The tests' ways of playing. Their package `boards` must come before this script's name.
sys.path[0] = str(ROOT / "tests")
harness, lockstep, snaffle, lattice, heaps, racing, tour = map(
    import_module,
    (
        "harness",
        "lockstep",
        "snaffle_play",
        "lattice_play",
        "boards.heaps",
        "boards.racing",
        "boards.tour",
    ),
)


def row(name: str, *cells: str) -> None:
    print(name.ljust(42) + "".join(cell.rjust(24) for cell in cells), flush=True)


@contextmanager
def switched_on(board: Board, micropython: unix.MicroPython | None = None) -> Iterator[Handheld]:
    with (
        TemporaryDirectory() as data,
        Handheld(
            board, Path(data), harness.DICTIONARIES, seed=tour.SEED, micropython=micropython
        ) as device,
    ):
        yield device


class Meter:
    """Stands for a Handheld, and counts the SPI bytes that each letter's press costs."""

    def __init__(self, device: Handheld) -> None:
        self._device = device
        self.sent: dict[str, list[int]] = defaultdict(list)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._device, name)

    def press(self, *codes: str) -> None:
        for code in codes:
            screen = harness.top(self)
            self._device.finish_drawing()
            before, kind = self._device.circuit.spi_bytes, ""
            if type(screen).__name__ == "Play":
                kind = "Lattice key"
            elif type(screen).__name__ == "Table":
                kind = "Snaffle key" if screen.entry else "letter drawn" * (code == "A")
            self._device.press(code)
            if kind and len(code) == 1:
                self.sent[kind].append(self._device.circuit.spi_bytes - before)


def bus(name: str, board: Board) -> None:
    """A whole game of Snaffle for four, and 40 words on a 5x5 lattice."""
    with switched_on(board) as device:
        meter = Meter(device)
        snaffle.play_whole_game(meter, snaffle.set_up(meter, 4), 1)
        hertz = device.circuit.spi_clock(int(board["display"]["mhz"] * 1e6))
    sent = meter.sent
    with switched_on(board) as device:
        meter = Meter(device)
        lattice.open_lattice(meter)
        lattice.build(meter, "STARELINDOPEMCHSAITERNOLG", 5)
        lattice.enter(meter, *sorted(lattice.hidden_words(meter))[::7][:40])
    for kind, counts in (sent | meter.sent).items():
        times = [count * 8000 / hertz for count in counts]
        row(
            f"{name} {hertz / 1e6:.1f} MHz, {kind}",
            f"{median(counts):,.0f} B {median(times):.1f} ms",
            f"{max(counts):,} B {max(times):.1f} ms",
            f"{sum(ms > TARGET_MS for ms in times)} of {len(times)}",
        )


def heap(name: str, board: Board, mp32: unix.MicroPython) -> None:
    """The most that is alive at any screen of the tour, and whether the tour fits under the cap."""
    if board["mcu"] not in heaps.HEAPS:
        return
    with switched_on(board) as device:
        recorder = lockstep.Recorder(device)
        tour.tour(recorder)
    peak, native = 0, heaps.native_bytes(board)
    with switched_on(board, mp32) as device:
        for action, values in recorder._steps:
            if action != "look":
                getattr(device, action)(*values)
                peak = max(peak, device.link.command("heap"))
    try:
        with switched_on(board, heaps.capped(board, mp32)) as device:
            recorder.repeat_on(device)
        verdict = "passes"
    except PickpocketError as error:
        if "MemoryError" not in str(error):
            raise
        verdict = "FAILS"
    row(name, f"{(peak + native) / 1024:.0f} KB", f"{heaps.HEAPS[board['mcu']] >> 10} KB", verdict)


def races(name: str, board: Board) -> None:
    with switched_on(board) as device:
        track = racing.Track(device)
        wins = track.dead_heats(RACES)
        shares = " ".join(f"{100 * wins[seat] / RACES:.1f}" for seat in range(4))
        upsets = track.upsets(RACES // 10)
    row(name, shares, f"{board['keyboard']['resolution_ms']} ms", f"{upsets} of {RACES // 10}")


def distinct(boards: dict[str, Board], *parts: str) -> dict[str, Board]:
    """The first of each set of boards that agree in these parts."""
    first: dict[str, str] = {}
    for name, board in boards.items():
        first.setdefault(json.dumps([board[part] for part in parts], sort_keys=True), name)
    return {name: boards[name] for name in first.values()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("bus", "heap", "races"))
    parser.add_argument("boards", nargs="*", help="names or board files; by default, all")
    arguments = parser.parse_args()
    boards = {name: load_board(name) for name in arguments.boards or bundled_boards()}
    if arguments.only in (None, "bus"):
        row("SPI", "median", "worst", f"over {TARGET_MS} ms")
        for name, board in distinct(boards, "display").items():
            bus(name, board)
    if arguments.only in (None, "heap"):
        row("Heap", "peak", "cap", "heap test")
        with TemporaryDirectory() as folder:
            unix.stage(Path(folder), "x86")
            mp32 = unix.MicroPython(str(ROOT / ".tools" / "micropython-i386"), Path(folder))
            for name, board in distinct(boards, "mcu", "cache_kb", "keyboard").items():
                heap(name, board, mp32)
    if arguments.only in (None, "races"):
        row("Races", f"% of {RACES:,} dead heats", "resolution", "upsets")
        for name, board in distinct(boards, "keyboard").items():
            races(name, board)


if __name__ == "__main__":
    main()
