"""Make the drivers that a board file names, and hand them to the app."""

import gc
import sys

from pickpocket.drivers.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.app import App
    from pickpocket.system.hardware import Files, Network

_PACK = "/pickpocket.pack"
# One string, since a pack gets every driver that a string names.
_ALSO_FOR_RP2 = "matrix picocalc spi_panel"
_USB_MHZ = 48  # an RP2's buses run from that clock, at half of it or less, unless told otherwise
# Most collections happen while nothing else does. One after so many bytes keeps a long job, such
# as an import, from scattering what it leaves behind over the whole heap.
_THRESHOLD = 60_000
_VAST_THRESHOLD = 120_000
_PACKING_THRESHOLD = 8_000  # slow, but a Pico W has no other way to make room
# Free as the app is about to load: a Pico W has 140,000, a Pico 195,000 and a Pico 2 430,000.
_ROOMY = 170_000
_VAST = 320_000  # all the code, and a game, take 230,000 of that


def _driver_module(name: str) -> "Any":
    """Not through system/loader.py, so that a panel's reset begins before that package loads."""
    return __import__("pickpocket.drivers." + name, None, None, ("Driver",))


def suit_the_heap(copied: int, is_a_pico: bool = True) -> bool:
    """True if it has room for all the code. `copied` is the bytes of flash that it will hold."""
    from pickpocket.system.heap import TIGHT_THRESHOLD

    if sys.implementation.name != "micropython":
        return False
    collector: Any = gc
    free: int = collector.mem_free() - copied
    if free > _ROOMY:
        collector.threshold(_VAST_THRESHOLD if free > _VAST else _THRESHOLD)
    else:
        collector.threshold(_PACKING_THRESHOLD if is_a_pico else TIGHT_THRESHOLD)
    return free > _VAST


def resume_party(app: "App") -> "App":
    """If the power went with a party's game unfinished, its room opens again for the phones."""
    saves = app.storage.names("party-") if app.network else ()
    if "party-round" in saves or "party-game-" + app.settings["words"] in saves:
        from pickpocket.home.waiting import open_game

        open_game(app, "party", app.settings["words"])
    return app


def drop_constructors(*kinds: "Any") -> None:
    """Of classes that have their only object, and of their bases. They take 3 KB of the heap."""
    for kind in kinds if sys.implementation.name == "micropython" else ():
        while kind is not object:
            if "__init__" in kind.__dict__:
                kind.__init__ = None
            kind = kind.__bases__[0]


def assemble(
    board: "dict[str, Any]",
    machine: "Any",
    time: "Any",
    files: "Files",
    dictionaries: "dict[str, str]",
    seed: int,
    display: "Any" = None,
    network: "Network | None" = None,
) -> "App":
    """The app, showing the welcome screen. `machine` and `time` are MicroPython's, or stand-ins.

    `display` and `network` take the places of the board's own drivers.
    """
    clock = Clock(time, machine.RTC())
    # The twins' `machine` has no memory to reach into.
    on_an_rp2 = board["mcu"].startswith("pico") and hasattr(machine, "mem32")
    is_a_pico = board["mcu"].startswith("pico") and not board.get("portable")
    fast = on_an_rp2 and is_a_pico
    if on_an_rp2 and board["display"]["mhz"] > _USB_MHZ // 2:
        machine.freq(machine.freq(), machine.freq())  # the buses take the processor's clock

    def driver(part: str) -> "Any":
        if part not in board:
            return None
        name = board[part]["driver"]
        if fast and name in _ALSO_FOR_RP2.split() and "decoder" not in board[part]:
            name = "rp2_" + name
        return _driver_module(name).Driver(board[part], machine, clock)

    # A panel needs 120 ms after its reset, and again after waking. The code loads meanwhile.
    display = display or driver("display")
    from pickpocket.system import loader
    from pickpocket.system.assets import read_in_place
    from pickpocket.system.heap import COPIED, is_tight

    cache_size = board["cache_kb"] * 1024
    vast = suit_the_heap(0 if fast else COPIED + cache_size, is_a_pico)
    locate = _driver_module("mapped_flash").locate if fast else None
    read_in_place(locate and locate(_PACK))
    from pickpocket.app import App
    from pickpocket.system.power import BRIGHT, Power
    from pickpocket.ui.painter import Painter

    display.wake()
    from pickpocket.lexicon.library import Library

    library = Library(dictionaries, cache_size, locate)
    keys = driver("keyboard")
    loader.drop("pickpocket.drivers.rp2_registers")
    if sys.platform == "rp2" and is_tight():
        loader.drop("rp2")  # mostly an assembler for PIO, which MicroPython has loaded by itself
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
    if not is_tight():
        __import__("pickpocket.ui.menu")  # for good, since half of the screens are menus
    painter = Painter(display, soft_timer, vast)
    sound = driver("sound")
    app = App(painter, keys, clock, files, sound, power, library, seed, soft_timer)
    parts = app, painter, display, keys, clock, sound, power, library
    drop_constructors(*[type(part) for part in parts if part])
    if network:
        app.network = network
    elif "network" in board and (vast or board["mcu"] != "esp32-s3"):  # an S3 needs its PSRAM
        try:
            app.network = driver("network")
        except ImportError:  # a build of MicroPython with no Wi-Fi
            pass
    if vast and fast:
        loader.keep_all()
    app.go_home()
    # A panel's memory wakes full of noise, so it is filled before it shows.
    while app.renderer.refresh():
        pass
    display.light(BRIGHT)
    if vast and fast:
        from pickpocket.games import GAMES

        for game in GAMES:  # while the first screen is being read
            app.screens.soon(loader.module, game)
    return app
