"""Read a text file however it was saved: any line ending, a BOM, UTF-16 or Windows-1252."""

import codecs
import re
from pathlib import Path

from pickpocket.errors import PickpocketError

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_SMALL_FILE = 4 << 20


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    head = data[:4096]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[0::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return [encoding]
    return ["utf-8", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """The text in `data`, with LF line ends. `name` is what errors call the file."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROL.search(text):
            # Files that were joined carry a BOM in the middle; DOS editors end with Ctrl-Z.
            text = text.replace("\ufeff", "").rstrip("\x1a")
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise PickpocketError(f"{name}: not a text file (it holds binary data, or is cut off)")


def read_text(path: str | Path) -> str:
    """The text of a small file, such as a record, a script or a board file."""
    try:
        with open(path, "rb") as file:
            data = file.read(_SMALL_FILE + 1)
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None
    if len(data) > _SMALL_FILE:
        raise PickpocketError(f"{path}: larger than {_SMALL_FILE >> 20} MB; is it the right file?")
    return decode(data, str(path))
