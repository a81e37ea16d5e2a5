"""Find, read and check board files."""

import json
import re
import string
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from pickpocket.drivers.keymap import Keymap
from pickpocket.errors import PickpocketError
from pickpocket_dict.textfile import read_text
from pickpocket_host.emulator.spi_panel import MEMORY

Board = dict[str, Any]
Place = Sequence[str | int]
Faults = Iterator[tuple[Place, str]]

REFERENCE = "pico-ili9341"
VERSION = 1
SCREENS = ((320, 240), (320, 320), (240, 135))
NEEDED_KEYS = (
    *string.ascii_uppercase, *string.digits, "+", "=", "ENTER", "SPACE", "DELETE", "BREAK",
    "LEFT", "RIGHT", "UP", "DOWN", "HELP", "END", "STORED", "UNDO", "PAUSE", "HINT",
)  # fmt: skip
_PIN_FIELDS = ("sck", "mosi", "cs", "dc", "rst", "backlight", "rows", "columns", "buttons", "pin")
_SCHEMA = Path(__file__).with_name("board_schema.json")
# JSON Schema counts 17.0 as an integer; `machine.Pin` does not.
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine(
        "integer", lambda checker, value: type(value) is int
    ),
)


def bundled_boards() -> dict[str, Path]:
    spec = find_spec("pickpocket_boards")
    folders = spec.submodule_search_locations if spec else None
    paths = [path for folder in folders or () for path in Path(folder).glob("*.json")]
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem)}


def load_board(name: str | Path) -> Board:
    """A bundled board by its name, or any board file by its path, with `extends` filled in."""
    bundled = bundled_boards()
    path = bundled.get(str(name).lower(), Path(name))
    if not path.exists() and not path.suffix:
        raise PickpocketError(f"no board is called {name}; there are: {', '.join(bundled)}")
    text = read_text(path)

    def refusal(place: Place, cause: str) -> PickpocketError:
        field = ".".join(map(str, place)) or "the board"
        return PickpocketError(f"{path}: line {_line_of(place, text)}: {field}: {cause}")

    try:
        board: Board = json.loads(text)
    except json.JSONDecodeError as error:
        raise PickpocketError(f"{path}: line {error.lineno}: not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise PickpocketError(f"{path}: line 1: too deep or too long to be a board") from None
    if isinstance(board, dict) and "extends" in board:
        base = board.pop("extends")
        if not isinstance(base, str) or base not in bundled:
            raise refusal(["extends"], f"no board is called {base}; `boards` lists them")
        board = _merged(load_board(base), board)
    for place, cause in _faults(board):
        raise refusal(place, cause)
    return board


def _merged(base: Any, changes: Any) -> Any:
    """Objects merge field by field, null removes a field, and a new driver starts afresh."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    if changes.get("driver", base.get("driver")) != base.get("driver"):
        return changes
    merged = base | {key: _merged(base.get(key), value) for key, value in changes.items()}
    return {key: value for key, value in merged.items() if value is not None}


def _line_of(place: Place, text: str) -> int:
    at = 0
    for key in place:
        if isinstance(key, str) and (
            found := re.compile(f'"{re.escape(key)}"\\s*:').search(text, at)
        ):
            at = found.start()
    return text.count("\n", 0, at) + 1


def _faults(board: Board) -> Faults:
    """Only the first is reported, so each check may rely on those before it."""
    version = board.get("version") if isinstance(board, dict) else None
    if isinstance(version, int) and version > VERSION:
        yield ["version"], f"version {version} needs a newer Pickpocket"
    if error := best_match(_Validator(json.loads(_SCHEMA.read_text())).iter_errors(board)):
        yield list(error.absolute_path), error.message[:200]
    yield from _pin_faults(board)
    yield from _display_faults(board["display"])
    yield from _keyboard_faults(board["keyboard"])
    keys = " ".join(board["keyboard"]["keys"]).split()
    for name in " ".join(board.get("face", {}).get("rows", [])).split():
        if name not in keys:
            yield ["face", "rows"], f"{name} is not among the keys"


def pins(board: Board) -> Iterator[tuple[Place, int]]:
    """Every pin that the board uses, with the place in the file that names it."""
    for part, config in board.items():
        for field in _PIN_FIELDS if isinstance(config, dict) and "driver" in config else ():
            value = config.get(field, [])
            for pin in value if isinstance(value, list) else [value]:
                yield (part, field), pin


def _pin_faults(board: Board) -> Faults:
    used: dict[int, Place] = {}
    for place, pin in pins(board):
        if pin in used:
            yield place, f"pin {pin} is already used by {'.'.join(map(str, used[pin]))}"
        used[pin] = place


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


def _keyboard_faults(keyboard: dict[str, Any]) -> Faults:
    rows = [row.split() for row in keyboard["keys"]]
    if [len(row) for row in rows] != [len(keyboard["columns"])] * len(keyboard["rows"]):
        shape = f"{len(keyboard['rows'])} rows of {len(keyboard['columns'])}"
        yield ["keyboard", "keys"], f"the pins make {shape} keys"
    names = [name for row in rows for name in row]
    for name in names:
        if names.count(name) > 1:
            yield ["keyboard", "keys"], f"{name} appears twice"
    meanings = set(names)
    for shift, shifted in keyboard["shifts"].items():
        meanings.update(shifted.values())
        for name in (shift, *shifted):
            if name not in names:
                yield ["keyboard", "shifts", shift], f"{name} is not among the keys"
    if missing := [name for name in NEEDED_KEYS if name not in meanings]:
        yield ["keyboard", "keys"], f"no key or shifted key gives {', '.join(missing)}"
    for name in keyboard["pick"]:
        if name not in names or len(name) > 1 or name in "YN":
            yield ["keyboard", "pick"], f"{name} is not a letter or digit key other than Y and N"
    if Keymap(keyboard).clash(keyboard["pick"]):
        yield ["keyboard", "pick"], "three of these keys form a corner, which closes a fourth"
