"""One simulator at a time in a folder of saves. The lock goes with the process, however it ends."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from pickpocket.errors import PickpocketError


@contextmanager
def in_use(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(folder / "in-use.lock", blocking=False))
        except Timeout:
            raise PickpocketError(
                f"{folder} is in use by another Pickpocket: close that one, "
                "or give this one a folder of its own with --data"
            ) from None
        except (OSError, NotImplementedError):
            pass  # a read-only folder, or a network drive with no locks, must not stop play
        yield
