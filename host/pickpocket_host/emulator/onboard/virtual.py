"""The virtual device's MicroPython: littlefs on a file, then main.py, then the REPL.

The host hears of its state by single bytes on a pipe: RUNNING while Ctrl-C should interrupt, IDLE
while it is only a byte, and, just before the process ends, the way in which the next should start.
"""

import builtins
import json
import os
import sys

from pickpocket_host.emulator.onboard import console
from pickpocket_host.emulator.onboard.machine import Time, make_machine
from pickpocket_host.emulator.onboard.relay import Relay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RUNNING, IDLE = b"r", b"i"
MAIN, FRIENDLY, RAW = b"M", b"F", b"W"
_ERASED = b"\xff" * 512  # made once: a board erases without its heap


class _Step(Exception):
    """Leaves the relay, so that the game's own loop takes the step that the host asked for."""


class Flash:
    """A block device in a file. With a journal, it also lists every write there, in order."""

    def __init__(self, path: str, journal: str) -> None:
        self._file = open(path, "r+b")
        self._blocks = self._file.seek(0, 2) // 4096
        self._journal = journal and open(journal, "ab")

    def readblocks(self, block: int, buffer: bytearray, offset: int) -> None:
        self._file.seek(block * 4096 + offset)
        self._file.readinto(buffer)

    def writeblocks(self, block: int, data: bytes, offset: int) -> None:
        at = self._file.seek(block * 4096 + offset)
        self._file.write(data)
        if self._journal:
            self._journal.write(at.to_bytes(4, "big") + len(data).to_bytes(2, "big") + data)

    def ioctl(self, request: int, block: int) -> int:
        if request == 6:
            for offset in range(0, 4096, len(_ERASED)):
                self.writeblocks(block, _ERASED, offset)
        return self._blocks if request == 4 else 4096 if request == 5 else 0


def _offer(flash: Flash, port: str) -> None:
    """Put the block device where that port of MicroPython has it."""
    modules: Any = sys.modules
    if port == "rp2":
        modules["rp2"] = type("rp2", (), {"Flash": lambda: flash})
    else:
        modules["flashbdev"] = type("flashbdev", (), {"bdev": flash})


class Board(console.Console):
    """Boots from its flash. Once the game runs, each "step" is one turn of the game's loop."""

    def __init__(self, relay: Relay, settings: "dict[str, Any]") -> None:
        import vfs

        super().__init__(relay)
        self._relay = relay
        self._settings = settings
        self._state = open(settings["state"], "wb")
        self._scripts = vfs.VfsPosix(os.getcwd() + "/pickpocket_host/emulator/onboard")
        flash = Flash(settings["flash"], settings["journal"])
        try:
            files = vfs.VfsLfs2(flash, progsize=settings["prog"])
        except OSError:
            vfs.VfsLfs2.mkfs(flash, progsize=settings["prog"])
            files = vfs.VfsLfs2(flash, progsize=settings["prog"])
        _offer(flash, settings["uname"][0])
        vfs.umount("/")
        vfs.mount(files, "/")
        os.chdir("/")
        sys.path[:] = ["", ".frozen", "/lib"]
        # The firmware must come from the flash, not from the copy that these scripts imported.
        for name in list(sys.modules):
            if name.split(".")[0] == "pickpocket":
                del sys.modules[name]
        stale: Any = console
        stale.boot = stale.assemble = None
        sys.modules["machine"] = self._machine()
        self._import = builtins.__import__

    def _machine(self) -> "Any":
        plain, script, state = make_machine(self._relay), self._script, self._state

        class Machine:
            def __getattr__(self, name: str) -> "Any":
                if name in ("I2C", "I2S", "ADC"):
                    script(name.lower())
                return getattr(plain, name)

            def idle(self) -> None:
                pass

            def reset(self) -> None:
                state.write(MAIN)
                raise SystemExit(MAIN)

        return Machine()

    def _script(self, name: str) -> "Any":
        import vfs

        name = "pickpocket_host.emulator.onboard." + name
        if name not in sys.modules:
            vfs.mount(self._scripts, "/h")
            sys.modules["pickpocket_host.emulator.onboard"].__path__ = "/h"  # type: ignore[assignment]
            __import__(name)
            vfs.umount("/h")
        return sys.modules[name]

    def boot(self, board: "dict[str, Any]", data: str, images: "dict[str, str]", seed: int) -> None:
        board.clear()  # the flash has its own
        self._seed = seed
        way = self._settings["way"].encode()
        if way == MAIN and "main.py" in os.listdir("/"):
            self._run_main()
        self._script("repl").Repl(self._state, self._settings).serve(way == RAW)

    def _run_main(self) -> None:
        builtins.__import__ = self._importing  # type: ignore[assignment]
        try:
            self._state.write(RUNNING)
            with open("main.py") as file:
                code = compile(file.read(), "main.py", "exec")
            exec(code, {"__name__": "__main__"})
        except BaseException as error:
            if isinstance(error, SystemExit) and error.args == (MAIN,):
                sys.exit()
            sys.print_exception(error)  # type: ignore[attr-defined]
            if hasattr(self, "app") or isinstance(error, KeyboardInterrupt):
                self._state.write(FRIENDLY)  # the link to the chips may be in mid-message
                sys.exit()
        builtins.__import__ = self._import
        sys.modules.pop("time", None)

    def _importing(self, name: str, *others: "Any") -> "Any":
        """Puts the game, and no other program, on the emulated board's time."""
        module: Any = self._import(name, *others)
        if name == "pickpocket.boot":
            builtins.__import__ = self._import
            sys.modules["time"] = Time(self._relay)  # type: ignore[assignment]
            self._step: Any = getattr(module, "step", None)
            module.run = self._running
            module.step = self._stepping  # what the first release's loop calls
        return module

    def _running(self, app: "Any") -> None:
        while True:  # with no naps: the host lets time pass between two steps
            self._stepping(app)

    def _stepping(self, app: "Any") -> bool:
        if not hasattr(self, "app"):
            self.app = app
            app.random.__init__(self._seed)
            files = app.storage.files
            self._write, files.write = files.write, self._timed_write
            self._rewrite, files.rewrite = files.rewrite, self._timed_rewrite
            self._relay.tell("reply", None)  # to "boot"
        try:
            self._relay.serve()
        except _Step as step:
            strict = step.args[0]
        busy = bool(app.step() if strict else self._step(app))
        self._relay.tell("reply", busy)
        return busy

    def _timed_write(self, name: str, parts: "Any") -> None:
        self._write(name, parts)
        self._relay.ask("flash_write", os.stat("/saves/" + name)[6])

    def _timed_rewrite(self, name: str, data: bytes) -> None:
        self._rewrite(name, data)
        self._relay.ask("flash_write", len(data))

    def step(self, strict: bool) -> bool:
        raise _Step(strict)

    def describe(self) -> str:
        self._script("probe")
        return super().describe()


def main() -> None:
    relay = Relay(int(sys.argv[1]), int(sys.argv[2]))
    with open(sys.argv[3]) as file:
        relay.console = Board(relay, json.load(file))
    relay.serve()
