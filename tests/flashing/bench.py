"""Shared by the flashing tests: a flash's files as the host reads them, and made-up images."""

import hashlib
import struct
import zlib

from pickpocket_host.flashing.remote import Remote
from pickpocket_host.packing.image import open_littlefs

RP2040, RP2350, ABSOLUTE = 0xE48BFF56, 0xE48BFF59, 0xE48BFF57
WITH_BOOTLOADER = {"version": "v1.27.0"}  # a `uname` with which a virtual device passes for a board


def files_in(flash, prog_size=256, but=""):
    """Every file of a littlefs image, or of the file that holds one."""
    data = flash.read_bytes() if hasattr(flash, "read_bytes") else flash
    system = open_littlefs(data if isinstance(data, bytearray) else bytearray(data), prog_size)
    system.mount()
    system.fs_mkconsistent()  # finishes a rename that was cut short
    found = {}
    for folder, _, names in system.walk("/"):
        for name in sorted(set(names) - {but}):
            path = f"{folder.rstrip('/')}/{name}"
            with system.open(path, "rb") as file:
                found[path] = file.read()
    return found


class Watched(bytearray):
    """Knows which of its blocks have been read."""

    def __getitem__(self, span):
        self.blocks_read.add(span.start // 4096)
        return super().__getitem__(span)


def after_each_cut(before, journal):
    """The files and the flash, if the power failed half way through each write, or after it."""
    image, at, seen = bytearray(before), 0, None
    while at < len(journal):
        place, size = (int.from_bytes(journal[at + a : at + b]) for a, b in ((0, 4), (4, 6)))
        data = journal[at + 6 : at + 6 + size]
        for count in (size // 2, size):
            image[place : place + count] = data[:count]
            if seen is None or place // 4096 in seen.blocks_read:  # else nothing can differ
                seen = Watched(image)
                seen.blocks_read = set()
                files = tuple(files_in(seen, but="big").items())
            yield files, image
        at += 6 + size


def put(device, files):
    with Remote(device.port) as remote:
        for path, data in files.items():
            folder = path.rpartition("/")[0]
            if folder and folder not in remote.listing():
                remote.call("os.mkdir", folder)
            remote.write(path, data)


def save(text):
    """A sound save that holds this JSON."""
    return f"# pickpocket 1 {zlib.crc32(text.encode()):08x}\n{text}".encode()


def uf2_block(family, address, page, number, total):
    header = struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, address, 256, number, total, family)
    return header + page.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def rp2_program(release="1.27.0", files=None, machine=""):
    """Stands for MicroPython's binary: its banner, and the record of where its files lie."""
    program = b"boot" * 64 + b"MicroPython\0" + f"3.4.0; MicroPython v{release} on".encode()
    program += f"; {machine}".encode()
    if files:
        program += b"\x07\x00MP" + struct.pack("<4IH", 0x10000100, *files, 0, 3)
    return (program + bytes(range(251)) * 40)[: 37 * 256]  # it ends in mid-sector


def rp2_uf2(family=RP2040, program=None):
    program = program or rp2_program()
    pages = [program[at : at + 256] for at in range(0, len(program), 256)]
    erratum = [uf2_block(ABSOLUTE, 0x10FFFF00, b"\xef" * 256, 0, 2)] * (family == RP2350)
    blocks = [
        uf2_block(family, 0x10000000 + 256 * number, page, number, len(pages))
        for number, page in enumerate(pages)
    ]
    return b"".join(erratum + blocks)


def drop_on_rp2350(flash, uf2):
    """Its boot ROM erases a sector at the first block for it. A flash chip ignores high bits."""
    erased = set()
    for at in range(0, len(uf2), 512):
        address, family = (int.from_bytes(uf2[at + n : at + n + 4], "little") for n in (12, 28))
        place = (address - 0x10000000) % len(flash)
        sector = place // 4096 * 4096
        if (family, sector) not in erased:
            erased.add((family, sector))
            flash[sector : sector + 4096] = b"\xff" * 4096
        flash[place : place + 256] = uf2[at + 32 : at + 288]


# As in the official builds, which have no partition for files: label, type, start and size.
PARTITIONS = [("nvs", 1, 0x9000, 0x6000), ("phy", 1, 0xF000, 0x1000), ("app", 0, 0x10000, 0x1F0000)]


def esp32_bin(chip=9, release="1.27.0", partitions=PARTITIONS):
    """A bootloader's header, a partition table and an application of one segment."""
    header = (b"\xe9\x01" + bytes(10) + struct.pack("<H", chip)).ljust(24, b"\0")
    banner = f"3.4.0; MicroPython v{release} on 2025-12-09".encode()
    application = header + struct.pack("<II", 0x3C000020, len(banner)) + banner
    table = b"".join(
        struct.pack("<2sBBII16sI", b"\xaa\x50", kind, 0, start, size, label.encode(), 0)
        for label, kind, start, size in partitions
    )
    table += b"\xeb\xeb".ljust(16, b"\xff") + hashlib.md5(table).digest()
    return header.ljust(0x8000, b"\xff") + table.ljust(0x8000, b"\xff") + application
