"""A small file that unpacks to gigabytes is refused, in less than a gigabyte of memory."""

import bz2
import gzip
import io
import lzma
import struct
import subprocess
import sys
import tarfile
import zipfile
import zlib

import openpyxl
import pytest

resource = pytest.importorskip("resource")

MB = b"a" * (1 << 20)
CLAIM = "more than the 1,000 bytes that it claims"
LIMIT = "past the limit of 256 MB"


def deflated():
    """3 GB."""
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(MB) + packer.flush(zlib.Z_FULL_FLUSH)) * 3000 + packer.flush()


def bzipped():
    """3 GB in one stream, whose blocks are not parted at whole bytes."""
    bits = "".join(f"{byte:08b}" for byte in bz2.compress(MB * 30))
    block = bits[32 : bits.rindex(f"{0x177245385090:048b}")]
    bits = bits[:32] + block * 104  # a multiple of 8
    return int(bits, 2).to_bytes(len(bits) // 8)


def lying_zip(packed, method, path="list.txt"):
    """Its member claims 1,000 bytes, with their right checksum."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(path, packed)
        member = archive.getinfo(path)
        member.compress_type, member.file_size, member.CRC = method, 1000, zlib.crc32(MB[:1000])
    return data.getvalue()


def zip_lzma():
    data = lzma.compress(MB * 8, lzma.FORMAT_ALONE, preset=0)
    return lying_zip(struct.pack("<HH", 9, 5) + data[:5] + data[13:], zipfile.ZIP_LZMA)


def sparse_tar():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w") as archive:
        member = tarfile.TarInfo("list.txt")
        member.pax_headers = {"GNU.sparse.map": "0,0", "GNU.sparse.size": str(3 << 30)}
        archive.addfile(member)
    return data.getvalue()


def workbook(row, rows):
    openpyxl.Workbook().save(data := io.BytesIO())
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{space}"><sheetData>{row * rows}</sheetData></worksheet>'
    with zipfile.ZipFile(data) as old, zipfile.ZipFile(new := io.BytesIO(), "w") as archive:
        for path in old.namelist():
            archive.writestr(path, sheet if "sheet1" in path else old.read(path))
    return new.getvalue()


def hunspell():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("x.dic", "1\ncat/AB\n")
        suffixes, prefixes = "SFX A 0 s/A .\n" * 2000, "PFX B 0 un .\n" * 2000
        archive.writestr("x.aff", f"SFX A Y 2000\n{suffixes}PFX B Y 2000\n{prefixes}")
    return data.getvalue()


BOMBS = {
    "zip": (lambda: lying_zip(deflated(), zipfile.ZIP_DEFLATED), CLAIM),
    "zip of bzip2": (lambda: lying_zip(bzipped(), zipfile.ZIP_BZIP2), CLAIM),
    "zip of lzma": (zip_lzma, "cannot be unpacked"),
    "zip in gzip": (lambda: gzip.compress(lying_zip(deflated(), zipfile.ZIP_DEFLATED)), CLAIM),
    "excel": (lambda: lying_zip(deflated(), zipfile.ZIP_DEFLATED, "xl/workbook.xml"), CLAIM),
    "excel, a far row": (lambda: workbook('<row r="4000000000"/>', 1), "a damaged Excel"),
    "excel, far columns": (lambda: workbook('<row><c r="XFD1"/></row>', 20_000), "it is empty"),
    "gzip": (lambda: gzip.compress(MB) * 3000, LIMIT),
    "bzip2": (lambda: bz2.compress(MB) * 3000, LIMIT),
    "xz": (lambda: lzma.compress(MB) * 3000, LIMIT),
    "sparse tar": (sparse_tar, LIMIT),
    "lines": (lambda: gzip.compress(b"a\n" * (1 << 19)) * 250, "past the limit of 8,000,000"),
    "hunspell": (hunspell, "forms a stem"),
}


@pytest.mark.parametrize(
    "kind", [k if k == "zip" else pytest.param(k, marks=pytest.mark.slow) for k in BOMBS]
)
def test_is_refused(kind, tmp_path):
    make, cause = BOMBS[kind]
    (tmp_path / "bomb").write_bytes(make())
    done = subprocess.run(
        [sys.executable, "-m", "pickpocket_host", "dict", "build", "bomb", "-o", "out.ppd"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
    )
    assert done.returncode == 2 and cause in done.stderr, done.stderr


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_an_honest_zip_is_read(build, method):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        archive.writestr("list.txt", "cat\ndog\n" * 3000)
    assert build(data.getvalue()).words == ["CAT", "DOG"]
