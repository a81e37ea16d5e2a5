"""Keeps the game in progress on flash, as a record in two files.

A write blinds the keyboard, for 2 ms if the file is small and for 50 or more if it is not. So the
latest moves go into a small file, and the rest is rewritten only after a verdict, when nobody can
be racing. The small file names the checksum of the large one that it continues.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pickpocket.snaffle.rules import Game
    from pickpocket.system.storage import Storage


def checksum(parts: "Iterable[str]") -> int:
    crc = 0
    for part in parts:
        crc = crc32(part.encode(), crc)
    return crc & 0xFFFFFF


class SavedGame:
    def __init__(self, storage: "Storage", words: str) -> None:
        self._storage = storage
        self.name = "snaffle-game-" + words
        self.latest = "snaffle-latest-" + words
        self._parts = 0  # how many the game's log had when the large file was written
        self._crc = 0
        self.claiming = -1  # the game's, when it was last saved

    def save(self, game: "Game", undone: bool = False) -> None:
        """The order of the two writes makes a power cut between them leave a real position."""
        self.claiming = game.claiming
        if undone or len(game.log) != self._parts:
            parts = game.record()[:-1]
            self._crc, self._parts = checksum(parts), 0
            if undone:
                self._save_latest(game)
            if not self._storage.save_text(self.name, lambda: parts):
                return
            self._parts = len(game.log)
        self._save_latest(game)

    def _save_latest(self, game: "Game") -> None:
        text = game.latest()
        if max(game.claiming, game.hour) >= 0:
            text += "# %d %d" % (game.claiming, game.hour)
        self._storage.save_often(self.latest, [self._crc, text])

    def discard(self) -> None:
        self._storage.delete(self.name)
        self._storage.delete(self.latest)
        self._parts = 0
