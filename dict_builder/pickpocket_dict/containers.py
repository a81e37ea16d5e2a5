"""Get at the bytes of a word list: in a file or a pipe, compressed, or in an archive."""

import bz2
import gzip
import io
import lzma
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Protocol

from pickpocket.errors import PickpocketError

MAX_BYTES = 256 << 20
_MAX_NESTING = 3
_NOTES = ("readme", "licen", "copying", "changelog", "authors", "hyph_")
_AS_TEXT = "save it as plain text or CSV"
_REFUSED = {
    b"%PDF-": f"a PDF, not a word list; {_AS_TEXT}",
    b"{\\rtf": f"rich text (RTF); {_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"an old Word or Excel file; {_AS_TEXT}",
    b"7z\xbc\xaf": "a 7-Zip archive; unpack it first",
    b"Rar!\x1a": "a RAR archive; unpack it first",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; unpack it first",
}
_DAMAGE = (
    OSError, EOFError, ValueError, RuntimeError,
    zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


_COMPRESSED: dict[tuple[bytes, ...], Callable[[io.BytesIO], _Readable]] = {
    (b"\x1f\x8b",): lambda file: gzip.GzipFile(fileobj=file),
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.BZ2File,
    (b"\xfd7zXZ\0",): lzma.LZMAFile,
}


def _too_large(name: str) -> PickpocketError:
    return PickpocketError(f"{name}: past the limit of {MAX_BYTES >> 20} MB of text")


def _read(file: _Readable, name: str) -> bytes:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise _too_large(name)
    return data


def _members(data: bytes, name: str) -> dict[str, bytes] | None:
    """The files in a zip or tar archive; None for anything else."""
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in files) > MAX_BYTES:
                raise _too_large(name)
            return {member.filename: archive.read(member) for member in files}
    if data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            opened = ((member.name, tar.extractfile(member)) for member in tar if member.isfile())
            return {path: _read(file, name) for path, file in opened if file}
    return None


def _spreadsheet(data: bytes, name: str) -> bytes:
    """The one filled sheet of an Excel workbook, as tab-separated text."""
    import openpyxl  # slow to import, and rarely needed

    def text(cell: object) -> str:
        return "" if cell is None else " ".join(str(cell).split())

    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [
            "\n".join("\t".join(map(text, row)) for row in sheet.iter_rows(values_only=True))
            for sheet in book.worksheets
        ]
    except Exception:  # openpyxl lets every kind of error out of a damaged workbook
        raise PickpocketError(f"{name}: a damaged Excel workbook; {_AS_TEXT}") from None
    filled = [sheet for sheet in sheets if sheet.strip()]
    if len(filled) > 1:
        raise PickpocketError(f"{name}: has {len(filled)} sheets; save the one you want as CSV")
    return "".join(filled).encode()


def _choose(members: dict[str, bytes], name: str) -> str:
    """The one member that is the list."""
    if {"word/document.xml", "content.xml", "Index/Document.iwa"} & members.keys():
        raise PickpocketError(f"{name}: an office document; {_AS_TEXT}")
    files = [path for path in members if not PurePosixPath(path).name.startswith(".")]
    lists = [path for path in files if path.endswith(".dic") and path[:-3] + "aff" in members]
    lists = lists or [p for p in files if not PurePosixPath(p).name.lower().startswith(_NOTES)]
    if len(lists) != 1:
        held = f"{len(lists)} files ({', '.join(lists[:4])})" if lists else "no word list"
        raise PickpocketError(f"{name}: holds {held}; unpack it and name the list you want")
    return lists[0]


def _unpack(data: bytes, name: str) -> tuple[bytes, bytes | None]:
    for _ in range(_MAX_NESTING + 1):
        for magic, why in _REFUSED.items():
            if data.startswith(magic):
                raise PickpocketError(f"{name}: {why}")
        opener = next((o for magic, o in _COMPRESSED.items() if data.startswith(magic)), None)
        try:
            if opener:
                data = _read(opener(io.BytesIO(data)), name)
                continue
            members = _members(data, name)
        except _DAMAGE as error:
            raise PickpocketError(f"{name}: cannot be unpacked ({error})") from None
        if members is None:
            return data, None
        if "xl/workbook.xml" in members:
            return _spreadsheet(data, name), None
        chosen = _choose(members, name)
        data = members[chosen]
        if chosen.endswith(".dic") and (affixes := members.get(chosen[:-3] + "aff")) is not None:
            return data, affixes
    raise PickpocketError(f"{name}: holds archives within archives; unpack it first")


def _file(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise _too_large(str(path))
        with path.open("rb") as file:
            return _read(file, str(path))
    except OSError as error:
        raise PickpocketError(f"{path}: {error.strerror}") from None


def load(path: Path) -> tuple[bytes, bytes | None]:
    """The list in `path` (- is standard input), and its hunspell affixes if it has any."""
    if str(path) == "-":
        return _unpack(_read(sys.stdin.buffer, "standard input"), "standard input")
    data, affixes = _unpack(_file(path), str(path))
    if path.suffix.lower() == ".dic":
        beside = path.with_suffix(".AFF" if path.suffix.isupper() else ".aff")
        if beside.exists():
            affixes = _unpack(_file(beside), str(beside))[0]
    return data, affixes
