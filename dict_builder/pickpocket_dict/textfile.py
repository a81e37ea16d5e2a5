"""Read a text file however it was saved: any line ending, a BOM, UTF-16 or a Western code page."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from pickpocket.errors import PickpocketError

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# What Western text holds: a common accent in the case of its neighbours, or Windows' punctuation.
_LIKELY = re.compile(
    r"[àâäçéèêëîïñôöùûüáíóú](?![A-Z])|(?<=[A-Za-z])ß|(?<![a-z])[ÀÂÄÇÉÈÊËÎÏÑÔÖÙÛÜÁÍÓÚ]|[’‘“”–—…•\xa0]"
)
_SMALL_FILE = 4 << 20
_LONGEST_LINE = 1 << 20


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[0::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return encoding
    return None


def _legacy_encoding(data: bytes) -> str:
    """Windows-1252, unless the bytes make far more sense as a spreadsheet's Mac or DOS export."""
    sample = data[: 1 << 20]

    def sense(encoding: str) -> int:
        return len(_LIKELY.findall(sample.decode(encoding, "replace")))

    rival = max(("mac_roman", "cp850"), key=sense)
    return rival if sense(rival) > 1.5 * sense("cp1252") else "cp1252"


def _eight_bit(data: bytes) -> str:
    """UTF-8 or a Western code page; line by line, since joined files may mix the two."""
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        lines = data.splitlines(keepends=True)
    legacy = _legacy_encoding(b"".join(line for line in lines if not _is_utf8(line)))
    return "".join(line.decode("utf-8" if _is_utf8(line) else legacy) for line in lines)


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode("utf-8", "ignore").encode() == data


def is_unicode(data: bytes) -> bool:
    """Whether `decode` can read `data` without guessing at a code page."""
    return _unicode_encoding(data) is not None or _is_utf8(data)


def _binary(name: str) -> PickpocketError:
    return PickpocketError(f"{name}: not a text file (it holds binary data, or is cut off)")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text in `data`, with LF line ends. `name` is what errors call the file."""
    binary = _binary(name)
    chosen = encoding or _unicode_encoding(data)
    if not chosen and _CONTROL.search(data[:4096].decode("latin-1")):
        raise binary
    try:
        text = data.decode(chosen) if chosen else _eight_bit(data)
    except LookupError:
        raise PickpocketError(f"{name}: {encoding!r} is not a known encoding") from None
    except UnicodeError:
        raise (PickpocketError(f"{name}: not {encoding} text") if encoding else binary) from None
    if _CONTROL.search(text):
        raise binary
    # Files that were joined carry a BOM in the middle; DOS editors end with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path) -> str:
    """The text of a small file, such as a record, a script or a board file."""
    try:
        with open(path, "rb") as file:
            return read_small(file, str(path))
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None


def read_small(file: BinaryIO, name: str) -> str:
    data = file.read(_SMALL_FILE + 1)
    if len(data) > _SMALL_FILE:
        raise PickpocketError(f"{name}: larger than {_SMALL_FILE >> 20} MB; is it the right file?")
    return decode(data, name)


def _blocks(file: BinaryIO, name: str) -> Iterator[tuple[bytes, bool]]:
    """Each with whether it is the last; a line from someone typing. UTF-16 comes as UTF-8."""
    typing = file.isatty()
    read = file.readline if typing else file.read
    block = read(_LONGEST_LINE)
    encoding = _unicode_encoding(block)
    wide = codecs.getincrementaldecoder(encoding)() if encoding and encoding != "utf-8" else None
    while True:
        last = not block if typing else len(block) < _LONGEST_LINE
        try:
            yield wide.decode(block, last).encode() if wide else block, last
        except UnicodeError:
            raise _binary(name) from None
        if last:
            return
        block = read(_LONGEST_LINE)


def line_batches(file: BinaryIO, name: str) -> Iterator[list[tuple[int, str]]]:
    """Numbered lines from a stream of any length, about a megabyte at a time."""
    rest, number = b"", 1
    for block, last in _blocks(file, name):
        data = rest + block
        if len(re.split(rb"[\r\n]", data, maxsplit=1)[0]) > _LONGEST_LINE:
            limit = f"the limit of {_LONGEST_LINE >> 20} MB"
            raise PickpocketError(f"{name}: line {number} is longer than {limit}")
        # A CR at the very end may be half of a CRLF.
        end = len(data) if last else max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        data, rest = data[:end], data[end:]
        if data:
            lines = decode(data, name).removesuffix("\n").split("\n")
            yield list(enumerate(lines, number))
            number += len(lines)
