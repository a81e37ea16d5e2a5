"""Estimate how long firmware takes on a Pico, by counting its instructions under qemu.

The firmware is compiled for the Pico's own armv6m and run on the armhf build of MicroPython. Each
instruction is charged as a Cortex-M0+ at 125 MHz would take it, and each file read as littlefs
would. Only viper code is the same as the Pico's; flash-cache misses and interrupts are left out.
"""

import os
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pickpocket_host import runtime

ARMHF = Path(__file__).parent.parent / ".tools" / "micropython-armhf"
CYCLES_PER_MS = 125_000
READ_MS = 0.18


@dataclass(frozen=True)
class Lap:
    label: str
    cycles: int
    reads: int

    @property
    def ms(self) -> float:
        return self.cycles / CYCLES_PER_MS + self.reads * READ_MS


def _cycles(instruction: str) -> int:
    """From a line such as `0x4000f2a0:  b5f0       push     {r4, r5, lr}`."""
    name, _, operands = instruction[24:].strip().partition(" ")
    if name.startswith(("push", "pop", "ldm", "stm")):
        return 1 + operands.partition("{")[2].count(",") + 1
    return 2 if name.startswith(("ldr", "str")) else 1


def _count(log: Iterable[str]) -> list[tuple[int, int]]:
    """The cycles and the file reads before each write to stdout."""
    blocks: dict[int, tuple[int, int]] = {}  # by address: its cycles, the address after it
    laps = []
    cycles = reads = follows = start = 0
    for line in log:
        if line.startswith("Trace"):
            address = int(line.split("/", 2)[1], 16)
            cycles += blocks[address][0] + (address != follows)  # a taken branch costs one more
            follows = blocks[address][1]
        elif line.startswith("IN:"):
            start = 0
        elif line.startswith("0x"):
            address = int(line[:10], 16)
            so_far = blocks[start][0] if start else 0
            start = start or address
            width = len(line[13:22].replace(" ", "")) // 2
            blocks[start] = so_far + _cycles(line), address + width
        elif " read(" in line:
            reads += 1
        elif " write(1," in line:
            laps.append((cycles, reads))
            cycles = reads = 0
    return laps


def laps(code: str, *arguments: str) -> list[Lap]:
    """Run `code`, which calls `lap("label")` after each piece of work that is to be timed."""
    if not ARMHF.exists():
        sys.exit("No armhf MicroPython: install qemu-user, run tools/get_micropython32.sh armhf")
    prelude = "lap = lambda label: sys.stdout.buffer.write(label + ' ')\nlap('-'); lap('-')\n"
    with TemporaryDirectory() as folder:
        runtime.stage(Path(folder), "armv6m")
        command = runtime.MicroPython(str(ARMHF), Path(folder), 1 << 20).command
        with subprocess.Popen(
            command(prelude + code, *arguments),
            env=os.environ | {"QEMU_LOG": "in_asm,exec,nochain,strace"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as process:
            assert process.stdout and process.stderr
            counts = _count(process.stderr)
            labels = process.stdout.read().split()
    if process.returncode:
        sys.exit(f"MicroPython failed with status {process.returncode} after {labels[-1:]}")
    overhead = counts[1][0]
    return [
        Lap(label, max(cycles - overhead, 0), reads)
        for label, (cycles, reads) in zip(labels[2:], counts[2:], strict=True)
    ]
