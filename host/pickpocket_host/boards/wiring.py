"""A board's wiring, as a table and as an SVG diagram, both from its board file."""

from dataclasses import dataclass
from xml.sax.saxutils import escape

from pickpocket_host.boards.checks import pins
from pickpocket_host.boards.loading import Board
from pickpocket_host.boards.processors import PROCESSORS, Processor

_NAMES = {
    "mosi": "MOSI (SDA)", "sck": "SCK (SCL)", "rst": "RESET", "backlight": "LED (BL)",
    "rows": "row", "columns": "column", "decoder": "address", "second_pin": "second +",
}  # fmt: skip
_COLOURS = {
    "Panel": "#1766c2", "Keys": "#12803c", "Button": "#9333b8", "Sound": "#b85c00",
    "Battery": "#0b7f86", "3V3": "#d1242f", "GND": "#24292f",
}  # fmt: skip
_PITCH, _WIDTH = 24, 900


@dataclass(frozen=True)
class Wire:
    part: str
    terminal: str
    pin: str  # a GPIO's number, 3V3 or GND
    note: str = ""


def wires(board: Board) -> list[Wire]:
    keyboard = board["keyboard"]
    found = [Wire("Panel", "VCC", "3V3"), Wire("Panel", "GND", "GND")]
    for place, pin in pins(board):
        part = {"display": "Panel", "keyboard": "Keys"}.get(place[0], place[0].title())
        field, note = place[-1], ""
        terminal = _NAMES.get(field, field.upper())
        if field in ("rows", "columns", "decoder", "buttons"):
            index = keyboard[field].index(pin)
            terminal = f"{terminal} {index}"
            if field == "rows":
                note = keyboard["keys"][index]
            elif field == "columns":
                note = " ".join(row.split()[index] for row in keyboard["keys"])
            elif field == "buttons":
                part, terminal, note = "Button", f"player {index + 1}", "optional; other leg to GND"
        elif field == "pin":
            terminal, note = "piezo +", "other leg to GND"
            if part == "Battery":
                terminal, note = "sense", f"its voltage divided by {board['battery']['divider']}"
        found.append(Wire(part, terminal, str(pin), note))
    return found


def _pin_name(processor: Processor, pin: str) -> str:
    return processor.pin_prefix + pin if pin.isdigit() else pin


def _number(processor: Processor, side: int, index: int) -> str:
    """What the maker's pin-out calls this place on the header."""
    if processor.family == "esp32":
        return f"J{1 + 2 * side}-{index + 1}"
    if processor.family == "linux":
        return str(2 * index + side + 1)
    return str(40 - index if side else index + 1)


def _places(processor: Processor) -> dict[str, tuple[int, int]]:
    """Each pin's side and row. Of several with one name, the first will do."""
    places: dict[str, tuple[int, int]] = {}
    for side, names in ((1, processor.right), (0, processor.left)):
        for index, name in enumerate(names.split()):
            places.setdefault(name, (side, index))
    return places


def table(board: Board) -> list[str]:
    processor = PROCESSORS[board["mcu"]]
    places = _places(processor)
    rows = [("Part", "Terminal", "Pin", "Header", "")]
    for wire in wires(board):
        header = _number(processor, *places[wire.pin]) if wire.pin in places else "-"
        rows.append((wire.part, wire.terminal, _pin_name(processor, wire.pin), header, wire.note))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _text(x: float, y: float, text: str, anchor: str, fill: str, size: int = 12) -> str:
    style = f'text-anchor="{anchor}" fill="{fill}" font-size="{size}"'
    return f'<text x="{x:g}" y="{y + size * 0.35:g}" {style}>{escape(text)}</text>'


def _box(x: float, y: float, width: float, height: float, fill: str, radius: int = 4) -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{radius}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}"/>'


def _line(x: float, y: float, to_x: float, to_y: float, colour: str) -> str:
    return f'<path d="M{x:g} {y:g}L{to_x:g} {to_y:g}" stroke="{colour}" stroke-width="2"/>'


