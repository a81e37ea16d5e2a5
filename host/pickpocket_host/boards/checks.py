"""What a board file's schema cannot check: that its pins, panel and keys would really work."""

import string
from collections.abc import Iterator, Sequence
from typing import Any

from pickpocket.drivers.keymap import Keymap
from pickpocket_host.boards.parts import MEMORY, key_names
from pickpocket_host.boards.processors import PROCESSORS, Processor

Board = dict[str, Any]
Place = Sequence[str | int]
Faults = Iterator[tuple[Place, str]]

SCREENS = ((320, 240), (320, 320), (240, 135))
NEEDED_KEYS = (
    *string.ascii_uppercase, *string.digits, "+", "=", "ENTER", "SPACE", "DELETE", "BREAK",
    "LEFT", "RIGHT", "UP", "DOWN", "HELP", "END", "STORED", "UNDO", "PAUSE", "HINT",
)  # fmt: skip
_PIN_FIELDS = (
    "sck", "mosi", "cs", "dc", "rst", "backlight", "rows", "decoder", "columns", "buttons",
    "sda", "scl", "pin", "second_pin", "bck", "ws", "data",
)  # fmt: skip
_LINUX_DRIVERS = ("displayio", "matrix", "piezo")


def faults(board: Board) -> Faults:
    """Only the first is reported, so each check may rely on those before it."""
    processor = PROCESSORS[board["mcu"]]
    yield from _driver_faults(board, processor)
    yield from _pin_faults(board, processor)
    yield from _bus_faults(board, processor)
    yield from _display_faults(board["display"])
    yield from _shape_faults(board["keyboard"])
    yield from _key_faults(board["keyboard"])
    for name in " ".join(board.get("face", {}).get("rows", [])).split():
        if name not in [*key_names(board["keyboard"]), "NONE"]:
            yield ["face", "rows"], f"{name} is not among the keys"
    battery = board.get("battery")
    if battery and battery["full_mv"] <= battery["empty_mv"]:
        yield ["battery", "full_mv"], "it must be above empty_mv"
    if battery and battery["full_mv"] > 3300 * battery["divider"]:
        yield ["battery", "divider"], "a full battery would put more than 3.3 V on the pin"


def _parts(board: Board) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    for part in ("display", "keyboard", "sound", "battery"):
        if part in board:
            yield (part,), board[part]
    if "codec" in board.get("sound", {}):
        yield ("sound", "codec"), board["sound"]["codec"]


def pins(board: Board) -> Iterator[tuple[tuple[str, ...], int]]:
    """Every pin that the board uses, with the place in the file that names it."""
    for place, config in _parts(board):
        for field in _PIN_FIELDS:
            value = config.get(field, [])
            for pin in value if isinstance(value, list) else [value]:
                yield (*place, field), pin


def _driver_faults(board: Board, processor: Processor) -> Faults:
    linux = processor.family == "linux"
    for place, config in _parts(board):
        driver = config.get("driver")
        if driver and (driver not in _LINUX_DRIVERS if linux else driver == "displayio"):
            yield [*place, "driver"], f"{driver} does not run on the {processor.title}"
    keyboard = board["keyboard"]
    if keyboard["timer"]["id"] not in processor.timers:
        ids = ", ".join(map(str, processor.timers))
        yield ["keyboard", "timer", "id"], f"the {processor.title}'s timers are: {ids}"
    if keyboard["timer"]["hard"] and (processor.family != "rp2" or keyboard["driver"] != "matrix"):
        yield ["keyboard", "timer", "hard"], "only a matrix on a Pico is scanned by a hard timer"
    if "flash_mb" in board and processor.family != "esp32":
        yield ["flash_mb"], f"the {processor.title} has no choice of flash"


def _pin_faults(board: Board, processor: Processor) -> Faults:
    used: dict[int, tuple[str, ...]] = {}
    for place, pin in pins(board):
        if pin in processor.reserved:
            yield place, f"the {processor.title} uses pin {pin} for {processor.reserved[pin]}"
        if pin not in processor.usable:
            yield place, f"the {processor.title} has no pin {pin}"
        if pin in used and not (place[-1] == used[pin][-1] and place[-1] in ("sda", "scl")):
            yield place, f"pin {pin} is already used by {'.'.join(used[pin])}"
        used[pin] = place
    if "battery" in board and (pin := board["battery"]["pin"]) not in processor.analogue:
        low, high = min(processor.analogue), max(processor.analogue)
        yield ["battery", "pin"], f"pin {pin} cannot measure a voltage; {low} to {high} can"


