"""Files on the host: their hashes, and writing one all or nothing."""

import hashlib
import os
from pathlib import Path

from pickpocket.errors import PickpocketError
from pickpocket_dict.paths import real_path


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def replace_file(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        raise PickpocketError(f"{path}: not an ordinary file")
    spare = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        spare.write_bytes(data)
        spare.replace(real_path(path))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        spare.unlink(missing_ok=True)
