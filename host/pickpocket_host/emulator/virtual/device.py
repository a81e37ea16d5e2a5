"""The virtual device: one MicroPython process after another, on one flash and one serial port."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self, cast

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.mcus import KB, RELEASE, mcu_of
from pickpocket_host.emulator.circuit import ChipError
from pickpocket_host.emulator.handheld import Handheld
from pickpocket_host.emulator.link import PipeLink
from pickpocket_host.emulator.onboard.virtual import FRIENDLY, MAIN
from pickpocket_host.emulator.unix import MicroPython
from pickpocket_host.emulator.virtual.cable import Cable

FLASH_FILE = "littlefs.bin"
_START = """
import os
os.chdir(sys.path[0])
sys.path[0] = ""
from pickpocket_host.emulator.onboard.virtual import main
main()
"""
_PATIENCE_S = 60


@dataclass(frozen=True)
class _Wired(MicroPython):
    """An interpreter that boots from the flash, whatever code it is asked to run."""

    wire: Callable[[list[str]], list[str]] = list
    settings: str = ""

    def command(self, code: str, *arguments: str) -> list[str]:
        return self.wire(super().command(_START, *arguments, self.settings))


class VirtualDevice:
    """Switched on until it is closed, which pulls the cable. Its flash is a file in `data`.

    With `paced` the game runs by itself in real time; without, it waits to be driven through
    `game()`. `uname` replaces fields of os.uname(), and `journal` records every write to flash.
    """

    def __init__(
        self,
        board: Board,
        data: Path,
        micropython: MicroPython,
        *,
        seed: int = 0,
        paced: bool = False,
        uname: dict[str, str] | None = None,
        journal: Path | None = None,
    ) -> None:
        mcu = mcu_of(board)
        system = "rp2" if mcu.uf2_family else "esp32"
        # The stand-in `machine` offers what this release does, whichever interpreter runs it.
        fields = {"sysname": system, "nodename": system, "release": RELEASE}
        fields |= {"version": f"v{RELEASE} (virtual)", "machine": f"{mcu.model} with {mcu.chip}"}
        self._board, self._micropython, self._seed, self._paced = board, micropython, seed, paced
        self._date: datetime | None = None
        self._playing = self._closing = False
        self.failure: Exception | None = None
        with ExitStack() as stack:
            self.flash = _claim_flash(data, mcu.files_size, stack)
            self._scratch = Path(stack.enter_context(TemporaryDirectory(prefix="pickpocket-")))
            self._cable = Cable(self._scratch)
            stack.callback(self._cable.close)
            self._stack = stack.pop_all()
        self.port = self._cable.port
        self._settings = {
            "flash": str(self.flash.absolute()),
            "journal": str(journal.absolute()) if journal else "",
            "prog": mcu.prog_size,
            "state": str(self._cable.state_pipe),
            "uname": list((fields | (uname or {})).values()),
        }
        self._thread = threading.Thread(target=self._live, daemon=True)
        self._thread.start()

    def _live(self) -> None:
        way = MAIN
        try:
            while not self._closing:
                self._run_once(way)
                way = self._cable.next_way() or self._after_crash(way)
        except Exception as error:
            self.failure = error

    def _after_crash(self, way: bytes) -> bytes:
        if way != MAIN and not self._cable.started and not self._closing:
            raise PickpocketError(f"MicroPython did not start: {self._cable.last_words()}")
        return FRIENDLY

    def _run_once(self, way: bytes) -> None:
        settings = self._scratch / "settings.json"  # an argument could hold only 255 bytes
        fields = self._settings | {"way": way.decode()}
        settings.write_text(json.dumps(fields, ensure_ascii=False), "utf-8")
        plain = self._micropython
        heap = min(plain.heap, 3 * mcu_of(self._board).heap)  # 64-bit objects are twice the size
        wired = _Wired(plain.program, plain.folder, heap, self._cable.wire, str(settings))
        began = time.monotonic()
        # Made in two steps: a boot that ends in the REPL serves the chips and never returns.
        self.handheld = handheld = Handheld.__new__(Handheld)
        try:
            options: dict[str, Any] = {"seed": self._seed, "strict": not self._paced}
            Handheld.__init__(
                handheld,
                self._board,
                self._scratch,
                {},
                micropython=wired,
                date=self._date,
                **options,
            )
            self._playing = True
            while not self._cable.ended.wait(0.05) and not self._closing:
                if cast(PipeLink, handheld.link)._process.poll() is not None:
                    break
                if self._paced:
                    handheld.run(50)
        except ChipError as error:
            self._cable.say(f"\nThe emulated board stopped: {error}\n")
        except (PickpocketError, ValueError):
            pass  # the process ended, perhaps in mid-message
        finally:
            self._playing = False
            with suppress(AttributeError):
                handheld.close()
        year, month, day, _, hour, minute, second, _ = handheld.circuit.rtc(None)
        uncounted = max(0, time.monotonic() - began - handheld.clock.us / 1e6)
        self._date = datetime(year, month, day, hour, minute, second) + timedelta(seconds=uncounted)

    def game(self) -> Handheld | None:
        """Waits for the boot to end. Gives the running game, or None if it ended in the REPL."""
        deadline = time.monotonic() + _PATIENCE_S
        while self._thread.is_alive() and time.monotonic() < deadline:
            if self._cable.idle:
                return None
            if self._playing and not self._cable.ended.is_set():
                return self.handheld
            time.sleep(0.005)
        raise self.failure or PickpocketError("the virtual device did not finish booting")

    @property
    def printed(self) -> str:
        """The last of what it sent down the cable."""
        return self._cable.recent.decode(errors="replace")

    def wait(self) -> None:
        """Until it fails, or the caller is interrupted."""
        self._thread.join()
        if self.failure:
            raise self.failure

    def close(self) -> None:
        self._closing = True
        while self._thread.is_alive():
            self._cable.kill()
            self._thread.join(0.02)
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _claim_flash(data: Path, size: int, stack: ExitStack) -> Path:
    """The flash's file, erased if it is new, and locked against a second device."""
    import fcntl

    data.mkdir(parents=True, exist_ok=True)
    path = data / FLASH_FILE
    file = stack.enter_context(path.open("ab"))
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        raise PickpocketError(f"{data}: another virtual device is using this folder") from None
    if not file.tell():
        file.write(b"\xff" * size)
        file.flush()
    if file.tell() != size:
        raise PickpocketError(
            f"{path}: holds {file.tell() // KB} KB, but this board's files take {size // KB} KB: "
            "give each board a --data folder of its own"
        )
    return path
