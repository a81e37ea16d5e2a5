"""Make the drivers that a board file names, and hand them to the app."""

from pickpocket.drivers.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.system.hardware import Files

_PACK = "/pickpocket.pack"
# One string, since a pack gets every driver that a string names.
_ALSO_FOR_RP2 = "matrix picocalc spi_panel"


def _driver_module(name: str) -> "Any":
    """Not through system/loader.py, so that a panel's reset begins before that package loads."""
    return __import__("pickpocket.drivers." + name, None, None, ("Driver",))


def _on_an_rp2(board: "dict[str, Any]", machine: "Any") -> bool:
    """Whether its fast paths may be used. The twins' `machine` has no memory to reach into."""
    fitted = board["mcu"].startswith("pico") and hasattr(machine, "mem32")
    return fitted and not board.get("portable")


def assemble(
    board: "dict[str, Any]",
    machine: "Any",
    time: "Any",
    files: "Files",
    dictionaries: "dict[str, str]",
    seed: int,
    display: "Any" = None,
) -> "App":
    """The app, showing the welcome screen. `machine` and `time` are MicroPython's, or stand-ins.

    `display` takes the place of the board's own driver.
    """
    clock = Clock(time, machine.RTC())
    fast = _on_an_rp2(board, machine)

    def driver(part: str) -> "Any":
        if part not in board:
            return None
        name = board[part]["driver"]
        if fast and name in _ALSO_FOR_RP2.split() and "decoder" not in board[part]:
            name = "rp2_" + name
        return _driver_module(name).Driver(board[part], machine, clock)

    # A panel needs 120 ms after its reset, and again after waking. The code loads meanwhile.
    display = display or driver("display")
    from pickpocket.system.assets import read_in_place
    from pickpocket.system.heap import COPIED, limit_litter

    cache_size = board["cache_kb"] * 1024
    limit_litter(0 if fast else COPIED + cache_size)
    locate = _driver_module("mapped_flash").locate if fast else None
    read_in_place(locate and locate(_PACK))
    from pickpocket.app import App
    from pickpocket.system.power import BRIGHT, Power
    from pickpocket.ui.painter import Painter

    display.wake()
    from pickpocket.lexicon.library import Library

    library = Library(dictionaries, cache_size, locate)
    keys = driver("keyboard")
    # A keyboard with a chip of its own may also serve the backlight and the battery.
    lights = (display, keys) if hasattr(keys, "light") else (display,)
    battery = keys if hasattr(keys, "charge") else driver("battery")
    power = Power(board.get("idle", {}), lights, battery, clock.now())
    soft_timer = not getattr(keys, "hard_timer", board["keyboard"]["timer"]["hard"])
    if board["mcu"] == "esp32-s3":
        # Its machine code needs RAM outside the heap, which later grows into that; and is never
        # freed, so it must be loaded only once.
        for search in ("solver", "laying", "finder"):
            __import__("pickpocket.lexicon." + search)
    painter = Painter(display, soft_timer)
    app = App(painter, keys, clock, files, driver("sound"), power, library, seed, soft_timer)
    app.go_home()
    # A panel's memory wakes full of noise, so it is filled before it shows.
    while app.renderer.refresh():
        pass
    display.light(BRIGHT)
    return app
