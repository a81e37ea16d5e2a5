"""What a party needs besides its own code: libraries, from their packages."""

from importlib.metadata import distribution
from pathlib import Path

import pickpocket

PARTY = "party"
PAGE = "party/page.gz"
PHONE = Path(pickpocket.__file__).with_name(PARTY) / "phone"
_LIBRARIES = {
    "microdot": [
        f"microdot/{name}.py" for name in ("__init__", "microdot", "helpers", "websocket")
    ],
    "adafruit-circuitpython-miniqr": ["adafruit_miniqr.py"],
}


def is_partys(path: str) -> bool:
    """Whether only a host needs this path under the firmware's package."""
    return path.startswith(PARTY + "/") or f"/texts/{PARTY}" in path


def library_modules() -> dict[str, str]:
    """Their source as it is installed, by its path."""
    return {
        path: Path(str(distribution(package).locate_file(path))).read_text("utf-8")
        for package, paths in _LIBRARIES.items()
        for path in paths
    }


def library_licences() -> dict[str, bytes]:
    return {
        f"{package}.LICENSE": file.read_binary()
        for package in _LIBRARIES
        for file in distribution(package).files or ()
        if file.name == "LICENSE"
    }
