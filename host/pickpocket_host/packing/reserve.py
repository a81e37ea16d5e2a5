"""The flash that is kept free for saves: the sum of what each takes at its limit.

Each game declares its own. tests/flashing/test_room.py fills a real littlefs from it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module

from pickpocket.games import GAMES
from pickpocket.system import roster
from pickpocket_host.boards.mcus import BLOCK, KB
from pickpocket_host.packing.party import PARTY

FOLDER_BLOCKS = 2
INLINE_BYTES = 512  # on an RP2, a file no larger lies in its folder's own blocks
_ENTRY_BYTES = 50  # a file's name and tags in those blocks
_BYTES_A_PAIR = 1280  # a folder's pair of blocks holds 1 to 2 KB, as it splits in two past that


def blocks(size: int) -> int:
    """What littlefs spends on a file: block N starts with one pointer more than N's low zeros.

    A file of under 128 bytes lies in its folder's own blocks on every board.
    """
    count = 0
    while size > (0 if count else 127):
        size -= BLOCK - 4 * (count & -count).bit_length()
        count += 1
    return count


@dataclass(frozen=True)
class Room:
    """In blocks."""

    with_saves: int  # for our files and all of /saves
    now: int  # for our files, beside the saves that there are


@dataclass(frozen=True)
class Save:
    name: str  # or how the names begin
    size: int  # the most bytes in a file
    files: int = 1
    per_dictionary: bool = False

    def count(self, dictionaries: int) -> int:
        return self.files * (dictionaries if self.per_dictionary else 1)

    @property
    def blocks(self) -> int:
        return blocks(self.size) if self.size > INLINE_BYTES else 0


def _declared(game: str) -> list[Save]:
    saves = import_module(f"pickpocket.{game}").SAVES
    return [Save(name.format(""), size, files, "{}" in name) for name, size, files in saves]


SAVES = (
    Save("settings", 160),
    Save("crash", 2 * KB),
    Save(roster.SAVE_NAME, 24 + 42 * roster.MOST_PLAYERS),
    *(save for game in GAMES for save in _declared(game)),
)
HOST_SAVES = (*SAVES, *_declared(PARTY))


def _working_blocks(saves: Iterable[Save]) -> int:
    """A save is written beside its old self, and filing a game writes two large ones at once."""
    return sum(sorted(save.blocks for save in saves)[-2:])


WORKING_BLOCKS = _working_blocks(SAVES)


def reserve(dictionaries: int, hosting: bool = False) -> int:
    """The blocks that /saves may come to need, its own among them."""
    saves = HOST_SAVES if hosting else SAVES
    whole = sum(save.count(dictionaries) * save.blocks for save in saves)
    listed = sum(
        save.count(dictionaries) * (_ENTRY_BYTES + (0 if save.blocks else save.size))
        for save in saves
    )
    pairs = -(-listed // _BYTES_A_PAIR) + 1  # and one for the names of what is being written
    return whole + FOLDER_BLOCKS * pairs + _working_blocks(saves)
