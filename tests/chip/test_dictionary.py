"""The dictionary read in place from the chip's flash, against the paged reader and the host."""

from contextlib import closing

import pytest

from pickpocket_dict.bundles import bundled_path
from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.chip.pico import Pico
from pickpocket_host.packing.firmware import packed_firmware
from support.chip_play import flash_of

# Runs unchanged on the chip and on CPython.
SEARCH = """
from binascii import crc32
from pickpocket.drivers.mapped_flash import locate
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.library import Library
from pickpocket.lexicon.reader import ImageError
from pickpocket.lexicon.solver import Solver
from pickpocket.system.chance import Random

def search(lexicon):
    sums, solver, finder, random = [0, 0], Solver(), Finder(), Random(1)
    def note(word, marks, more):
        assert lexicon.lookup(word) == marks
        sums[0] += 1
        sums[1] = crc32(("%s %d %s" % (word, marks, more)).encode(), sums[1])
    letters = "".join([chr(65 + random.weighted(lexicon.frequencies)) for _ in range(36)])
    solver.start(lexicon, Grid(letters, 6), 3, note)
    while solver.step():
        pass
    finder.start(lexicon, "ENRS", ["MAIL", "TOD"], note)
    while finder.step(5000):
        pass
    return sums
"""


def on_the_host(language):
    scope = {}
    exec(SEARCH, scope)
    library = scope["Library"]({language: str(bundled_path(language))}, 16384)
    with closing(library.open(language)) as lexicon:
        sums = scope["search"](lexicon)
    assert sums[0] > 300
    return sums


def on_the_chip(code, languages=("en",), files=None):
    """The lines that `code` prints."""
    board, script = load_board(REFERENCE), packed_firmware().linked(SEARCH + code)
    files = {"/main.py": script.encode(), "/words/en.defs": b""} | (files or {})
    with closing(Pico(board, flash_of(board, languages=languages, files=files))) as pico:
        while b">>> " not in pico.console:
            assert pico.clock.us < 60_000_000, pico.console
            pico.advance(100_000)
        return pico.console.decode().partition("MicroPython v")[0].splitlines()


@pytest.mark.parametrize("language", ["en", "nl"])
def test_mapped_and_paged_find_what_the_host_does(language):
    code = f"""
for how in None, locate:
    library = Library({{"it": "/words/{language}.ppd"}}, 16384, how)
    while library.prepare("it", 5000):
        pass
    print(search(library.open("it")), library.open("it").reads > 0)
"""
    sums = on_the_host(language)
    assert on_the_chip(code, [language]) == [f"{sums} True", f"{sums} False"]


def test_the_place_outlasts_writing_and_a_copy_made_on_the_chip_has_one_too():
    code = """
library = Library({"en": "/words/en.ppd", "copy": "/words/copy.ppd"}, 16384, locate)
lexicon = library.open("en")
with open("/words/en.ppd", "rb") as source, open("/words/copy.ppd", "wb") as copy:
    while piece := source.read(12_000):
        copy.write(piece)
        copy.flush()
        with open("/saves/between", "wb") as save:
            save.write(piece[:5000])
print(search(lexicon), lexicon.reads)
lexicon = library.open("copy")
print(search(lexicon), lexicon.reads)
"""
    assert on_the_chip(code) == [f"{on_the_host('en')} 0"] * 2


def test_faults_are_reported_on_opening():
    sound = bundled_path("en").read_bytes()
    files = {"/flipped": sound[:99_999] + bytes([sound[99_999] ^ 1]) + sound[100_000:]}
    files |= {"/short": sound[:-1], "/small": b"cat\n"}
    code = """
paths = ["/flipped", "/short", "/small", "/gone"]
library = Library({path: path for path in paths}, 16384, locate)
for path in paths:
    while library.prepare(path, 5000):
        pass
    try:
        library.open(path)
    except (ImageError, OSError) as error:
        print(getattr(error, "reason", "missing"), locate(path) is not None)
"""
    expected = ["damaged True", "cut_off True", "foreign False", "missing False"]
    assert on_the_chip(code, files=files) == expected
