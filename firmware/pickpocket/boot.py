"""Start the app on a board, and keep it running."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App

running: "list[App]" = []  # the app, for whoever has stopped it with Ctrl-C to look at it


def step(app: "App") -> bool:
    """`app.step()`, with a crash logged and shown. Ctrl-C passes through, to reach the REPL."""
    try:
        return app.step()
    except Exception as error:
        _report(app, error)
        return True


def _report(app: "App", error: Exception) -> None:
    package = app.package
    app.go_home()  # first, since it frees memory
    from pickpocket.home.recovery import recover

    traceback = recover(app, package, error)
    if running:
        print(traceback)


def run(app: "App") -> None:
    """For ever. After Ctrl-C, `run(running[0])` goes on with the game."""
    while True:
        try:  # not through `step`, since each call takes 330 bytes of a small stack
            if not app.step():
                app.nap()
        except Exception as error:
            _report(app, error)


def drop_start_up() -> None:
    """The code that has made the app is not needed again."""
    from pickpocket.system.loader import drop

    drop("pickpocket.drivers.flashed")
    drop("pickpocket.drivers.assembly")


def _start() -> None:
    from pickpocket.drivers.flashed import start

    running.append(start())
    drop_start_up()


def main() -> None:
    # Before each import of a built-in module, MicroPython would spend 5 ms on looking for a file.
    usual_path = sys.path[:]
    sys.path[:] = [".frozen"]
    try:
        _start()
        print("Pickpocket is running.")  # `pickpocket flash` waits for this
        run(running[0])
    finally:
        sys.path[:1] = usual_path
        if running and running[0].network:  # a soft reset would leave the radio on
            running[0].network.stop()
