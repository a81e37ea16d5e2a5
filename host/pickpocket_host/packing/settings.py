"""The device's `settings` save, as far as flashing goes by it or starts it off."""

import json
import zlib
from collections.abc import Mapping

PATH = "/saves/settings.sav"


def encode(values: Mapping[str, object]) -> bytes:
    text = json.dumps(values).encode()
    return b"# pickpocket 1 %08x\n" % zlib.crc32(text) + text


def languages(save: bytes) -> set[str]:
    """Those chosen for the words and the menus. None if the save is damaged."""
    try:
        values = json.loads(save.partition(b"\n")[2])
        return {str(values[name]) for name in ("words", "menus") if name in values}
    except (RecursionError, TypeError, ValueError):
        return set()
