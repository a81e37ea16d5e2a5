"""Read a folder of saves, leaving it as it is."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from pickpocket.errors import PickpocketError
from pickpocket.lattice.loading import read_game
from pickpocket.system import storage

_CAUSES = {"damaged": "the file is damaged", "too_new": "the file needs a newer Pickpocket"}


def saved_names(folder: Path, prefix: str) -> list[str]:
    return sorted(path.stem for path in folder.glob(f"{prefix}*{storage.SUFFIX}"))


def read_save(folder: Path, name: str, parse: Callable[[IO[bytes]], Any]) -> Any:
    path = folder / (name + storage.SUFFIX)
    try:
        with path.open("rb") as file:
            return storage.read(file, parse)
    except ValueError as error:
        raise PickpocketError(f"{path.name}: {_CAUSES[error.args[0]]}") from None
    except OSError as error:
        raise PickpocketError(f"{path.name}: {error.strerror}") from None


def shaped(shape: object) -> Callable[[IO[bytes]], Any]:
    """A parser for JSON of that shape."""
    return lambda file: storage.checked(json.load(file), shape)


def is_for_family(folder: Path) -> bool:
    """Whether the Family setting is on."""
    has_settings = "settings" in saved_names(folder, "settings")
    return has_settings and bool(read_save(folder, "settings", shaped(dict)).get("family"))


def report_fields(file: IO[bytes]) -> dict[str, Any]:
    no_words: Any = None  # its dictionary is known only once it has been read
    return read_game(file, no_words, scored=True).saved()
