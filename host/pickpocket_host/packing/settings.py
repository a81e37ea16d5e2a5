"""The device's `settings` save, as far as flashing goes by it or starts it off."""

import json
import zlib
from collections.abc import Mapping

PATH = "/saves/settings.sav"


def encode(values: Mapping[str, object]) -> bytes:
    text = json.dumps(values).encode()
    return b"# pickpocket 1 %08x\n" % zlib.crc32(text) + text


def chosen(save: bytes, name: str) -> str:
    """The setting of that name. Nothing if it has none, or the save is damaged."""
    try:
        return str(json.loads(save.partition(b"\n")[2])[name])
    except (LookupError, RecursionError, TypeError, ValueError):
        return ""