def _bus_faults(board: Board, processor: Processor) -> Faults:
    display, sound = board["display"], board.get("sound", {})
    bus = display["spi"]
    if bus not in processor.spi_buses:
        buses = ", ".join(map(str, processor.spi_buses))
        yield ["display", "spi"], f"the {processor.title}'s SPI buses are: {buses}"
    choices: list[tuple[Place, int, str, list[int]]] = []
    if processor.family == "linux":
        choices += [(["display", "sck"], display["sck"], "SPI 0", [11])]
        choices += [(["display", "mosi"], display["mosi"], "SPI 0", [10])]
    if processor.family == "rp2":
        if display["mhz"] > 75:
            yield ["display", "mhz"], f"the {processor.title}'s SPI stops at 75 MHz or less"
        for field, role in (("sck", 2), ("mosi", 3)):
            able = [pin for pin in range(29) if pin % 4 == role and pin >> 3 & 1 == bus]
            choices.append((["display", field], display[field], f"SPI {bus}", able))
        for place, config in _parts(board):
            for role, field in enumerate(("sda", "scl") if "i2c" in config else ()):
                able = [pin for pin in range(29) if pin % 4 == config["i2c"] * 2 + role]
                choices.append(([*place, field], config[field], f"I2C {config['i2c']}", able))
        if "ws" in sound and sound["ws"] != sound["bck"] + 1:
            yield ["sound", "ws"], f"on the {processor.title} it must be the pin after bck"
        for field in {"pin", "second_pin"} & sound.keys() if "backlight" in display else ():
            if (sound[field] ^ display["backlight"]) & 14 == 0:
                yield ["sound", field], f"pin {sound[field]} shares its PWM with display.backlight"
    for where, pin, name, able in choices:
        if pin not in able:
            listed = ", ".join(str(other) for other in able if other in processor.usable)
            yield where, f"pin {pin} cannot be the {where[-1]} of {name}; these can: {listed}"
    keyboard, codec = board["keyboard"], sound.get("codec")
    if codec and "i2c" in keyboard:
        same = [keyboard[field] == codec[field] for field in ("i2c", "sda", "scl", "khz")]
        if any(same[:3]) and not all(same):
            yield (
                ["sound", "codec"],
                "on the keyboard's bus it needs the same i2c, sda, scl and khz",
            )


def _display_faults(display: dict[str, Any]) -> Faults:
    size = display["width"], display["height"]
    if size not in SCREENS:
        sizes = ", ".join(f"{width}x{height}" for width, height in SCREENS)
        yield ["display", "width"], f"the screens are laid out for {sizes}"
    memory = MEMORY[display["chip"]][:: -1 if int(display["madctl"], 16) & 0x20 else 1]
    offset = display.get("offset", (0, 0))
    if any(
        start + length > limit for start, length, limit in zip(offset, size, memory, strict=True)
    ):
        cause = f"with this madctl an {display['chip']} holds only {memory[0]}x{memory[1]} pixels"
        yield ["display", "madctl"], cause


def _shape_faults(keyboard: dict[str, Any]) -> Faults:
    shape = [len(row.split()) for row in keyboard["keys"]]
    if keyboard["driver"] == "matrix":
        if ("rows" in keyboard) == ("decoder" in keyboard):
            yield ["keyboard"], "a matrix needs either rows or a decoder"
        rows = len(keyboard["rows"]) if "rows" in keyboard else 2 ** len(keyboard["decoder"])
        if shape != [len(keyboard["columns"])] * rows:
            yield (
                ["keyboard", "keys"],
                f"the pins make {rows} rows of {len(keyboard['columns'])} keys",
            )
    elif keyboard["driver"] == "picocalc":
        if shape != [8] * 8 + [4]:
            yield ["keyboard", "keys"], "the chip has 8 rows of 8 keys, and then 4 arrows"
        if keyboard["khz"] > 10:
            yield ["keyboard", "khz"], "the chip is made for 10 kHz"
    elif len(shape) > 8 or len(set(shape)) != 1 or shape[0] > 8:
        yield ["keyboard", "keys"], "the driver takes up to 8 equal rows of up to 8 keys"


def _key_faults(keyboard: dict[str, Any]) -> Faults:
    names = key_names(keyboard)
    for name in names:
        if names.count(name) > 1:
            yield ["keyboard", "keys"], f"{name} appears twice"
    meanings = set(names) - set(keyboard["shifts"])
    for shift, shifted in keyboard["shifts"].items():
        meanings.update(shifted.values())
        for name in (shift, *shifted):
            if name not in names or name.startswith("PICK"):
                yield ["keyboard", "shifts", shift], f"{name} is not among the keys"
    if missing := [name for name in NEEDED_KEYS if name not in meanings]:
        yield ["keyboard", "keys"], f"no key or shifted key gives {', '.join(missing)}"
    for name in keyboard["pick"]:
        if name not in names or name not in set(NEEDED_KEYS[:36]) - {"Y", "N"}:
            yield ["keyboard", "pick"], f"{name} is not a letter or digit key other than Y and N"
    if Keymap(keyboard).clash(keyboard["pick"]):
        yield ["keyboard", "pick"], "three of these keys form a corner, which closes a fourth"
