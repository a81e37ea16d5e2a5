"""Paths that a user gave."""

import os
from contextlib import suppress
from pathlib import Path


def real_path(path: Path) -> Path:
    """Where a file of that name lies, or would. Links that go round in a loop raise OSError."""
    with suppress(FileNotFoundError):
        path.stat()
    return Path(os.path.realpath(path))
