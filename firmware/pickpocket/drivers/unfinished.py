"""What a board runs in place of the game while its flashing is unfinished: it says so."""

import json

_LINES = (
    "Pickpocket needs flashing.", "Your scores are safe.", "", "On a computer, run",
    "pickpocket flash",
)  # fmt: skip
_NIGHT, _WHITE, _YELLOW = 0xC510, 0xFFFF, 0x88FE  # RGB565, with its bytes in a panel's order
_BRIGHT = 2
_GLYPH, _LINE = 8, 16  # pixels

_alive: "list[object]" = []  # main.py ends, and the backlight's PWM must not be collected


def main() -> None:
    import time

    import framebuf  # type: ignore[import-not-found]
    import machine

    from pickpocket.drivers.clock import Clock

    print("Pickpocket needs flashing: run `pickpocket flash` again.")
    with open("/p/board.json", "rb") as file:
        config = json.loads(file.read())["display"]
    driver = __import__("pickpocket.drivers." + config["driver"], None, None, ("Driver",)).Driver
    display = driver(config, machine, Clock(time, None))
    _alive.append(display)
    display.wake()
    pixels = bytearray(2 * display.width)
    row = framebuf.FrameBuffer(pixels, display.width, 1, framebuf.RGB565)
    top = (display.height - _LINE * len(_LINES)) // 2
    for y in range(display.height):
        row.fill(_NIGHT)
        for index, line in enumerate(_LINES):
            ink = _YELLOW if line is _LINES[-1] else _WHITE
            row.text(line, (display.width - _GLYPH * len(line)) // 2, top + _LINE * index - y, ink)
        display.show(memoryview(pixels), 0, y, display.width)
    display.light(_BRIGHT)
