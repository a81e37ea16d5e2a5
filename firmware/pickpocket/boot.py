"""Start the app on a board, and keep it running."""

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
        _report(app, error)
        return True


def _report(app: "App", error: Exception) -> None:
    from pickpocket.system.crash import traceback_of

    app.go_home()  # first, since it frees memory
    traceback = traceback_of(error)
    if running:
        print(traceback)
    try:
        app.storage.files.write(CRASH_LOG, (traceback.encode(),))
    except OSError:
        pass
    name = type(error).__name__
    app.notify(app.say("image_damaged") if name == "ImageError" else app.say("crashed", name))


def run(app: "App") -> None:
    """For ever. After Ctrl-C, `run(running[0])` goes on with the game."""
    while True:
        if not step(app):
            app.nap()


def _seed() -> int:
    try:
        with open(SEED_FILE, "rb") as file:
            return int(file.read(64))
    except (OSError, ValueError):
        return int.from_bytes(os.urandom(4), "big")


def _start() -> "App":
    import json
    import time

    import machine

    from pickpocket.drivers.assembly import assemble
    from pickpocket.drivers.folder import Folder

    with open(BOARD_FILE, "rb") as file:
        board = json.loads(file.read())
    images = {name[:-4]: WORDS + "/" + name for name in os.listdir(WORDS) if name.endswith(".ppd")}
    return assemble(board, machine, time, Folder(SAVES, on_littlefs=True), images, _seed())


def main() -> None:
    # Before each import of a built-in module, MicroPython would spend 5 ms on looking for a file.
    usual_path = sys.path[:]
    sys.path[:] = [".frozen"]
    try:
        running.append(_start())
        from pickpocket.system.loader import drop

        drop("pickpocket.drivers.assembly")
        print("Pickpocket is running.")  # `pickpocket flash` waits for this
        run(running[0])
    finally:
        sys.path[:] = usual_path
