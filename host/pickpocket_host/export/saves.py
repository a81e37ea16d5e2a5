"""Read a folder of saves, leaving it as it is."""

from pathlib import Path
from typing import Any

from pickpocket.errors import PickpocketError
from pickpocket.system import storage

_CAUSES = {"damaged": "the file is damaged", "too_new": "the file needs a newer Pickpocket"}


def saved_names(folder: Path, prefix: str) -> list[str]:
    return sorted(path.stem for path in folder.glob(f"{prefix}*{storage.SUFFIX}"))


def read_save(folder: Path, name: str) -> Any:
    path = folder / (name + storage.SUFFIX)
    try:
        with path.open("rb") as file:
            return storage.read(file)
    except ValueError as error:
        raise PickpocketError(f"{path.name}: {_CAUSES[error.args[0]]}") from None
