"""A backup is a zip of every file on a board that `flash` could not put back, but for its Wi-Fi."""

import io
import os
import struct
import zipfile
import zlib
from collections.abc import Mapping
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket_host.backup_format import DAMAGED, Refused, files_among, members_for
from pickpocket_host.boards.mcus import MB
from pickpocket_host.files import replace_file
from pickpocket_host.flashing.journal import JOURNAL, is_litter
from pickpocket_host.flashing.survey import HOME_NETWORK, Survey
from pickpocket_host.shell import shown

_LARGEST = 32 * MB  # unpacked; no board has more flash
_MOST_FILES = 10_000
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
    replaceable = survey.replaceable() | {JOURNAL, HOME_NETWORK}
    paths = [path for path in survey.sizes if path not in replaceable and not is_litter(path)]
    return {path: survey.remote.read(path) for path in paths if survey.digest(path)}


def write(path: Path, files: Mapping[str, bytes]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members_for(files, VERSION).items():
            archive.writestr(name, data)
    replace_file(path, packed.getvalue())


def read(path: Path) -> dict[str, bytes]:
    """All of it, checked. It may have been unpacked and zipped again inside a folder."""
    size = path.stat().st_size
    with path.open("rb") as file:
        data = file.read(min(size or _LARGEST, 2 * _LARGEST))  # a pipe has no size
    try:
        return files_among(_members(data))
    except (PickpocketError, Refused) as error:
        raise PickpocketError(f"{path}: {error.args[0]}") from None
    except _DAMAGE:
        raise PickpocketError(f"{path}: {DAMAGED[0]}") from None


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
        members = {m.filename: _unpacked(archive, m) for m in listed}
    stated = struct.unpack_from("<H", data, data.rindex(b"PK\5\6") + 10)[0]
    if len(members) != len(listed) or stated not in (len(listed), 0xFFFF):
        raise zipfile.BadZipFile
    return members
