"""One simulator at a time in a folder of saves. The lock goes with the process, however it ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pickpocket.errors import PickpocketError

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / "in-use.lock", os.O_CREAT | os.O_RDWR)

    def _take(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        return True
else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _take(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # a network drive may have no locks, which must not stop play
            return not isinstance(error, BlockingIOError)
        return True


@contextmanager
def in_use(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    handle = _open(folder)
    try:
        if not _take(handle):
            raise PickpocketError(
                f"{folder} is in use by another Pickpocket: close that one, "
                "or give this one a folder of its own with --data"
            )
        yield
    finally:
        os.close(handle)
