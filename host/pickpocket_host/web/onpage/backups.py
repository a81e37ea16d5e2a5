"""A device's backup, written and read in the page. flashing/backup.py does so on the host."""

import json
from binascii import hexlify
from hashlib import sha256

from pickpocket_host.web.onpage.zips import Unsupported, unzipped, zipped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

FORMAT = 2
_ABOUT = "pickpocket-backup.json"
_JOURNAL = "/saves/pending.sav"
_LONGEST_NAME = 255
_BOM = b"\xef\xbb\xbf"
_CLUTTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")


class Refused(Exception):
    """Its arguments are the name of one of the page's texts, and a place or ""."""


def _digest(data: bytes) -> str:
    return hexlify(sha256(data).digest()).decode()


def write(files: "dict[str, bytes]", version: str, calendar: "Sequence[int]") -> bytes:
    hashes = {place: _digest(files[place]) for place in files}
    about = json.dumps({"version": FORMAT, "pickpocket": version, "files": hashes}).encode()
    members = [("files" + place, files[place]) for place in sorted(files)]
    return zipped([(_ABOUT, about)] + members, calendar)


def read(data: bytes) -> "dict[str, bytes]":
    """All of it, checked. It may have been unpacked and zipped again inside a folder."""
    try:
        files = _files(unzipped(data))
    except Refused:
        raise
    except Unsupported:
        raise Refused("backupUnsupported", "")
    except Exception:
        raise Refused("backupUnreadable", "")
    _refuse([place for place in files if not _is_place(place, files)], "backupMisplaced")
    return files


def _files(members: "dict[str, bytes]") -> "dict[str, bytes]":
    abouts = [name for name in members if name.split("/")[-1] == _ABOUT]
    if not abouts:
        raise Refused("backupForeign", "")
    name = min(abouts, key=len)
    text = members[name]
    about = json.loads(text[len(_BOM) :] if text.startswith(_BOM) else text)
    top = name[: -len(_ABOUT)] + "files"
    if about["version"] > FORMAT:
        raise Refused("backupNewer", "")
    found = {n[len(top) :]: members[n] for n in members if n.startswith(top + "/")}
    if about["version"] < FORMAT:
        strays = [n for n in members if n != name and not n.startswith(top + "/")]
        _refuse(_without_clutter(strays), "backupMisplaced")
        return {place: found[place] for place in _without_clutter(found)}
    hashes: dict[str, str] = about["files"]
    files = {place: found.pop(place) for place in hashes if place in found}
    _refuse([place for place in files if _digest(files[place]) != hashes[place]], "backupChanged")
    # macOS takes the accents of a name apart, so such a file is known by its contents.
    for place in hashes:
        accented = place not in files and len(place.encode()) > len(place)
        same = [other for other in found if accented and _digest(found[other]) == hashes[place]]
        if same:
            files[place] = found.pop(same[0])
    _refuse([place for place in hashes if place not in files], "backupMissing")
    _refuse(_without_clutter(found), "backupUnlisted")
    return files


def _without_clutter(names: "Iterable[str]") -> "list[str]":
    return [name for name in names if not any(part in _CLUTTER for part in name.split("/"))]


def _is_place(place: str, files: "dict[str, bytes]") -> bool:
    names = place.split("/")
    return (
        not names[0]
        and all(n not in ("", ".", "..") and len(n.encode()) <= _LONGEST_NAME for n in names[1:])
        and place != _JOURNAL
        and not any("/".join(names[:depth]) in files for depth in range(len(names)))
    )


def _refuse(places: "Sequence[str]", fault: str) -> None:
    if places:
        raise Refused(fault, min(places))
