"""Make the app from the files of a flashed board."""

import json
import os
import time

from pickpocket.drivers.assembly import assemble, resume_party
from pickpocket.drivers.folder import Folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pickpocket.app import App

BOARD_FILE = "/p/board.json"  # in the pack
WORDS = "/words"
SAVES = "/saves"
SEED_FILE = "/seed"  # a number in it makes every start deal the same letters


def _seed() -> int:
    try:
        with open(SEED_FILE, "rb") as file:
            return int(file.read(64))
    except (OSError, ValueError):
        return int.from_bytes(os.urandom(4), "big")


def start() -> "App":
    import machine

    with open(BOARD_FILE, "rb") as file:
        board = json.loads(file.read())
    images = {name[:-4]: WORDS + "/" + name for name in os.listdir(WORDS) if name.endswith(".ppd")}
    saves = Folder(SAVES, on_littlefs=True)
    return resume_party(assemble(board, machine, time, saves, images, _seed()))
