"""Find, read and check board files."""

import json
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from pickpocket.errors import PickpocketError
from pickpocket_dict.textfile import read_text
from pickpocket_host.boards.checks import NEEDED_KEYS, Board, Faults, Place, faults
from pickpocket_host.boards.letters import with_letter_keys

__all__ = ["NEEDED_KEYS", "REFERENCE", "Board", "bundled_boards", "load_board"]

REFERENCE = "pico-ili9341"
VERSION = 1
_SCHEMA = Path(__file__).with_name("schema.json")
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
    return with_letter_keys(_read_board(name))


def _read_board(name: str | Path) -> Board:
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
        base = str(board.pop("extends")).strip().lower()
        if base not in bundled:
            raise refusal(["extends"], f"no board is called {base}; `boards` lists them")
        if "version" not in board:
            raise refusal([], "'version' is a required property")
        board = _merged(_read_board(base), board)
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
    if error := best_match(_Validator(json.loads(_SCHEMA.read_bytes())).iter_errors(board)):
        yield list(error.absolute_path), error.message[:200]
    yield from faults(board)
