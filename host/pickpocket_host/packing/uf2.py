"""UF2, the file that an RP2 takes by drag and drop: read one, and add a file system to it."""

import struct
from dataclasses import dataclass

from pickpocket_host.boards.mcus import BLOCK, MB, RP2_FLASH

_HEADER = struct.Struct("<8I")
_START = (0x0A324655, 0x9E5D5157)
_END = struct.pack("<I", 0x0AB16F30)
_HAS_FAMILY = 0x2000
_ABSOLUTE = 0xE48BFF57  # the family of the block that works round the RP2350's erratum E10
_PAGE = 256
_ADDRESS = slice(12, 16)  # in a block


@dataclass(frozen=True)
class Uf2:
    family: int
    pages: dict[int, bytes]  # by address
    leading: bytes = b""  # the E10 block, which stays first and outside the count

    @classmethod
    def decode(cls, data: bytes) -> "Uf2":
        """Raises ValueError with the cause."""
        if data[:8] != struct.pack("<2I", *_START):
            raise ValueError("not a UF2 file")
        leading, pages, kinds = b"", {}, set()
        for at in range(0, len(data), 512):
            block = data[at : at + 512]
            if len(block) < 512 or block[:8] != data[:8] or block[508:] != _END:
                raise ValueError(f"cut off or damaged at byte {at}")
            _, _, flags, address, size, _, total, family = _HEADER.unpack_from(block)
            if family == _ABSOLUTE and not at:
                leading = block
                continue
            in_flash = RP2_FLASH <= address < RP2_FLASH + 16 * MB and not address % _PAGE
            if size != _PAGE or not (flags & _HAS_FAMILY and in_flash):
                raise ValueError("not made for an RP2's flash")
            pages[address] = block[32 : 32 + _PAGE]
            kinds.add((family, total))
        if len(kinds) > 1:
            raise ValueError("several UF2 files in one")
        family, total = kinds.pop() if kinds else (0, -1)
        if total != len(pages):
            raise ValueError("cut off")
        return cls(family, pages, leading)

    def flat(self) -> bytes:
        """The flash from its start to the last page."""
        addresses = range(RP2_FLASH, max(self.pages) + 1, _PAGE)
        return b"".join(self.pages.get(address, b"\xff" * _PAGE) for address in addresses)

    def with_data(self, address: int, data: bytes) -> "Uf2":
        """With a file system at `address`."""
        added = {address + at: data[at : at + _PAGE] for at in range(0, len(data), _PAGE)}
        return Uf2(self.family, self.pages | added, self.leading_below(address))

    def leading_below(self, files_at: int) -> bytes:
        """The E10 block, aimed at the last page before the file system.

        The SDK aims it at the end of 16 MB. On a smaller flash that wraps round to the file
        system's last sector, which the boot ROM then erases.
        """
        block = bytearray(self.leading)
        if block:
            block[_ADDRESS] = (files_at - _PAGE).to_bytes(4, "little")
        return bytes(block)

    def encode(self) -> bytes:
        # An RP2040 tracks erased sectors by block number, so each sector needs all its blocks.
        sectors = sorted({address // BLOCK * BLOCK for address in self.pages})
        addresses = [sector + at for sector in sectors for at in range(0, BLOCK, _PAGE)]
        blocks = [self.leading]
        for number, address in enumerate(addresses):
            fields = _HAS_FAMILY, address, _PAGE, number, len(addresses), self.family
            page = self.pages.get(address, b"\xff" * _PAGE)
            blocks.append(_HEADER.pack(*_START, *fields) + page.ljust(476, b"\0") + _END)
        return b"".join(blocks)
