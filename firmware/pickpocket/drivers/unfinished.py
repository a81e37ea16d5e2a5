"""What a board runs in place of the game while its flashing is unfinished: it says so."""

import json

_alive: "list[object]" = []  # main.py ends, and the backlight's PWM must not be collected


def main() -> None:
    import time

    import framebuf  # type: ignore[import-not-found]
    import machine

    from pickpocket.drivers.clock import Clock

    print("Pickpocket needs flashing: run `pickpocket flash` again.")
    with open("/p/board.json", "rb") as file:
        config = json.loads(file.read())["display"]
    width, height = config["width"], config["height"]
    pixels = bytearray(width * height // 2)
    frame = framebuf.FrameBuffer(pixels, width, height, framebuf.GS4_HMSB)
    lines = ("Pickpocket needs flashing.", "Your scores are safe.", "", "On a computer, run")
    for row, line in enumerate(lines + ("pickpocket flash",)):
        frame.text(line, (width - 8 * len(line)) // 2, height // 2 - 38 + 16 * row, 1 + row // 4)
    driver = __import__("pickpocket.drivers." + config["driver"], None, None, ("Driver",)).Driver
    display = driver(config, machine, Clock(time, None))
    _alive.append(display)
    display.set_palette((0x101828, 0xFFFFFF) + (0xFFD040,) * 14)
    display.show(pixels, 0, 0, width, height)
