"""Write the site into a folder, over an earlier one and beside whatever else is there."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.files import replace_file

RECORD = "pickpocket-site.json"
_VERSION = 1
_REMOVABLE = re.compile(r"(app|words)-[0-9a-f]{12}/\w[\w.-]*")


def _recorded(folder: Path) -> list[str]:
    """The files that we wrote there before."""
    path = folder / RECORD
    if not path.exists():
        return []
    try:
        record = json.loads(path.read_bytes())
        if record["version"] > _VERSION:
            raise PickpocketError(f"{folder} was written by a newer Pickpocket: give -o another")
        return [name for name in record["files"] if isinstance(name, str)]
    except (KeyError, TypeError, ValueError):
        raise PickpocketError(f"{path} is damaged: give -o another folder") from None


def _record(folder: Path, names: set[str]) -> None:
    record = {"version": _VERSION, "files": sorted(names)}
    replace_file(folder / RECORD, json.dumps(record, indent=1).encode())


def publish(files: Mapping[str, bytes], folder: Path) -> None:
    """Wherever this is interrupted, the folder's index.html has all of its files."""
    before = _recorded(folder)
    for name in files:
        if name not in before and (folder / name).exists():
            raise PickpocketError(
                f"{folder / name} is not from Pickpocket, and would be replaced: "
                "give -o a folder of its own"
            )
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, {*before, *files})
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        replace_file(folder / name, data)
    for name in before:
        if name not in files and _REMOVABLE.fullmatch(name):
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # it is not empty yet
                (folder / name).parent.rmdir()
    _record(folder, set(files))
