"""A backup is a zip of every file on a board that `flash` could not put back."""

import io
import json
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
from pickpocket_host.shell import shown

FORMAT = 2  # which added the list of files
_ABOUT = "pickpocket-backup.json"
_LARGEST = 32 * MB  # unpacked; no board has more flash
_MOST_FILES = 10_000
_LARGEST_LIST = 4 * MB
_DEEPEST = 32  # folders
_LONGEST_NAME = 255  # in littlefs, in bytes
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}  # that file managers add
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, struct.error,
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


def with_way_back(error: PickpocketError, copy: Path) -> PickpocketError:
    """For a failure after which the board's files may be only in that backup."""
    restoring = shown("pickpocket", "device", "restore", copy)
    return PickpocketError(f"{error}. If the board's files are gone, run {restoring}")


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
    size = path.stat().st_size
    with path.open("rb") as file:
        data = file.read(min(size or _LARGEST, 2 * _LARGEST))  # a pipe has no size
    try:
        files = _files(_members(data))
        _check_places(files)
    except PickpocketError as error:
        raise PickpocketError(f"{path}: {error}") from None
    except _DAMAGE:
        raise PickpocketError(f"{path}: not a backup, or a damaged one") from None
    return files


def _check_limit(within: bool) -> None:
    if not within:
        raise PickpocketError(
            f"too large: a backup holds at most {_LARGEST // MB} MB, in {_MOST_FILES:,} files"
        )


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """No more than the size that it states. zipfile keeps to that with these two methods only."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PickpocketError(
            "damaged, or packed by a rare method: unpack it, and zip it again the ordinary way"
        )
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # one more, so that an empty one is checked too


def _members(data: bytes) -> dict[str, bytes]:
    """Reading each one checks its CRC, and that both copies of its name agree."""
    _check_limit(len(data) < 2 * _LARGEST and data.count(b"PK\1\2") <= _MOST_FILES)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        _check_limit(sum(member.file_size for member in listed) <= _LARGEST)
        members = {m.filename.replace("\\", "/"): _unpacked(archive, m) for m in listed}
    stated = struct.unpack_from("<H", data, data.rindex(b"PK\5\6") + 10)[0]
    if len(members) != len(listed) or stated not in (len(listed), 0xFFFF):
        raise zipfile.BadZipFile
    return {name: content for name, content in members.items() if not name.endswith("/")}


def _files(members: Mapping[str, bytes]) -> dict[str, bytes]:
    abouts = [name for name in members if name.rpartition("/")[2] == _ABOUT]
    if not abouts:
        raise PickpocketError("not a backup made by `pickpocket device backup`")
    name = min(abouts, key=len)
    _check_limit(len(members[name]) <= _LARGEST_LIST)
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
        too_long = len(names) > _DEEPEST or any(len(n.encode()) > _LONGEST_NAME for n in names)
        if root or too_long or {"", ".", ".."} & set(names) or place == JOURNAL:
            raise PickpocketError(f"{place} is not a place on a board")
    _refuse(sorted(folders_of(files) & set(files)), "is both a file and a folder")


def folders_of(places: Iterable[str]) -> set[str]:
    """All that they lie in, but for the root."""
    return {str(folder) for place in places for folder in PurePosixPath(place).parents[:-1]}
