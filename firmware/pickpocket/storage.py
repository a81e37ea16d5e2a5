"""Saved things: versioned, checksummed, and written all or nothing.

A file is the line `pickpocket VERSION CRC32` and then JSON. See docs/storage.md.
"""

import json
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pickpocket.hardware import Files

VERSION = 1
SUFFIX = ".sav"
_SCRATCH = "saving.tmp"
_NO_SUCH_FILE = 2
_NO_SPACE = 28


def _header(body: bytes) -> bytes:
    return ("pickpocket %d %08x\n" % (VERSION, crc32(body))).encode()


def decode(header: bytes, body: bytes) -> "Any":
    """What a file holds. Raises ValueError("too_new") or ValueError("damaged")."""
    if header == _header(body):
        try:
            return json.loads(body)
        except ValueError:
            pass
    fields = header.split()
    newer = len(fields) > 1 and fields[1].isdigit() and int(fields[1]) > VERSION
    raise ValueError("too_new" if newer else "damaged")


class Storage:
    """Never raises for a bad disk or file: it adds (text name, file name) to `problems`."""

    def __init__(self, files: "Files") -> None:
        self.files = files
        self.problems: list[tuple[str, str]] = []
        self._stuck: list[str] = []  # unreadable, and not set aside: they must not be overwritten

    def names(self, prefix: str) -> "list[str]":
        try:
            found = self.files.names()
        except OSError:
            return []
        return [n[: -len(SUFFIX)] for n in found if n.startswith(prefix) and n.endswith(SUFFIX)]

    def load(self, name: str) -> "Any":
        """What was saved under `name`, or None."""
        try:
            with self.files.open(name + SUFFIX) as file:
                return decode(file.readline(), file.read())
        except OSError as error:
            if error.args[0] != _NO_SUCH_FILE:
                self.set_aside(name)
        except ValueError as error:
            self.set_aside(name, error.args[0])
        return None

    def set_aside(self, name: str, reason: str = "damaged") -> None:
        """Move a file that cannot be used to a name of its own."""
        try:
            number = 1
            while "%s.bad%d" % (name, number) in self.files.names():
                number += 1
            aside = "%s.bad%d" % (name, number)
            self.files.rename(name + SUFFIX, aside)
        except OSError:
            if name in self._stuck:
                return
            self._stuck.append(name)
            aside = name + SUFFIX
        self.problems.append(("file_" + reason, aside))

    def save(self, name: str, value: object) -> bool:
        body = json.dumps(value).encode()
        header = _header(body)
        try:
            with self.files.open(name + SUFFIX) as file:
                if file.readline() == header and file.read() == body:
                    return True  # spare the flash
        except OSError:
            pass
        try:
            if name in self._stuck:
                raise OSError(0)
            self.files.write(_SCRATCH, (header, body))
            self.files.rename(_SCRATCH, name + SUFFIX)
            return True
        except OSError as error:
            self.problems.append(("disk_full" if error.args[0] == _NO_SPACE else "not_saved", name))
            self._remove(_SCRATCH)
            return False

    def delete(self, name: str) -> None:
        if name not in self._stuck:
            self._remove(name + SUFFIX)

    def _remove(self, file: str) -> None:
        try:
            self.files.remove(file)
        except OSError:
            pass


class Settings:
    """Named values over their defaults. Only changes are stored, and unknown names are kept."""

    def __init__(self, storage: Storage, name: str, defaults: "dict[str, Any]") -> None:
        self._storage = storage
        self._name = name
        self._defaults = defaults
        self._values: dict[str, Any] = storage.load(name) or {}

    def __getitem__(self, name: str) -> "Any":
        return self._values.get(name, self._defaults[name])

    def __setitem__(self, name: str, value: object) -> None:
        if value != self[name]:
            self._values[name] = value

    def save(self) -> None:
        if self._values:
            self._storage.save(self._name, self._values)
