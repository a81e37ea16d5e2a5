"""Get at the bytes of a word list: in a file or a pipe, compressed, or in an archive."""

import bz2
import copy
import gzip
import io
import lzma
import sys
import tarfile
import warnings
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, Protocol

from pickpocket.errors import PickpocketError

MAX_BYTES = 256 << 20
_MAX_NESTING = 3
_MAX_MEMBERS = 10_000
_MAX_ROWS = 1 << 20  # Excel's own limit
_MAX_COLUMNS = 100  # that are read
_MAX_CELL = 1000  # characters that are read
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
    OSError, EOFError, ValueError, RuntimeError, OverflowError,
    zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError,
)  # fmt: skip


_Members = dict[str, Callable[[], bytes]]  # by path, what unpacks each


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


_COMPRESSED: dict[tuple[bytes, ...], Callable[[io.BytesIO], _Readable]] = {
    (b"\x1f\x8b",): lambda file: gzip.GzipFile(fileobj=file),
    tuple(b"BZh%d1AY&SY" % level for level in range(1, 10)): bz2.BZ2File,
    (b"\xfd7zXZ\0",): lzma.LZMAFile,
}


def _too_large(name: str) -> PickpocketError:
    return PickpocketError(f"{name}: past the limit of {MAX_BYTES >> 20} MB of text")


def _read(file: _Readable, name: str, claimed: int | None = None) -> bytes:
    """In small steps, since zipfile unpacks without limit whatever it takes in at one."""
    data = io.BytesIO()
    while block := file.read(4096):
        data.write(block)
        if claimed is not None and data.tell() > claimed:
            raise PickpocketError(
                f"{name}: a damaged archive: a file in it unpacks to more than the "
                f"{claimed:,} bytes that it claims"
            )
        if data.tell() > MAX_BYTES:
            raise _too_large(name)
    return data.getvalue()


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.flag_bits & 1:
        raise PickpocketError(f"{name}: needs a password; unpack it first")
    whole = copy.copy(member)
    whole.file_size = 2 * MAX_BYTES  # or zipfile would hide what lies past the claim
    if member.compress_type != zipfile.ZIP_BZIP2:
        return _read(archive.open(whole), name, member.file_size)
    # Even one small step of bzip2 can hold gigabytes. Its own reader keeps to the size asked for.
    whole.compress_type = zipfile.ZIP_STORED
    del whole.CRC  # bzip2 checks its own
    return _read(bz2.BZ2File(archive.open(whole)), name, member.file_size)


def _untar(archive: tarfile.TarFile, member: tarfile.TarInfo, name: str) -> bytes:
    return _read(archive.extractfile(member) or io.BytesIO(), name)


def _members(data: bytes, name: str) -> _Members | None:
    """The files in a zip or tar archive; None for anything else."""
    members: _Members
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        archive = zipfile.ZipFile(io.BytesIO(data))
        zipped = archive.infolist()
        sizes = [member.file_size for member in zipped]
        members = {m.filename: partial(_unzip, archive, m, name) for m in zipped if not m.is_dir()}
    elif data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]:
        tar = tarfile.TarFile(fileobj=io.BytesIO(data))
        tarred = list(islice(tar, _MAX_MEMBERS + 1))
        sizes = [member.size for member in tarred]
        members = {m.name: partial(_untar, tar, m, name) for m in tarred if m.isfile()}
    else:
        return None
    if len(sizes) > _MAX_MEMBERS:
        raise PickpocketError(f"{name}: holds over {_MAX_MEMBERS:,} files; name the list you want")
    if sum(sizes) > MAX_BYTES:
        raise _too_large(name)
    return members


def _sheet(sheet: Any, name: str, room: int) -> bytes:
    sheet.reset_dimensions()  # which some programs write wrongly
    text = io.BytesIO()
    for number, row in enumerate(sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True)):
        cells = ["" if cell is None else " ".join(str(cell)[:_MAX_CELL].split()) for cell in row]
        text.write("\t".join(cells).rstrip("\t").encode() + b"\n")
        if text.tell() > room:
            raise _too_large(name)
        if number > _MAX_ROWS:
            raise ValueError
    return text.getvalue()


def _spreadsheet(members: _Members, name: str) -> bytes:
    """The one filled sheet of an Excel workbook, as tab-separated text."""
    import openpyxl  # slow to import, and rarely needed

    # openpyxl believes a zip's sizes, so it is given one whose sizes are known to be true.
    with zipfile.ZipFile(checked := io.BytesIO(), "w") as archive:
        for path, read in members.items():
            archive.writestr(path, read())
    sheets: list[bytes] = []
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and rules that it cannot keep
            for sheet in openpyxl.load_workbook(checked, read_only=True, data_only=True).worksheets:
                sheets.append(_sheet(sheet, name, MAX_BYTES - sum(map(len, sheets))))
    except (PickpocketError, MemoryError):
        raise
    except Exception:  # openpyxl lets every kind of error out of a damaged workbook
        raise PickpocketError(f"{name}: a damaged Excel workbook; {_AS_TEXT}") from None
    filled = [sheet for sheet in sheets if sheet.strip()]
    if len(filled) > 1:
        raise PickpocketError(f"{name}: has {len(filled)} sheets; save the one you want as CSV")
    return b"".join(filled)


def _choose(members: _Members, name: str) -> str:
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
            if (members := _members(data, name)) is None:
                return data, None
            if "xl/workbook.xml" in members:
                return _spreadsheet(members, name), None
            chosen = _choose(members, name)
            data = members[chosen]()
            if chosen.endswith(".dic") and (affixes := members.get(chosen[:-3] + "aff")):
                return data, affixes()
        except _DAMAGE as error:
            raise PickpocketError(f"{name}: cannot be unpacked ({error})") from None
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
