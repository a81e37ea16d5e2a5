"""For each board's twin: whether the games fit its heap, and the fairness of races."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import Board, bundled_boards, load_board
from pickpocket_host.emulator import unix
from pickpocket_host.emulator.handheld import Handheld

ROOT = Path(__file__).parent.parent
RACES = 10_000

# The tests' ways of playing. Their package `boards` must come before this script's name.
sys.path[0] = str(ROOT / "tests")
harness, lockstep, heaps, racing, tour = map(
    import_module,
    ("support.harness", "support.lockstep", "boards.heaps", "boards.racing", "boards.tour"),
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


def heap(name: str, board: Board, mp32: unix.MicroPython) -> None:
    """Whether the tour of every screen fits under the board's cap, with the same pixels."""
    if board["mcu"] not in heaps.HEAPS:
        return
    with switched_on(board) as device:
        recorder = lockstep.Recorder(device)
        tour.tour(recorder)
    try:
        with switched_on(board, heaps.capped(board, mp32)) as device:
            recorder.repeat_on(device)
        verdict = "passes"
    except PickpocketError as error:
        if "MemoryError" not in str(error):
            raise
        verdict = "FAILS"
    row(name, f"{heaps.HEAPS[board['mcu']] >> 10} KB", verdict)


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
    parser.add_argument("--only", choices=("heap", "races"))
    parser.add_argument("boards", nargs="*", help="names or board files; by default, all")
    arguments = parser.parse_args()
    boards = {name: load_board(name) for name in arguments.boards or bundled_boards()}
    if arguments.only in (None, "heap"):
        row("Heap", "cap", "heap test")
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
