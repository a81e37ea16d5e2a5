"""The heap test, for each board."""

from dataclasses import replace

from pickpocket_host import runtime

# What MicroPython leaves free, less a margin of 20 KB. A Pico W has no margin to give.
HEAPS = {"pico": runtime.PICO_HEAP, "pico-w": 185 << 10, "pico2": 460 << 10, "esp32-s3": 220 << 10}


def native_bytes(board, mp32):
    """The viper code that this board would keep on its heap."""
    files = [p for p in (mp32.folder / "pickpocket").rglob("*.mpy") if p.read_bytes()[2] >> 2]
    if board["keyboard"]["driver"] != "matrix":  # it never loads the scanner
        files = [path for path in files if path.stem != "scanning"]
    if board["mcu"] != "pico-w":
        return sum(path.stat().st_size for path in files)
    # Its own code is a third smaller than a PC's, which elsewhere is more margin.
    sources = (runtime.FIRMWARE.parent / p.relative_to(mp32.folder) for p in files)
    return sum(len(runtime.compile_module(p.with_suffix(".py"), "armv6m")) for p in sources)


def capped(board, mp32):
    return replace(mp32, heap=HEAPS[board["mcu"]] - native_bytes(board, mp32))
