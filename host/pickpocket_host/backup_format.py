"""What a backup's zip holds. The host runs this on CPython, and the page on MicroPython."""

import json
from binascii import hexlify
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

FORMAT = 2  # which added the list of files
_ABOUT = "pickpocket-backup.json"
_JOURNAL = "/saves/pending.sav"
_LARGEST_LIST = 4 << 20
_LONGEST_ENTRY, _SPARE_ENTRIES = 1600, 100  # so that a small zip cannot take long to parse
_DEEPEST = 32  # folders
_LONGEST_NAME = 255  # in littlefs, in bytes
_BOM = b"\xef\xbb\xbf"
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}  # that file managers add


class Refused(Exception):
    """Its arguments are the cause, the name of the page's text for it, and the file at fault."""


DAMAGED = "not a backup, or a damaged one", "backupUnreadable", ""


def members_for(files: "Mapping[str, bytes]", version: str) -> "dict[str, bytes]":
    """The zip's members, for files by their places on a board."""
    hashes = {place: _digest(files[place]) for place in files}
    members = {"files" + place: files[place] for place in files}
    about = {"version": FORMAT, "pickpocket": version, "files": hashes}
    return {_ABOUT: json.dumps(about).encode()} | members


def files_among(members: "Mapping[str, bytes]") -> "dict[str, bytes]":
    """The reverse, checked. It may have been unpacked and zipped again inside a folder."""
    try:
        files = _files({n.replace("\\", "/"): members[n] for n in members if n[-1:] not in "/\\"})
    except (AttributeError, KeyError, RuntimeError, TypeError, ValueError):
        raise Refused(*DAMAGED) from None
    _refuse([place for place in files if not _is_place(place)], "is not a place on a board")
    _refuse(folders_of(files) & set(files), "is both a file and a folder")
    return files


def folders_of(places: "Iterable[str]") -> "set[str]":
    """All that they lie in, but for the root."""
    folders = set()
    for place in places:
        while (place := place.rpartition("/")[0]) and place not in folders:
            folders.add(place)
    return folders


def _files(members: "dict[str, bytes]") -> "dict[str, bytes]":
    abouts = [name for name in members if name.rpartition("/")[2] == _ABOUT]
    if not abouts:
        raise Refused("not a backup made by `pickpocket device backup`", "backupForeign", "")
    name = min(abouts, key=len)
    text, top = members.pop(name), name[: -len(_ABOUT)] + "files"
    if len(text) > min(_LARGEST_LIST, _LONGEST_ENTRY * (len(members) + _SPARE_ENTRIES)):
        raise Refused(*DAMAGED)
    about = json.loads(text[len(_BOM) :] if text.startswith(_BOM) else text)
    if about["version"] > FORMAT:
        raise Refused("this backup needs a newer Pickpocket", "backupNewer", "")
    found = {n[len(top) :]: members[n] for n in members if n.startswith(top + "/")}
    if about["version"] < FORMAT:
        strays = [n for n in members if not n.startswith(top + "/")]
        _refuse(_without_clutter(strays), "is not where its files belong")
        return {place: found[place] for place in _without_clutter(found)}
    hashes: dict[str, str] = about["files"]
    files = {place: found.pop(place) for place in hashes if place in found}
    changed = [place for place in files if _digest(files[place]) != hashes[place]]
    _refuse(changed, "has changed", "backupChanged")
    # macOS takes the accents of a name apart, so such a file is known by its contents.
    accented: dict[str, list[str]] = {}
    for place in filter(_is_accented, found):
        accented.setdefault(_digest(found[place]), []).append(place)
    for place in filter(_is_accented, hashes):
        if place not in files and accented.get(hashes[place]):
            files[place] = found.pop(accented[hashes[place]].pop())
    _refuse([place for place in hashes if place not in files], "is missing", "backupMissing")
    _refuse(_without_clutter(found), "is not in its list of files", "backupUnlisted")
    return files


def _digest(data: bytes) -> str:
    return hexlify(sha256(data).digest()).decode()


def _is_accented(place: str) -> bool:
    return len(place.encode()) > len(place)


def _without_clutter(names: "Iterable[str]") -> "list[str]":
    return [name for name in names if _CLUTTER.isdisjoint(name.split("/"))]


def _is_place(place: str) -> bool:
    root, *names = place.split("/")
    fits = all(n not in ("", ".", "..") and len(n.encode()) <= _LONGEST_NAME for n in names)
    return not root and 0 < len(names) <= _DEEPEST and fits and place != _JOURNAL


def _refuse(places: "list[str] | set[str]", fault: str, text: str = "backupMisplaced") -> None:
    if places:
        raise Refused(f"the backup is damaged: {min(places)} {fault}", text, min(places))
