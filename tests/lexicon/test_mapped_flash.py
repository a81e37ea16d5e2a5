"""Finding a file's blocks in a real littlefs, on the unix port with an image for a flash chip."""

import random
from zlib import crc32

import pytest

from pickpocket.drivers.mapped_flash import locate
from pickpocket_host.boards.mcus import MCUS
from pickpocket_host.packing.image import littlefs_image

# On either side of the ends of the first blocks, whose pointers take 0, 4, 8, 4 and 12 bytes.
SIZES = [end + step for end in (4096, 8188, 12276, 16368, 20452) for step in (0, 1)] + [700_000]
FILES = {f"/words/{size}": random.Random(size).randbytes(size) for size in [0, 100, *SIZES]}

GATHER = """
from binascii import crc32

class Flash(bytearray):
    def readblocks(self, block, buffer, offset):
        start = 4096 * block + offset
        buffer[:] = memoryview(self)[start : start + len(buffer)]

    def ioctl(self, request, argument):
        return {4: len(memoryview(self)) // 4096, 5: 4096}.get(request, 0)

class rp2:
    Flash = lambda: flash

with open(sys.argv[1], "rb") as file:
    flash = Flash(file.read())
sys.modules["rp2"] = rp2
from pickpocket.drivers.mapped_flash import locate

for path in sys.argv[2:]:
    place = locate(path)
    if place:
        memory, runs = place
        crc = done = 0
        for run in range(0, len(runs), 2):
            crc = crc32(memory[runs[run + 1] - (runs[run] - done) : runs[run + 1]], crc)
            done = runs[run]
    print(crc if place else None)
"""


@pytest.fixture
def gather(mp64, tmp_path):
    """The checksum of what `locate` says that each path holds."""

    def run(flash, *paths):
        (tmp_path / "flash").write_bytes(flash)
        return mp64.run(GATHER, str(tmp_path / "flash"), *paths).split()

    return run


@pytest.fixture(scope="module")
def flash():
    return littlefs_image(FILES, MCUS["pico"])[0]


def test_the_runs_make_up_the_file(gather, flash):
    paths = [f"/words/{size}" for size in SIZES]
    assert gather(flash, *paths) == [str(crc32(FILES[path])) for path in paths]


def test_there_is_no_place_for_what_has_no_blocks_of_its_own(gather, flash):
    assert gather(flash, "/words/0", "/words/100", "/words", "/words/gone") == ["None"] * 4


def test_there_is_none_in_another_file_system(gather, flash):
    assert gather(bytes(len(flash)), "/words/4096") == ["None"]


def test_there_is_none_if_the_chain_leaves_the_flash(gather, flash):
    second = flash.index(FILES["/words/12276"][4096:8188])
    broken = flash[: second - 4] + b"\xff" * 4 + flash[second:]
    assert gather(broken, "/words/12276") == ["None"]


def test_there_is_none_on_another_chip():
    assert locate(__file__) is None
