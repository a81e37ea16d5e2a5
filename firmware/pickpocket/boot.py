"""Start the app on a board, and keep it running."""

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App

BOARD_FILE = "/p/board.json"  # in the pack
WORDS = "/words"
SAVES = "/saves"
SEED_FILE = "/seed"  # a number in it makes every start deal the same letters
CRASH_LOG = "crash.log"

running: "list[App]" = []  # the app, for whoever has stopped it with Ctrl-C to look at it


def step(app: "App") -> bool:
    """`app.step()`, with a crash logged and shown. Ctrl-C passes through, to reach the REPL."""
    try:
        return app.step()
    except Exception as error:
        home = app.screens[0]
        app.switch(home, app.redraw)  # first, since it frees memory and calls off any other switch
        home.uncovered()
        traceback = _traceback(error)
        if running:
            print(traceback)
        try:
            app.storage.files.write(CRASH_LOG, (traceback.encode(),))
        except OSError:
            pass
        name = type(error).__name__
        app.notify(app.say("image_damaged") if name == "ImageError" else app.say("crashed", name))
        return True


def _traceback(error: Exception) -> str:
    if sys.implementation.name != "micropython":
        from traceback import format_exception

        return "".join(format_exception(error))
    from io import StringIO

    text = StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return text.getvalue()


def _keep_room_for_a_file() -> None:
    """Make `open` work on a heap that a long game has left in small pieces.

    An open littlefs file takes 1,148 bytes in one piece on an RP2. So each is held until the next
    but one is opened, when its user has let go: if there is no other room, the collector frees it.
    """
    import builtins

    plain = open
    held: list[object] = [None, None]

    def opened(path: str, mode: str = "r") -> object:
        if path.startswith("/p/"):  # the pack's files are small
            return plain(path, mode)
        held.reverse()
        held[0] = None
        try:
            held[0] = plain(path, mode)
        except OSError:
            held[0] = bytearray(1148)
            raise
        return held[0]

    builtins.open = opened  # type: ignore[assignment]


def _seed() -> int:
    try:
        with open(SEED_FILE, "rb") as file:
            return int(file.read(64))
    except (OSError, ValueError):
        return int.from_bytes(os.urandom(4), "big")


def run(app: "App") -> None:
    """For ever. After Ctrl-C, `run(running[0])` goes on with the game."""
    while True:
        if not step(app):
            app.clock.sleep(1)  # `machine.idle` would only yield on an ESP32


def main() -> None:
    import time

    import machine

    from pickpocket.drivers.assembly import assemble
    from pickpocket.drivers.folder import Folder

    _keep_room_for_a_file()
    with open(BOARD_FILE, "rb") as file:
        board = json.loads(file.read())
    images = {name[:-4]: WORDS + "/" + name for name in os.listdir(WORDS) if name.endswith(".ppd")}
    app = assemble(board, machine, time, Folder(SAVES), images, _seed())
    running.append(app)
    del board, assemble
    print("Pickpocket is running.")  # `pickpocket flash` waits for this
    run(app)
