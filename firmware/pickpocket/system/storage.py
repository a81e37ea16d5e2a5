"""Saved things: versioned, checksummed, and written all or nothing.

A file is the line `# pickpocket VERSION CRC32` and then JSON or a record: see docs/storage.md.
"""

import errno
import json
from binascii import crc32

from pickpocket.errors import PickpocketError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import IO, Any

    from pickpocket.system.hardware import Action, Files

VERSION = 1
SUFFIX = ".sav"
_SCRATCH = "saving.tmp"
# Several saves change together: each is staged, and then a journal lists the moves to make.
STAGED = ".new"
JOURNAL = "pending"
MOVES = [(str, str)]  # a file and its new name, or "" if it is to go
_WASI_ENOENT, _WASI_ENOSPC, _ENOSPC = 44, 51, 28  # MicroPython's errno has no name for a full disk
_NO_SPACE = _WASI_ENOSPC if errno.ENOENT == _WASI_ENOENT else _ENOSPC


def _header(parts: "Iterable[bytes] | Iterable[str]") -> bytes:
    crc = 0
    for part in parts:
        crc = crc32(part.encode() if isinstance(part, str) else part, crc)
    return b"# pickpocket %d %08x\n" % (VERSION, crc)


def _is_long(items: "list[Any]") -> bool:
    """Whether a list is worth taking apart. A row of a table, or a run of numbers, is not."""
    for item in items:
        if not isinstance(item, (list, str)):
            return False
    return bool(items)


def _json(value: object) -> "Iterator[str]":
    """In pieces, since a Pico may have no room for the whole. Keys are in order on any runtime.

    It does not call itself, since the keyboard's scanner shares a small stack.
    """
    waiting = [("", value, "")]  # the next is last, each with the text before and after it
    while waiting:
        before, value, after = waiting.pop()
        if isinstance(value, dict) and value:
            parts = [(', "%s": ' % key, value[key], "") for key in sorted(value)]
            before, after = before + "{", "}" + after
        elif isinstance(value, list) and _is_long(value):
            parts = [(", ", item, "") for item in value]
            before, after = before + "[", "]" + after
        else:
            yield before + json.dumps(value) + after
            continue
        parts[0] = before + parts[0][0][2:], parts[0][1], ""
        parts[-1] = parts[-1][0], parts[-1][1], after
        waiting.extend(reversed(parts))


def _pieces(file: "IO[bytes]") -> "Iterator[bytes]":
    while piece := file.read(256):
        yield piece


def checked(whole: "Any", shape: "Any") -> "Any":
    """The value, if it has that shape; else ValueError. Like `_json`, it keeps the stack shallow.

    A shape is a type, `[each item's]`, `(each, field's)`, `{key: its}`, or a set or a range.
    """
    waiting = [(whole, shape)]
    while waiting:
        value, shape = waiting.pop()
        kind = type(value)
        if isinstance(shape, type):
            fits = shape is object or kind is shape
        elif isinstance(shape, dict):
            fits = kind is dict
            for key in shape if fits else ():
                fits = fits and key in value
                waiting.append((value.get(key), shape[key]))
        elif isinstance(shape, (list, tuple)):
            fits = kind is list and (isinstance(shape, list) or len(value) == len(shape))
            if fits:
                waiting.extend(zip(value, shape * len(value) if len(shape) == 1 else shape))
        else:
            fits = kind in (int, str, bool) and value in shape
        if not fits:
            raise ValueError
    return whole


def read(file: "IO[bytes]", parse: "Callable[[IO[bytes]], Any]" = json.load) -> "Any":
    """What a file holds. Raises ValueError("too_new") or ValueError("damaged")."""
    header = file.readline(40)
    if header == _header(_pieces(file)):
        file.seek(len(header))
        try:
            return parse(file)
        except (LookupError, TypeError, ValueError, PickpocketError):
            pass
    fields = header.split()
    newer = len(fields) > 2 and fields[2].isdigit() and int(fields[2]) > VERSION
    raise ValueError("too_new" if newer else "damaged")


