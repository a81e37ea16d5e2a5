"""Saved things: versioned, checksummed, and written all or nothing.

A file is the line `# pickpocket VERSION CRC32` and then JSON or a record: see docs/storage.md.
"""

import json
from binascii import crc32

from pickpocket.errors import PickpocketError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any

    from pickpocket.system.hardware import Files

VERSION = 1
SUFFIX = ".sav"
_SCRATCH = "saving.tmp"
_NO_SUCH_FILE = 2
_NO_SPACE = 28


def _header(parts: "Iterable[bytes]") -> bytes:
    crc = 0
    for part in parts:
        crc = crc32(part, crc)
    return ("# pickpocket %d %08x\n" % (VERSION, crc)).encode()


def _is_long(items: "list[Any]") -> bool:
    """Whether a list is worth taking apart. A row of a table, or a run of numbers, is not."""
    return bool(items) and all(isinstance(item, (list, str)) for item in items)


def _json(value: object) -> "Iterator[str]":
    """In pieces, since a Pico may have no room for the whole. Keys are in order on any runtime."""
    if isinstance(value, dict):
        before = "{"
        for key in sorted(value):
            yield '%s"%s": ' % (before, key)
            yield from _json(value[key])
            before = ", "
        yield "}" if value else "{}"
    elif isinstance(value, list) and _is_long(value):
        before = "["
        for item in value:
            yield before
            yield from _json(item)
            before = ", "
        yield "]"
    else:
        yield json.dumps(value)


def _pieces(file: "IO[bytes]") -> "Iterator[bytes]":
    while piece := file.read(256):
        yield piece


def read(file: "IO[bytes]", parse: "Callable[[IO[bytes]], Any]" = json.load) -> "Any":
    """What a file holds. Raises ValueError("too_new") or ValueError("damaged")."""
    header = file.readline(40)
    if header == _header(_pieces(file)):
        file.seek(len(header))
        try:
            return parse(file)
        except (KeyError, TypeError, ValueError, PickpocketError):
            pass
    fields = header.split()
    newer = len(fields) > 2 and fields[2].isdigit() and int(fields[2]) > VERSION
    raise ValueError("too_new" if newer else "damaged")


class Storage:
    """Never raises for a bad disk or file: it adds (text name, file name) to `problems`."""

    def __init__(self, files: "Files") -> None:
        self.files = files
        self.problems: list[tuple[str, str]] = []
        self._stuck: list[str] = []  # unreadable, and not set aside: they must not be overwritten
        self._often = ""  # what was last saved by `save_often`, as long as its file is still there
        self._often_size = 0

    def names(self, prefix: str) -> "list[str]":
        try:
            found = self.files.names()
        except OSError:
            return []
        return [n[: -len(SUFFIX)] for n in found if n.startswith(prefix) and n.endswith(SUFFIX)]

    def load(self, name: str, parse: "Callable[[IO[bytes]], Any]" = json.load) -> "Any":
        """What was saved under `name`, or None. A file that `parse` refuses is set aside."""
        try:
            with self.files.open(name + SUFFIX) as file:
                return read(file, parse)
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
        return self.save_text(name, lambda: _json(value))

    def save_often(self, name: str, value: object) -> bool:
        """For a small value that mostly grows: where the files allow, it is rewritten in place."""
        text = json.dumps(value)
        if self.files.rewrites and name == self._often and len(text) >= self._often_size:
            body = text.encode()
            try:
                self.files.rewrite(name + SUFFIX, _header((body,)) + body)
                self._often_size = len(text)
                return True
            except OSError:
                pass  # the usual way will report it
        self._often = ""
        saved = self.save_text(name, lambda: (text,))
        if saved:
            self._often, self._often_size = name, len(text)
        return saved

    def save_text(self, name: str, text: "Callable[[], Iterable[str]]") -> bool:
        """`text` gives the pieces, and is called twice."""
        header = _header(piece.encode() for piece in text())

        def parts() -> "Iterator[bytes]":
            yield header
            for piece in text():
                yield piece.encode()

        try:
            with self.files.open(name + SUFFIX) as file:
                if file.readline(40) == header == _header(_pieces(file)):
                    return True  # spare the flash
        except OSError:
            pass
        try:
            if name in self._stuck:
                raise OSError(0)
            self.files.write(_SCRATCH, parts())
            self.files.rename(_SCRATCH, name + SUFFIX)
            return True
        except OSError as error:
            self.problems.append(("disk_full" if error.args[0] == _NO_SPACE else "not_saved", name))
            self._remove(_SCRATCH)
            return False

    def delete(self, name: str) -> None:
        if name == self._often:
            self._often = ""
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
