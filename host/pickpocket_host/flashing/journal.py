"""Change several of a board's files all or nothing, through the firmware's own journal.

The new files are staged among the saves. Once the journal is there, whoever next looks at the board
finishes the change: the firmware as it starts, or this module. Until then, they are only litter.
"""

import json
import posixpath
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from io import BytesIO

from pickpocket.system import storage
from pickpocket_host.flashing.remote import BoardError, Remote
from pickpocket_host.packing.contents import SAVES

JOURNAL = f"{SAVES}/{storage.JOURNAL}{storage.SUFFIX}"
_SCRATCH = f"{SAVES}/journal{storage.STAGED}"


def is_litter(path: str) -> bool:
    folder, name = posixpath.split(path)
    return folder == SAVES and name.endswith((storage.STAGED, ".tmp"))


def _from_saves(path: str) -> str:
    return path.removeprefix(SAVES + "/") if path.startswith(SAVES + "/") else ".." + path


def _place(name: str) -> str:
    return posixpath.normpath(f"{SAVES}/{name}")


def stage(remote: Remote, files: Mapping[str, bytes], removed: Collection[str]) -> None:
    """Send everything, and change nothing yet. /saves and the files' folders must be there."""
    moves = [[_from_saves(path), ""] for path in removed]
    for number, (path, data) in enumerate(files.items()):
        moves.append([f"{number}{storage.STAGED}", _from_saves(path)])
        remote.write(_place(moves[-1][0]), data)
    body = json.dumps(moves, ensure_ascii=False).encode()
    remote.write(_SCRATCH, b"# pickpocket %d %08x\n%s" % (storage.VERSION, zlib.crc32(body), body))


def commit(remote: Remote) -> None:
    remote.call("os.rename", _SCRATCH, JOURNAL)
    finish(remote, remote.listing())


def sweep(remote: Remote) -> None:
    """Remove what was staged and never committed."""
    for path, size in remote.listing().items():
        if size >= 0 and is_litter(path):
            remote.call("os.remove", path)
    remote.reset()  # so that littlefs sees the room at once


def finish(remote: Remote, present: Collection[str]) -> bool:
    """Make the moves of the board's journal. False if it has none that can be read."""
    if JOURNAL not in present:
        return False
    with suppress(ValueError, BoardError):
        file = BytesIO(remote.read(JOURNAL))
        for old, new in storage.read(file, lambda f: storage.checked(json.load(f), storage.MOVES)):
            if _place(old) in present:
                arguments = ("os.rename", _place(old), _place(new))
                remote.call(*arguments if new else ("os.remove", _place(old)))
        remote.call("os.remove", JOURNAL)
        return True
    return False
