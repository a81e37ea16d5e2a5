"""The data files that come with the firmware: fonts, texts and tables."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

_HOME = __file__.replace("\\", "/").rsplit("/", 2)[0] + "/"  # the package's folder


def open_asset(path: str) -> "IO[bytes]":
    return open(_HOME + path, "rb")


def list_assets(folder: str) -> "list[str]":
    return sorted(os.listdir(_HOME + folder))
