"""A backup is a zip of every file on a board that `flash` could not put back."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from pickpocket import VERSION
from pickpocket.errors import PickpocketError
from pickpocket_host.boards.mcus import BLOCK, KB, MB
from pickpocket_host.files import replace_file, sha256
from pickpocket_host.flashing.install import STAGED, Survey
from pickpocket_host.flashing.remote import DamagedError
from pickpocket_host.packing.contents import FOLDER_BLOCKS, MANIFEST, SAVES, word_name
from pickpocket_host.packing.fitting import blocks

FORMAT = 1
_ABOUT = "pickpocket-backup.json"
_LARGEST = 32 * MB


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
    replaceable = survey.replaceable()
    paths = [path for path in survey.sizes if path not in replaceable and survey.digest(path)]
    return {path: survey.remote.read(path) for path in paths}


def write(path: Path, files: Mapping[str, bytes]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_ABOUT, json.dumps({"version": FORMAT, "pickpocket": VERSION}))
        for place, data in files.items():
            archive.writestr("files" + place, data)
    replace_file(path, packed.getvalue())


def read(path: Path) -> dict[str, bytes]:
    """Also one that was unpacked and zipped again inside a folder, as file managers do."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {m.filename.replace("\\", "/"): m for m in archive.infolist()}
            abouts = [name for name in members if name.rpartition("/")[2] == _ABOUT]
            if not abouts or sum(member.file_size for member in members.values()) > _LARGEST:
                raise PickpocketError(f"{path}: not a backup made by `pickpocket device backup`")
            about = min(abouts, key=len)
            if json.loads(archive.read(members[about]))["version"] > FORMAT:
                raise PickpocketError(f"{path}: this backup needs a newer Pickpocket")
            top = about.removesuffix(_ABOUT) + "files"
            files = {
                name.removeprefix(top): archive.read(member)
                for name, member in members.items()
                if name.startswith(top + "/") and not name.endswith(("/", "/.DS_Store"))
            }
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        RuntimeError,
        TypeError,
        ValueError,
    ):
        raise PickpocketError(f"{path}: not a backup, or a damaged one") from None
    for place in files:
        if {"", ".", ".."} & set(place.split("/")[1:]):
            raise PickpocketError(f"{path}: {place} is not a place on a board")
    return files


def restore(survey: Survey, files: Mapping[str, bytes], exact: bool = True) -> None:
    """Each file is replaced all or nothing. With `exact`, saves that the backup lacks go."""
    remote, sizes = survey.remote, survey.sizes
    changed = {p: data for p, data in files.items() if survey.digest(p) != sha256(data)}
    if survey.damaged:
        raise DamagedError(remote.port)
    saves = [path for path, size in sizes.items() if path.startswith(SAVES + "/") and size >= 0]
    extra = [path for path in saves if exact and path not in files]
    parents = {path[:at] for path in changed for at in range(1, len(path)) if path[at] == "/"}
    folders = sorted(parents - set(sizes))
    growth = [blocks(len(data)) - survey.blocks([path]) for path, data in changed.items()]
    needed = sum(max(0, more) for more in growth) + FOLDER_BLOCKS * len(folders)
    needed += max((survey.blocks([path]) for path in changed), default=0)  # beside its new self
    if (short := needed - survey.free - survey.blocks(extra)) > 0:
        raise PickpocketError(
            f"too little room: the backup needs {short * BLOCK // KB} KB more; "
            "flash fewer languages with --language, then restore it"
        )
    for path in extra:
        remote.call("os.remove", path)
    for folder in folders:
        remote.call("os.mkdir", folder)
    for path, data in changed.items():
        remote.write(STAGED, data)
        remote.call("os.rename", STAGED, path)
    _record_dictionaries(survey, files)


def _record_dictionaries(survey: Survey, files: Mapping[str, bytes]) -> None:
    """Restored dictionaries are the user's: `doctor` checks them and `--remove-dict` knows them."""
    manifest = survey.manifest
    before = manifest.encode()
    words = {p: sha256(data) for p, data in files.items() if p.endswith((".ppd", ".roots"))}
    words = {path: digest for path, digest in words.items() if word_name(path)}
    if manifest.files:
        manifest.own = sorted({*manifest.own, *map(word_name, words)})
        manifest.files |= words
    if manifest.encode() != before:
        survey.remote.write(STAGED, manifest.encode())
        survey.remote.call("os.rename", STAGED, MANIFEST)
