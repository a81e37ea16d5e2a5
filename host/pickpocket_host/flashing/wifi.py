"""The home network that a board has been told. Its password never rests on this computer."""

import json
import re
import unicodedata
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_host.flashing.survey import HOME_NETWORK, STAGED, Survey

_MARK, _VERSION = "pickpocket-wifi", 1
# littlefs gives a file of this size a block of its own, with no checksum, so `scrub` harms nothing.
_SIZE = 1024
_IN_FLASH = re.compile(rb'\{"%s": [^\n\xff]*' % _MARK.encode())
_LONGEST_NAME = 32


def _size(text: str, what: str) -> int:
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise PickpocketError(f"the {what} must be one line of text, with no control characters")
    return len(text.encode())


def check_name(name: str) -> None:
    if not 0 < _size(name, "network's name") <= _LONGEST_NAME:
        raise PickpocketError(f"a network's name has 1 to {_LONGEST_NAME} bytes")


def tell(survey: Survey, name: str, password: str) -> None:
    """With no password, the network is an open one."""
    if not (8 <= _size(password, "password") <= 63 or re.fullmatch("|[0-9A-Fa-f]{64}", password)):
        raise PickpocketError("a Wi-Fi password has 8 to 63 characters. Nothing was changed")
    fields = {_MARK: _VERSION, "name": name, "password": password}
    line = json.dumps(fields, ensure_ascii=False).encode() + b"\n"
    survey.remote.write(STAGED, line.ljust(_SIZE))
    survey.remote.call("os.rename", STAGED, HOME_NETWORK)


def forget(survey: Survey) -> None:
    if HOME_NETWORK in survey.sizes:
        survey.remote.call("os.remove", HOME_NETWORK)


def carried(survey: Survey) -> dict[str, bytes]:
    """To put back beside a backup's files, when the flash is made afresh."""
    return {HOME_NETWORK: survey.remote.read(HOME_NETWORK)} if survey.digest(HOME_NETWORK) else {}


def name_on(survey: Survey) -> str:
    """Nothing if the board has been told none that it can read."""
    try:
        fields = json.loads(carried(survey)[HOME_NETWORK])
        return str(fields["name"]) if fields[_MARK] == _VERSION else ""
    except (KeyError, RecursionError, TypeError, ValueError):
        return ""


def scrub(copy: Path) -> None:
    """Blank it in a copy of a whole flash, with any earlier ones that lie in its free blocks."""
    with copy.open("r+b") as file:
        for found in _IN_FLASH.finditer(file.read()):
            file.seek(found.start())
            file.write(b" " * len(found[0]))
