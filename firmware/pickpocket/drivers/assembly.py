"""Make the drivers that a board file names, and hand them to the app."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.system.hardware import Files


def _forget_start_up(classes: "list[Any]") -> None:
    """Free the code that has run once and never will again: 3 KB that the games need."""
    for made in classes:
        classes.extend(getattr(made, "__bases__", ()))
        if getattr(made, "__module__", "").startswith("pickpocket"):
            made.__init__ = None
    del sys.modules[__name__]
    delattr(sys.modules["pickpocket.drivers"], "assembly")


def assemble(
    board: "dict[str, Any]",
    machine: "Any",
    time: "Any",
    files: "Files",
    dictionaries: "dict[str, str]",
    seed: int,
    display: "Any" = None,
) -> "App":
    """The app on the welcome screen. `machine` and `time` are MicroPython's, or stand-ins.

    `display` takes the place of the board's own driver.
    """
    # The big buffers come before the imports, while the heap is still in one piece.
    pixels = bytearray(board["display"]["width"] * board["display"]["height"] // 2)
    cache = bytearray(board["cache_kb"] * 1024)
    if sys.implementation.name == "micropython":
        # Collecting early keeps what lasts at the bottom of the heap, and the top in one piece.
        gc.threshold(12000)  # type: ignore[attr-defined]

    from pickpocket.app import App
    from pickpocket.drivers.clock import Clock
    from pickpocket.drivers.power import Power
    from pickpocket.home.start import Home

    clock = Clock(time, machine.RTC())

    def driver(part: str) -> "Any":
        if part not in board:
            return None
        name = "pickpocket.drivers." + board[part]["driver"]
        __import__(name)
        return sys.modules[name].Driver(board[part], machine, clock)

    display, keys, sound = display or driver("display"), driver("keyboard"), driver("sound")
    app = App(display, pixels, keys, clock, files, sound, dictionaries, cache, seed)
    app.short_slices = not board["keyboard"]["timer"]["hard"]
    # A keyboard with a chip of its own may also serve the backlight and the battery.
    lights = (display, keys) if hasattr(keys, "light") else (display,)
    battery = keys if hasattr(keys, "charge") else driver("battery")
    power = Power(app, board.get("idle", {}), lights, battery)
    if sys.implementation.name == "micropython":
        _forget_start_up([type(part) for part in (app, app.frame, display, keys, sound, power)])
    app.push(Home(app))
    app.screens[0].uncovered()
    return app
