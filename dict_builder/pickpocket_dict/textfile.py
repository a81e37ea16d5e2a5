"""Turn users' files into text. chardet says how the bytes were saved."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from pickpocket.errors import PickpocketError

# Offered every encoding that it knows, chardet misreads short files.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = ("cp1252", "mac-roman", "cp850")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_DOS_END = b"\x1a"
_SMALL_FILE = 4 << 20
_LONGEST_LINE = 1 << 20


def _binary(name: str) -> PickpocketError:
    return PickpocketError(f"{name}: not a text file (it holds binary data, or is cut off)")


def _undecodable(name: str, encoding: str) -> PickpocketError:
    return PickpocketError(f"{name}: not a text file in {encoding}, or cut off")


def encodings_of(data: bytes, name: str, code_pages: Sequence[str] = WESTERN) -> list[str]:
    """The forms of Unicode and the `code_pages` that `data` may be in, likeliest first."""
    import chardet  # slow to import, and most commands read no text

    guesses = chardet.detect_all(
        data.removesuffix(_DOS_END),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=[*UNICODE, *code_pages],
        no_match_encoding=None,
        compat_names=False,
    )
    if not (found := [guess["encoding"] for guess in guesses if guess["encoding"]]):
        raise _binary(name)
    return [each.replace("ascii", "utf-8") for each in found]  # a stream may go on beyond ASCII


def _tidy(text: str, name: str) -> str:
    if _CONTROL.search(text):
        raise _binary(name)
    # Files that were joined carry a BOM in the middle.
    return text.replace("\ufeff", "").rstrip(_DOS_END.decode())


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text in `data`, with LF line ends. `name` is what errors call the file."""
    encoding = encoding or encodings_of(data, name)[0]
    try:
        return _tidy(io.TextIOWrapper(io.BytesIO(data), encoding).read(), name)
    except LookupError:
        raise PickpocketError(f"{name}: {encoding!r} is not a known encoding") from None
    except UnicodeError:
        raise _undecodable(name, encoding) from None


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


def line_batches(file: BinaryIO, name: str) -> Iterator[list[tuple[int, str]]]:
    """Numbered lines from a stream of any length, about a megabyte at a time.

    From someone who is typing, each line comes at once.
    """
    typing = file.isatty()
    read = file.readline if typing else file.read
    block = read(_LONGEST_LINE)
    encoding = encodings_of(block, name)[0]
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), True)
    rest, number = "", 1
    while True:
        last = not block if typing else len(block) < _LONGEST_LINE
        try:
            *lines, rest = (rest + _tidy(decoder.decode(block, last), name)).split("\n")
        except UnicodeError:
            raise _undecodable(name, encoding) from None
        if len(lines[0] if lines else rest) > _LONGEST_LINE:
            limit = f"the limit of {_LONGEST_LINE >> 20} MB"
            raise PickpocketError(f"{name}: line {number} is longer than {limit}")
        if last and rest:
            lines.append(rest)
        yield list(enumerate(lines, number))
        if last:
            return
        number += len(lines)
        block = read(_LONGEST_LINE)
