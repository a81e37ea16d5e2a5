"""Measuring a game on the chip. docs/chip.md describes the report."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pickpocket_host.boards.loading import Board
from pickpocket_host.emulator.chip.handheld import Answer, ChipHandheld, Heap
from pickpocket_host.emulator.chip.image import Symbols
from pickpocket_host.emulator.chip.pico import Counters
from pickpocket_host.packing.firmware import true_place

VERSION = 1
_MOST_LISTED = 40


def _ranked(totals: Counter[str]) -> dict[str, float]:
    return {name: round(value, 1) for name, value in totals.most_common(_MOST_LISTED)}


def by_true_line(lines: Mapping[str, float]) -> Counter[str]:
    """A profile's `lines` or `allocated`, by the source's files and lines."""
    found: Counter[str] = Counter()
    for place, value in lines.items():
        found.update({true_place(place): value})
    return found


def _by_file(lines: Counter[str]) -> Counter[str]:
    files: Counter[str] = Counter()
    for place, value in lines.items():
        files[place.partition(":")[0]] += value
    return files


class TimedHandheld(ChipHandheld):
    """Keeps the figures of every key, through any power cuts."""

    def __init__(self, board: Board, flash: bytes, symbols: Symbols | None = None) -> None:
        self.keys: list[dict[str, Any]] = []
        self._boots: list[float] = []
        self._totals: Counter[str] = Counter()
        self._deepest = {"thread_stack": 0, "interrupt_stack": 0}
        self._profile: dict[str, Counter[str]] = {}
        self._heaps: list[Heap] = []
        super().__init__(board, flash, symbols)

    def _boot(self) -> None:
        super()._boot()
        self._boots.append(round(self.boot_ms, 1))
        self._heaps.append(self.heap())

    def _read(self) -> Counters:
        counters = self.counters()
        for name, deepest in self._deepest.items():
            self._deepest[name] = max(deepest, getattr(counters, name))
        for name, totals in (counters.profile or {}).items():
            self._profile.setdefault(name, Counter()).update(totals)
        return counters

    def _since_power_on(self) -> Counter[str]:
        counters = self._read()
        return Counter(
            {
                "run_ms": round(self.clock.us / 1000),
                "asleep_ms": round(counters.asleep_us / 1000),
                "interrupts_ms": round(counters.interrupts_us / 1000),
                "erases": counters.erases,
            }
        )

    def power_cycle(self) -> None:
        self._totals.update(self._since_power_on())
        super().power_cycle()

    def tap(self, code: str) -> Answer:
        before = self._read()
        answer = super().tap(code)
        after = self._read()
        self._heaps.append(self.heap())
        self.keys.append(
            {
                "key": code,
                "ms": answer.ms and round(answer.ms, 1),
                "erases": after.erases - before.erases,
                "free_heap": self._heaps[-1].free,
                "stack": after.thread_stack,
            }
        )
        return answer

    def stack(self) -> int:
        """The deepest that it could have been: the thread's, with the deepest interrupt on top."""
        self._read()
        return sum(self._deepest.values())

    def report(self) -> dict[str, Any]:
        totals = self._since_power_on()
        totals.update(self._totals)
        lines, allocated = (
            by_true_line(self._profile.get(name, {})) for name in ("lines", "allocated")
        )
        profile = {
            "files": _ranked(_by_file(lines)),
            "lines": _ranked(lines),
            "functions": _ranked(self._profile.get("functions", Counter())),
            "allocated_by_file": _ranked(_by_file(allocated)),
            "allocated_by_line": _ranked(allocated),
        }
        return {
            "version": VERSION,
            "board": self.board["name"],
            "boot_ms": self._boots[0],
            "boots_ms": self._boots,
            "keys": self.keys,
            **totals,
            "free_heap": min(heap.free for heap in self._heaps),
            "largest_block": min(heap.largest_block for heap in self._heaps),
            "deepest_stack": self.stack(),
            "stack_limit": self.stack_limit,
            "profile": profile if self._profile else None,
        }
