"""What a party needs besides its own code: libraries from their packages, and the phone's page."""

import gzip
from importlib.metadata import distribution
from pathlib import Path

import pickpocket
from pickpocket.errors import PickpocketError

PARTY = "party"
PAGE = "party/page.gz"
PHONE = Path(pickpocket.__file__).with_name(PARTY) / "phone"
_INLINED = {"/*CSS*/": "page.css", "/*JS*/": "page.js"}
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


def phone_page(folder: Path = PHONE) -> bytes:
    """One gzipped file, the same on every computer."""
    if not folder.exists():
        return b""
    page = (folder / "page.html").read_text("utf-8")
    for mark, name in _INLINED.items():
        if page.count(mark) != 1:
            raise PickpocketError(f"{folder / 'page.html'} needs {mark} just once, for {name}")
        page = page.replace(mark, (folder / name).read_text("utf-8"))
    packed = gzip.compress(page.encode(), mtime=0)
    return packed[:9] + b"\xff" + packed[10:]  # that byte names the system that made it
