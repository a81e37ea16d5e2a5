"""Wire a board's drivers to the app, and keep the app running."""

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.hardware import Files

BOARD_FILE = "/board.json"
WORDS = "/words"
SAVES = "/saves"
CRASH_LOG = "crash.log"


def assemble(
    board: "dict[str, Any]",
    machine: "Any",
    time: "Any",
    files: "Files",
    dictionaries: "dict[str, str]",
    seed: int,
) -> "App":
    """The app on the welcome screen. `machine` and `time` are MicroPython's, or stand-ins."""
    # The big buffers come before the imports, while the heap is still in one piece.
    pixels = bytearray(board["display"]["width"] * board["display"]["height"] // 2)
    cache = bytearray(board["cache_kb"] * 1024)

    from pickpocket.app import App
    from pickpocket.drivers.clock import Clock
    from pickpocket.home.welcome import Welcome

    clock = Clock(time, machine.RTC())

    def driver(part: str) -> "Any":
        if part not in board:
            return None
        name = "pickpocket.drivers." + board[part]["driver"]
        __import__(name)
        return sys.modules[name].Driver(board[part], machine, clock)

    display, keys, sound = driver("display"), driver("keyboard"), driver("sound")
    app = App(display, pixels, keys, clock, files, sound, dictionaries, cache, seed)
    app.push(Welcome(app))
    return app


def step(app: "App") -> bool:
    """`app.step()`, with a crash logged and shown. Ctrl-C passes through, to reach the REPL."""
    try:
        return app.step()
    except Exception as error:
        app.listener = None
        app.pop_to(app.screens[0])  # first, since it frees memory
        app.set_language()
        try:
            app.storage.files.write(CRASH_LOG, (_traceback(error).encode(),))
        except OSError:
            pass
        app.notify(app.say("crashed", type(error).__name__))
        return True


def _traceback(error: Exception) -> str:
    if sys.implementation.name != "micropython":
        from traceback import format_exception

        return "".join(format_exception(error))
    from io import StringIO

    text = StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return text.getvalue()


def main() -> None:
    import time

    import machine

    from pickpocket.drivers.folder import Folder

    with open(BOARD_FILE) as file:
        board = json.load(file)
    images = {name[:-4]: WORDS + "/" + name for name in os.listdir(WORDS) if name.endswith(".ppd")}
    seed = int.from_bytes(os.urandom(4), "big")
    app = assemble(board, machine, time, Folder(SAVES), images, seed)
    del board
    while True:
        if not step(app):
            machine.idle()
