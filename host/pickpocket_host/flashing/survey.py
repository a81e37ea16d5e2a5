"""What is on a board, and how much room it has."""

import struct
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from pickpocket.lexicon.reader import HEADER, MAGIC, MAX_LETTERS
from pickpocket_dict.bundles import LANGUAGES
from pickpocket_host.files import sha256
from pickpocket_host.flashing import journal
from pickpocket_host.flashing.remote import BoardError, DamagedError, Remote
from pickpocket_host.packing import pack, settings
from pickpocket_host.packing.contents import (
    LOADER,
    MAIN,
    MANIFEST,
    NOTICE,
    PACK,
    SAVES,
    WORDS,
    Manifest,
    word_name,
)
from pickpocket_host.packing.reserve import FOLDER_BLOCKS, INLINE_BYTES, Room, blocks

STAGED = "/pickpocket.new-"  # and the start of the file's hash
HOME_NETWORK = "/pickpocket.wifi"
_LANGUAGE, _COMPLETE_TO = 5, 7  # among the fields of an image's header


class Survey:
    """What is on a board now. A damaged file system is surveyed as far as it can be read."""

    def __init__(self, remote: Remote) -> None:
        self.remote = remote
        self.sizes, self.unreadable = remote.explore()
        if journal.finish(remote, self.sizes):
            self.sizes, self.unreadable = remote.explore()
        self.total = self.free = 0  # unless littlefs can follow every file to its end
        with suppress(DamagedError):
            self.total, self.free = remote.room()
        self._digests: dict[str, str] = {}
        found = self.digest(MANIFEST)
        self.manifest = Manifest.decode(remote.read(MANIFEST)) if found else Manifest()
        if not self.manifest.files and PACK in self.sizes:  # the record is lost
            self.manifest.languages = [c for c in LANGUAGES if f"{WORDS}/{c}.ppd" in self.sizes]
        for name in (*self.manifest.languages, *self.manifest.own):  # the first release kept none
            if name not in self.manifest.lengths and (header := self._header(name)):
                self.manifest.lengths[name] = header[_COMPLETE_TO] or MAX_LETTERS

    def _header(self, name: str) -> tuple[Any, ...]:
        """Of a dictionary, or nothing if it is not one."""
        path = f"{WORDS}/{name}.ppd"
        if path in self.sizes:
            with suppress(BoardError, struct.error):
                fields = struct.unpack(HEADER, self.remote.head(path, struct.calcsize(HEADER)))
                return fields if fields[0] == MAGIC else ()
        return ()

    def spoken(self, but: Collection[str]) -> set[str]:
        """The languages of the settings, and of every dictionary `but` those."""
        names = sorted(set(map(word_name, self.sizes)) - set(but))
        headers = filter(None, map(self._header, names))
        codes = {header[_LANGUAGE].rstrip(b"\0").decode(errors="replace") for header in headers}
        if self.digest(settings.PATH):
            save = self.remote.read(settings.PATH)
            codes |= {settings.chosen(save, name) for name in ("words", "menus")}
        return codes

    def digest(self, path: str) -> str:
        """Nothing for a file that is not there, or that turns out to be unreadable."""
        if path not in self._digests and self.sizes.get(path, -1) >= 0:
            try:
                self._digests[path] = self.remote.digest(path)
            except DamagedError:
                self._digests[path] = ""
                self.unreadable.add(path)
        return self._digests.get(path, "")

    @property
    def damaged(self) -> bool:
        """As far as has been seen; `read_through` sees it all."""
        return bool(self.unreadable) or not self.total

    def read_through(self) -> None:
        for path in self.sizes:
            self.digest(path)

    def replaceable(self) -> set[str]:
        """The files that `flash` can put back by itself."""
        return self.ours() - set(self.manifest.own_files())

    def lost(self) -> list[str]:
        """What has proved unreadable, and only a backup could put back."""
        return sorted(self.unreadable - self.replaceable())

    def blocks(self, paths: Collection[str]) -> int:
        sizes = [self.sizes[path] for path in paths if path in self.sizes]
        return sum(FOLDER_BLOCKS if size < 0 else blocks(size) for size in sizes)

    def ours(self) -> set[str]:
        """The files that flashing may replace without a thought."""
        named = {LOADER, PACK, NOTICE, MANIFEST, *self.manifest.files}
        files = [path for path, size in self.sizes.items() if size >= 0]
        ours = {path for path in files if path in named or path.startswith(STAGED)}
        if PACK in ours and not self.manifest.files:  # the record is lost: go by their names
            ours |= {path for path in files if word_name(path) in LANGUAGES}
        if self.digest(MAIN) == sha256(pack.main_py()):
            return ours | {MAIN}
        return ours - ({MAIN} if self.digest(MAIN) != self.manifest.files.get(MAIN) else set())

    def room(self, kept: Collection[str]) -> Room:
        """What our files may take, other than those `kept`."""
        ours = self.ours() - set(kept)
        saves = {path for path in self.sizes if path.startswith(SAVES + "/")}
        others = set(self.sizes) - ours - saves - {WORDS, SAVES}
        to_make = FOLDER_BLOCKS * len({WORDS, SAVES} - set(self.sizes))
        # A record that is small enough to lie in the root's own blocks frees none.
        to_make += self.blocks([MANIFEST]) * (self.sizes.get(MANIFEST, 0) <= INLINE_BYTES)
        return Room(
            with_saves=self.total - 2 * FOLDER_BLOCKS - self.blocks(others),
            now=self.free + self.blocks(ours) - to_make,
        )