def _module(board: Board, processor: Processor, top: int) -> tuple[list[str], int]:
    """The module from above, with a wire from each pin in use to a tag that names its far end."""
    middle, sides = _WIDTH / 2, (processor.left.split(), processor.right.split())
    height = len(sides[0]) * _PITCH + 28
    shapes = [_box(middle - 105, top, 210, height, "#1d5c38", 10)]
    if processor.family == "linux":
        shapes.append(_text(middle, top + 12, "SD card's end", "middle", "#ffffff", 11))
    else:
        y = top - 10 if processor.family == "rp2" else top + height - 10
        shapes += [
            _box(middle - 24, y, 48, 24, "#b9bec5"),
            _text(middle, y + 12, "USB", "middle", "#000"),
        ]
    places = _places(processor)
    used = {places[wire.pin]: wire for wire in wires(board) if wire.pin in places}
    for side, names in enumerate(sides):
        out, anchor = (1, "end") if side else (-1, "start")
        for index, name in enumerate(names):
            x, y = middle + out * 95, top + 26 + index * _PITCH
            if wire := used.get((side, index)):
                colour = _COLOURS.get(wire.pin) or _COLOURS[wire.part]
                shapes.append(_line(x, y, middle + out * 155, y, colour))
                shapes.append(_box(middle + out * 217 - 65, y - 10, 130, 20, colour))
                shapes.append(
                    _text(middle + out * 217, y, f"{wire.part} {wire.terminal}", "middle", "#fff")
                )
                if wire.terminal[:-2] not in ("row", "column"):
                    shapes.append(
                        _text(
                            middle + out * 290,
                            y,
                            wire.note,
                            "start" if side else "end",
                            "#57606a",
                            11,
                        )
                    )
            shapes.append(f'<circle cx="{x:g}" cy="{y}" r="6" fill="#e3b341"/>')
            shapes.append(_text(x - out * 12, y, _pin_name(processor, name), anchor, "#ffffff"))
            number = _number(processor, side, index)
            shapes.append(_text(middle + out * 130, y - 7, number, "middle", "#57606a", 10))
    return shapes, top + height


def _matrix(board: Board, processor: Processor, top: int) -> tuple[list[str], int]:
    """Each key where its row crosses its column."""
    keyboard, green = board["keyboard"], _COLOURS["Keys"]
    rows, columns = keyboard["rows"], keyboard["columns"]
    left, bottom = _WIDTH / 2 - 40 * (len(columns) - 1), top + 34 + 28 * len(rows)
    shapes = []
    for index, pin in enumerate(columns):
        x = left + 80 * index
        shapes.append(_text(x, top, f"column {index}", "middle", "#57606a", 11))
        shapes.append(_text(x, top + 15, _pin_name(processor, str(pin)), "middle", green))
        shapes.append(_line(x, top + 25, x, bottom, green))
    for index, (pin, names) in enumerate(zip(rows, keyboard["keys"], strict=True)):
        y = top + 46 + 28 * index
        shapes.append(_text(left - 112, y, f"row {index}", "end", "#57606a", 11))
        shapes.append(_text(left - 56, y, _pin_name(processor, str(pin)), "end", green))
        shapes.append(_line(left - 50, y, left + 80 * (len(columns) - 1), y, green))
        for column, name in enumerate(names.split()):
            if name != "NONE":
                shapes.append(_box(left + 80 * column - 29, y - 10, 58, 20, "#4b5563"))
                shapes.append(_text(left + 80 * column, y, name, "middle", "#ffffff"))
    return shapes, bottom


def diagram(board: Board) -> str:
    processor = PROCESSORS[board["mcu"]]
    shapes, bottom = _module(board, processor, 64)
    if "rows" in board["keyboard"]:
        more, bottom = _matrix(board, processor, bottom + 40)
        shapes += more
    height = bottom + 20
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" font-family="Helvetica, Arial, sans-serif">'
    )
    title = _text(_WIDTH / 2, 26, board["title"], "middle", "#000000", 17)
    return "\n".join([head, _box(0, 0, _WIDTH, height, "#ffffff", 0), title, *shapes, "</svg>\n"])
