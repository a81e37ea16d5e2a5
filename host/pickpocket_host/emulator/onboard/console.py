"""The firmware as the simulator runs it, on either interpreter."""

from pickpocket import boot
from pickpocket.system.keys import Key
from pickpocket_host.emulator.onboard.machine import Time, TimedFolder, make_machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from pickpocket_host.emulator.onboard.machine import Link
    from pickpocket_host.emulator.onboard.pointer import Pointer


class Console:
    """Each method is a command from the host."""

    def __init__(self, link: "Link") -> None:
        self._link = link
        self.display: Any = None  # one that the host has made, in place of the board's
        self._pointer: Pointer | None = None
        self._pointed: list[tuple[str, tuple[Any, ...]]] = []  # actions that are yet to be taken

    def boot(self, board: "dict[str, Any]", data: str, images: "dict[str, str]", seed: int) -> None:
        from pickpocket.drivers.assembly import assemble

        link = self._link
        files = TimedFolder(data, link)
        self.app = assemble(
            board, make_machine(link), Time(link), files, images, seed, self.display
        )
        boot.drop_start_up()

    def room(self, *place: "Any") -> "tuple[str, str]":
        """A party's address and its trouble. Given the values for a `Network`, it is opened."""
        from pickpocket_host.emulator.onboard.network import room

        return room(self.app, place)

    def timer(self, number: int) -> None:
        self._link.timers[number]()

    def step(self, strict: bool) -> bool:
        """A strict step lets a crash out, where a board would show it and go on."""
        app, pointer = self.app, self._pointer
        while self._pointed and not app.screens.unsettled:  # each meets what the last has left
            action, values = self._pointed.pop(0)
            if codes := values if action == "tap" else getattr(pointer, action)(*values):
                app.screens.soon(self._take, codes)
        busy = app.step() if strict else boot.step(app)
        if pointer and pointer.bar.drawn and not app.screens.unsettled:
            pointer.look(app.clock.now())
        return busy or bool(self._pointed)

    def describe(self) -> str:
        from pickpocket_host.emulator.onboard.probe import describe

        return describe(self.app, lambda *note: self._link.tell("note", *note))

    def choose_words(self, name: str) -> None:
        self.app.settings["words"] = name
        self.app.follow_settings()

    def words(self) -> str:
        """The name of the chosen dictionary."""
        return str(self.app.settings["words"])

    def letters(self) -> str:
        return self.app.input.own_letters()

    def report(self) -> "Any":
        """The Lattice game whose result or words are on the screen, if any."""
        return self.app.screens.front.report()

    def attach_pointer(self) -> None:
        from pickpocket_host.emulator.onboard.pointer import Pointer

        self._pointer = Pointer(self.app)

    def point(self, action: str, *values: "Any") -> None:
        """The pointer's `press`, `drag`, `release` or `hover`; or `tap`, with the codes of keys."""
        self._pointed.append((action, values))

    def _take(self, codes: "Sequence[str]") -> None:
        """They pass by the keyboard. They were aimed, so none is stray, and none a PICK."""
        app = self.app
        app.input.stray.lift()
        for code in codes:
            for down in (True, False):
                app.input.take(Key(code, "AIMED", app.clock.now(), down))

    def relabel(self, labels: "dict[str, str]") -> None:
        self.app.input.relabel(labels)

    def settle(self) -> None:
        """End any movement."""
        self.app.motion.stop()
        self.app.renderer.redraw()

    def share(self) -> str:
        return self.app.screens.front.share()[0]

    def rest(self) -> None:
        self.app.rest()

    def close(self) -> None:
        """Windows cannot remove a file that is still open."""
        if hasattr(self, "app"):
            self.app.library.close()

    def heap(self) -> int:
        """The bytes in use, on MicroPython."""
        import gc

        gc.collect()
        return int(gc.mem_alloc())  # type: ignore[attr-defined]
