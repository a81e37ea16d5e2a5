"""A backup is a zip of every file on a board that `flash` could not put back."""

import io
import json
import lzma
import os
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import count
from pathlib import Path, PurePosixPath

import platformdirs

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket_host.boards.mcus import MB
from pickpocket_host.files import replace_file, sha256
from pickpocket_host.flashing.journal import JOURNAL, is_litter
from pickpocket_host.flashing.survey import Survey

FORMAT = 2  # which added the list of files
_ABOUT = "pickpocket-backup.json"
_LARGEST = 32 * MB
_LONGEST_NAME = 255  # in littlefs, in bytes
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}  # that file managers add
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error,
    AttributeError, EOFError, KeyError, OSError, RuntimeError, TypeError, ValueError,
)  # fmt: skip


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    stamp = f"{stem}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (folder / f"{stamp}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not path.exists())


def safety_copy(stem: str, suffix: str) -> Path:
    """A new name among the copies that are made, unasked, before anything is replaced."""
    named = os.environ.get("PICKPOCKET_BACKUPS")
    folder = Path(named) if named else platformdirs.user_data_path("pickpocket") / "backups"
    folder.mkdir(parents=True, exist_ok=True)
    return unused_name(folder, stem, suffix)


def gather(survey: Survey) -> dict[str, bytes]:
    """Saves, the user's dictionaries, and files that are not ours: all that can be read."""
    replaceable = survey.replaceable() | {JOURNAL}
    paths = [path for path in survey.sizes if path not in replaceable and not is_litter(path)]
    return {path: survey.remote.read(path) for path in paths if survey.digest(path)}


def write(path: Path, files: Mapping[str, bytes]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        hashes = {place: sha256(data) for place, data in files.items()}
        about = {"version": FORMAT, "pickpocket": VERSION, "files": hashes}
        archive.writestr(_ABOUT, json.dumps(about, indent=1))
        for place, data in files.items():
            archive.writestr("files" + place, data)
    replace_file(path, packed.getvalue())


def read(path: Path) -> dict[str, bytes]:
    """All of it, checked. It may have been unpacked and zipped again inside a folder."""
    with path.open("rb") as file:
        data = file.read(2 * _LARGEST)
    try:
        files = _files(_members(data))
        _check_places(files)
    except PickpocketError as error:
        raise PickpocketError(f"{path}: {error}") from None
    except _DAMAGE:
        raise PickpocketError(f"{path}: not a backup, or a damaged one") from None
    return files


def _members(data: bytes) -> dict[str, bytes]:
    """Reading each one checks its CRC, and that both copies of its name agree."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        if sum(member.file_size for member in listed) > _LARGEST:
            raise PickpocketError("not a backup made by `pickpocket device backup`")
        members = {m.filename.replace("\\", "/"): archive.read(m) for m in listed}
    stated = struct.unpack_from("<H", data, data.rindex(b"PK\5\6") + 10)[0]
    if len(members) != len(listed) or stated not in (len(listed), 0xFFFF):
        raise zipfile.BadZipFile
    return {name: content for name, content in members.items() if not name.endswith("/")}


def _files(members: Mapping[str, bytes]) -> dict[str, bytes]:
    abouts = [name for name in members if name.rpartition("/")[2] == _ABOUT]
    if not abouts:
        raise PickpocketError("not a backup made by `pickpocket device backup`")
    name = min(abouts, key=len)
    about, top = json.loads(members[name]), name.removesuffix(_ABOUT) + "files"
    if about["version"] > FORMAT:
        raise PickpocketError("this backup needs a newer Pickpocket")
    found = {n.removeprefix(top): data for n, data in members.items() if n.startswith(top + "/")}
    if about["version"] < FORMAT:
        strays = {n for n in members if n != name and not n.startswith(top + "/")}
        _refuse([n for n in strays if not _is_clutter(n)], "is not where its files belong")
        return {place: data for place, data in found.items() if not _is_clutter(place)}
    found = {_composed(place): data for place, data in found.items()}
    hashes: dict[str, str] = about["files"]
    _refuse([place for place in hashes if _composed(place) not in found], "is missing")
    files = {place: found.pop(_composed(place)) for place in hashes}
    _refuse([place for place in files if sha256(files[place]) != hashes[place]], "has changed")
    _refuse([place for place in found if not _is_clutter(place)], "is not in its list of files")
    return files


def _composed(place: str) -> str:
    """macOS takes the accents of a name apart."""
    return unicodedata.normalize("NFC", place)


def _is_clutter(name: str) -> bool:
    return bool(_CLUTTER & set(name.split("/")))


def _refuse(places: Sequence[str], fault: str) -> None:
    if places:
        raise PickpocketError(f"the backup is damaged: {min(places)} {fault}")


def _check_places(files: Mapping[str, bytes]) -> None:
    for place in files:
        root, *names = place.split("/")
        too_long = any(len(name.encode()) > _LONGEST_NAME for name in names)
        if root or too_long or {"", ".", ".."} & set(names) or place == JOURNAL:
            raise PickpocketError(f"{place} is not a place on a board")
    _refuse(sorted(folders_of(files) & set(files)), "is both a file and a folder")


def folders_of(places: Iterable[str]) -> set[str]:
    """All that they lie in, but for the root."""
    return {str(folder) for place in places for folder in PurePosixPath(place).parents[:-1]}
