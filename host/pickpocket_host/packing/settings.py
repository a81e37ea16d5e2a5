"""The device's `settings` save, as far as flashing goes by it or starts it off."""

import io
import json
import zlib
from collections.abc import Mapping
from pathlib import Path

from pickpocket.drivers.folder import Folder
from pickpocket.system.storage import Storage, read

PATH = "/saves/settings.sav"


def encode(values: Mapping[str, object]) -> bytes:
    text = json.dumps(values).encode()
    return b"# pickpocket 1 %08x\n" % zlib.crc32(text) + text


def changed(save: bytes, values: Mapping[str, object]) -> bytes:
    """With all else that it holds. Raises ValueError("too_new") or ValueError("damaged")."""
    held = read(io.BytesIO(save)) if save else {}
    if not isinstance(held, dict):
        raise ValueError("damaged")
    return save if (held | dict(values)) == held else encode(held | dict(values))


def store(folder: Path, values: Mapping[str, object]) -> None:
    """Change them in a simulator's saves."""
    folder.mkdir(parents=True, exist_ok=True)
    storage = Storage(Folder(str(folder)))
    storage.save("settings", (storage.load("settings", dict) or {}) | dict(values))


def chosen(save: bytes, name: str) -> str:
    """The setting of that name. Nothing if it has none, or the save is damaged."""
    try:
        return str(json.loads(save.partition(b"\n")[2])[name])
    except (LookupError, RecursionError, TypeError, ValueError):
        return ""