class Storage:
    """Never raises for a bad disk or file: it adds (text name, file name) to `problems`."""

    def __init__(self, files: "Files", before_waiting: "Action" = lambda: None) -> None:
        self.files = files
        self._before_waiting = before_waiting
        self.problems: list[tuple[str, str]] = []
        self._stuck: list[str] = []  # unreadable, and not set aside: they must not be overwritten
        self._often = ""  # what was last saved by `save_often`, as long as its file is still there
        self._often_size = 0
        self._planned: list[list[str]] | None = None  # the moves so far, within `together`
        self._failed = False
        self._due: list[list[str]] = self.load(JOURNAL, MOVES) or []  # the journal's moves
        try:
            self._catch_up()
        except OSError:
            pass  # the next save tries again, and reports it

    def names(self, prefix: str) -> "list[str]":
        self._before_waiting()
        try:
            found = self.files.names()
        except OSError:
            return []
        return [n[: -len(SUFFIX)] for n in found if n.startswith(prefix) and n.endswith(SUFFIX)]

    def size(self, name: str) -> int:
        try:
            with self.files.open(name + SUFFIX) as file:
                return file.seek(0, 2)
        except OSError:
            return 0

    def load(self, name: str, shape: object = object) -> "Any":
        """The JSON saved under `name`, or None. What is not of that `shape` is set aside."""
        return self.load_with(name, lambda file: checked(json.load(file), shape))

    def load_with(self, name: str, parse: "Callable[[IO[bytes]], Any]") -> "Any":
        """What was saved under `name`, or None. A file that `parse` refuses is set aside."""
        self._before_waiting()
        try:
            with self.files.open(name + SUFFIX) as file:
                return read(file, parse)
        except OSError as error:
            if error.args[0] != errno.ENOENT:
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
            self._before_waiting()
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
        header = _header(text())

        def parts() -> "Iterator[bytes]":
            yield header
            for piece in text():
                yield piece.encode()
                self._before_waiting()  # any piece may meet an erase, and so may the closing

        scratch = _SCRATCH if self._planned is None else name + STAGED
        try:
            self._catch_up()
            if name in self._stuck:
                raise OSError(errno.EIO)
            if not self._holds(name, header):  # spare the flash
                self._write(scratch, parts)
                if self._planned is None:
                    self.files.rename(scratch, name + SUFFIX)
                else:
                    self._planned.append([scratch, name + SUFFIX])
            return True
        except OSError as error:
            self.problems.append(("disk_full" if error.args[0] == _NO_SPACE else "not_saved", name))
            self._failed = True
            self._remove(scratch)
            return False

    def _write(self, file: str, parts: "Callable[[], Iterable[bytes]]") -> None:
        self._before_waiting()
        try:
            self.files.write(file, parts())
        except OSError as error:
            if error.args[0] != _NO_SPACE:
                raise
            # littlefs went by a map of free blocks that may be older than the last removal.
            self.files.write(file, parts())

    def _holds(self, name: str, header: bytes) -> bool:
        try:
            with self.files.open(name + SUFFIX) as file:
                return file.readline(40) == header == _header(_pieces(file))
        except OSError:
            return False

    def delete(self, name: str) -> None:
        if name == self._often:
            self._often = ""
        if name in self._stuck:
            return
        if self._planned is None:
            self._remove(name + SUFFIX)
        else:
            self._planned.append([name + SUFFIX, ""])

    def together(self, changes: "Callable[..., object]", *values: object) -> bool:
        """Make all of the saves and deletions in `changes`, or none, whenever the power goes.

        Until it returns, loading gives what was there before.
        """
        self._before_waiting()
        moves: list[list[str]] = []
        self._planned = moves
        self._failed = False
        try:
            changes(*values)
        finally:
            self._planned = None
        made = not self._failed and (not moves or self.save(JOURNAL, moves))
        try:
            if made:
                self._due = moves
            self._catch_up()
            for file in self.files.names():
                if file.endswith(STAGED):  # of a change that failed, or that lost its power
                    self._remove(file)
        except OSError:
            pass
        return made

    def _catch_up(self) -> None:
        """Make those of the journal's moves that are still to be made."""
        for old, new in self._due:
            self._before_waiting()
            try:
                if new:
                    self.files.rename(old, new)
                else:
                    self.files.remove(old)
            except OSError as error:
                if error.args[0] != errno.ENOENT:
                    raise
        if self._due:
            self.files.remove(JOURNAL + SUFFIX)
            self._due = []

    def _remove(self, file: str) -> None:
        try:
            self.files.remove(file)
        except OSError:
            pass


class Settings:
    """Named values over their defaults. Only changes are stored, and unknown names are kept."""

    def __init__(
        self,
        storage: Storage,
        name: str,
        defaults: "dict[str, Any]",
        shapes: "dict[str, Any] | None" = None,
    ) -> None:
        """A value has its shape in `shapes`, or else its default's type."""

        def parse(file: "IO[bytes]") -> "Any":
            values = checked(json.load(file), dict)
            for key in values:
                if key in defaults:
                    checked(values[key], (shapes or {}).get(key, type(defaults[key])))
            return values

        self._storage = storage
        self._name = name
        self._defaults = dict(defaults)
        self._values: dict[str, Any] = storage.load_with(name, parse) or {}

    def __getitem__(self, name: str) -> "Any":
        return self._values.get(name, self._defaults[name])

    def __setitem__(self, name: str, value: object) -> None:
        if value != self[name]:
            self._values[name] = value

    def suggest(self, name: str, value: object) -> None:
        """Change a default, so that a player's own choice still stands."""
        self._defaults[name] = value

    def save(self) -> None:
        if self._values:
            self._storage.save(self._name, self._values)
