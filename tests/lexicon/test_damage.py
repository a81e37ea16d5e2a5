"""A bad image gets a clear error: never a crash, a hang or a wrong answer."""

import os
import random
import struct
from collections import Counter
from contextlib import closing

import pytest

from lexicon.support import SCATTERING, random_words, resealed, write_image
from pickpocket.errors import PickpocketError
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.finder import Finder
from pickpocket.lexicon.reader import ImageError, Lexicon
from pickpocket.lexicon.solver import Solver
from pickpocket_dict.image import entries, open_image, verify
from pickpocket_dict.pack import pack

# Runs unchanged on both interpreters. On CPython, a stray index raises instead of passing unseen.
EXERCISE = """
from pickpocket.lattice.grid import Grid
from pickpocket.lexicon.reader import ImageError, Lexicon
from pickpocket.lexicon.solver import Solver
solver, cache = Solver(), bytearray(4096)

def open_paged(path):
    return Lexicon(path, cache)

def exercise(path, letters, probes):
    try:
        lexicon = open_paged(path)
    except ImageError as error:
        return error.reason
    try:
        marks = "".join([str(lexicon.lookup(word)) for word in probes])
        solver.start(lexicon, Grid(letters, 3), 3)
        while solver.step():
            pass
        return "%s/%d" % (marks, solver.words)
    except ImageError as error:
        return "later-" + error.reason
    finally:
        lexicon.close()
"""
ON_EACH_FILE = """
for path in sys.stdin.read().split("\\n"):
    print(exercise(path, sys.argv[1], sys.argv[2:]))
"""
LETTERS = "STREAEDLP"
DICE = random.Random(4)
WORDS = {"".join(DICE.choices(LETTERS, k=DICE.randint(3, 7))): 0 for _ in range(2000)}
PROBES = list(WORDS)[:40]
GOOD = pack(WORDS, language="en")
SMALL = pack({"CAT": 0, "CATS": 0, "DOG": 2}, language="en")


def patched(image, at, layout, *values):
    changed = bytearray(image)
    struct.pack_into(layout, changed, at, *values)
    return bytes(changed)


def forged(codes, body, words=1, longest=64):
    """A well-sealed image with two tables, both of these (head, base) codes."""
    heads, bases = zip(*codes + [(0, 0)] * (256 - len(codes)), strict=True)
    header = patched(patched(SMALL[:84], 14, "<I", words), 26, "<BBHH", longest, 0, 2, 0)
    return resealed(header + struct.pack("<1024H", *heads * 2, *bases * 2) + body)


def reason(tmp_path, image):
    (tmp_path / "bad.ppd").write_bytes(image)
    with pytest.raises(ImageError, match=r"bad\.ppd: ") as raised:
        open_image(tmp_path / "bad.ppd")
    return raised.value.reason


BAD_HEADERS = {
    "empty": (b"", "foreign"),
    "a word list": (b"cat\ndog\n" * 100, "foreign"),
    "a PNG": (b"\x89PNG\r\n\x1a\n" + bytes(200), "foreign"),
    "a later version": (patched(SMALL, 4, "<H", 3), "too_new"),
    "version 0": (patched(SMALL, 4, "<H", 0), "damaged"),
    "half a header": (SMALL[:40], "cut_off"),
    "a byte short": (SMALL[:-1], "cut_off"),
    "a byte more": (SMALL + b"\0", "damaged"),
    "no body": (resealed(SMALL[: 84 + 1024 * SMALL[28]]), "damaged"),
    "no words": (resealed(patched(SMALL, 14, "<I", 0)), "damaged"),
    "endless words": (resealed(patched(SMALL, 14, "<I", 2**32 - 1)), "damaged"),
    "no language": (resealed(patched(SMALL, 18, "8s", b"")), "damaged"),
    "a binary language": (resealed(patched(SMALL, 18, "8s", b"\xff\xfe")), "damaged"),
    "overlong words": (resealed(patched(SMALL, 26, "B", 65)), "damaged"),
    "cut below its longest": (resealed(patched(SMALL, 27, "B", 3)), "damaged"),
    "no tables": (resealed(patched(SMALL, 28, "<H", 0)), "damaged"),
    "no frequencies": (resealed(patched(SMALL, 32, "52s", b"")), "damaged"),
    "a table that is not there": (resealed(patched(SMALL, 84, "<H", 0xF000)), "damaged"),
}


@pytest.mark.parametrize("name", BAD_HEADERS)
def test_opening_names_the_cause(tmp_path, name):
    image, cause = BAD_HEADERS[name]
    assert reason(tmp_path, image) == cause


def test_every_cut_and_every_changed_byte_is_noticed(tmp_path):
    for at in [*range(1, 100), *range(100, len(SMALL), 37), len(SMALL) - 1]:
        assert reason(tmp_path, SMALL[:at]) == "cut_off"
        assert reason(tmp_path, patched(SMALL, at, "B", SMALL[at] ^ 1 << at % 8))


def test_what_is_not_a_file_is_named(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, cause in ("gone", "No such file"), ("pipe", "not a Pickpocket"), ("", "directory"):
        with pytest.raises(PickpocketError, match=f"{tmp_path / name}: .*{cause}"):
            open_image(tmp_path / name)


def test_a_file_that_shrinks_while_open_gives_no_stale_answer(tmp_path):
    words = random_words(random.Random(5), 6000)
    lexicon = Lexicon(str(write_image(tmp_path / "a.ppd", words)), bytearray(4096))
    os.truncate(lexicon.path, 100)
    with pytest.raises(ImageError):
        for word in words:
            assert lexicon.lookup(word) == 1 | words[word]


A_WORD, B_WORD, NEXT, MORE = 1 | 128, 2 | 128, 512, 4096
FORGERIES = {
    "a loop": forged([(A_WORD, 1)], b"\0"),
    "a jump to itself": forged([(B_WORD | MORE, 0), (0, 1)], b"\1"),
    "escapes to the end": forged([(MORE, 0)], bytes(9000)),
    "a target past the end": forged([(A_WORD | NEXT, 500)], b"\0\0"),
    "a target before the start": forged([(A_WORD, 500)], b"\0\0"),
    "an offset that overflows": forged([(A_WORD | NEXT | 96, 65535)], b"\0\xff\xff\xff\0"),
    "a popular node that is not there": forged([(A_WORD | 1024, 9)], b"\0\0"),
    "deeper than it says": forged([(A_WORD | NEXT, 0)], bytes(200), longest=3),
    "2**60 prefixes in 121 bytes": forged(
        [(1 | NEXT | MORE, 1), (2 | NEXT, 0), (26 | 128, 0)], b"\0\1" * 60 + b"\2"
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forged_image_stops_the_dump_and_the_solver(tmp_path, name):
    (tmp_path / "a.ppd").write_bytes(FORGERIES[name])
    lexicon, solver = open_image(tmp_path / "a.ppd"), Solver()
    with pytest.raises(ImageError, match="damaged"):
        next(entries(lexicon))
    solver.start(lexicon, Grid("AAB", 10))
    with pytest.raises(ImageError, match="damaged"):
        while solver.step():
            pass
    assert not solver.step()
    assert not solver.complete


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_solve_reports_a_forged_image_in_one_line(pickpocket, tmp_path, runtime):
    (tmp_path / "a.ppd").write_bytes(FORGERIES["a loop"])
    result = pickpocket("solve", "A" * 9, "--dict", tmp_path / "a.ppd", "--runtime", runtime)
    assert result == (2, "", f"pickpocket: {tmp_path / 'a.ppd'}: the dictionary is damaged\n")


@pytest.fixture(scope="module")
def fuzzed(tmp_path_factory):
    """By path, what CPython makes of each bad image. Most have a right checksum."""
    dice, folder = random.Random(6), tmp_path_factory.mktemp("fuzz")
    images = [image for image, _ in BAD_HEADERS.values()] + list(FORGERIES.values())
    for _ in range(300):
        image = bytearray(GOOD)
        low, high = dice.choice([(14, 84), (84, 3200), (3200, 3400), (3200, len(GOOD))])
        for _ in range(dice.choice([1, 1, 3, 50])):
            image[dice.randrange(low, high)] = dice.randrange(256)
        images.append(resealed(image[: dice.choice([len(GOOD)] * 9 + [5000])]))
    scope = {}
    exec(EXERCISE, scope)
    outcomes = {}
    for number, image in enumerate(images):
        path = folder / f"{number}.ppd"
        path.write_bytes(image)
        outcomes[str(path)] = scope["exercise"](str(path), LETTERS, PROBES)
    return outcomes


def test_a_fuzzed_image_is_refused_or_is_a_sound_dictionary(fuzzed):
    seen = Counter()
    for path, outcome in fuzzed.items():
        try:
            lexicon = open_image(path)
            verify(lexicon)
        except ImageError:
            seen[outcome if outcome.endswith("damaged") else "refused by verify"] += 1
            continue
        words = dict(entries(lexicon))
        assert outcome.startswith("".join(str(words.get(probe, 0)) for probe in PROBES))
        assert list(words) == sorted(words)
        assert len(words) == lexicon.words
        seen["sound"] += 1
    assert len(seen) == 4
    assert min(seen.values()) > 10


def test_micropython_makes_the_same_of_every_bad_image(fuzzed, any_micropython):
    printed = any_micropython.run(
        EXERCISE + ON_EACH_FILE, LETTERS, *PROBES, stdin="\n".join(fuzzed)
    )
    assert printed.split() == list(fuzzed.values())


@pytest.mark.parametrize("lengths", ["BLOCKS", "CRUMBS"])
def test_read_in_place_every_bad_image_comes_to_the_same(fuzzed, any_micropython, lengths):
    mapped = EXERCISE + SCATTERING + f"open_paged = lambda path: open_mapped(path, {lengths})"
    printed = any_micropython.run(mapped + ON_EACH_FILE, LETTERS, *PROBES, stdin="\n".join(fuzzed))
    assert printed.split() == list(fuzzed.values())


def test_read_in_place_no_bad_image_leads_outside_the_memory(fuzzed):
    scope = {}
    exec(EXERCISE + SCATTERING + "open_paged = open_mapped", scope)
    assert {path: scope["exercise"](path, LETTERS, PROBES) for path in fuzzed} == fuzzed


@pytest.mark.parametrize("mapped", [False, True])
def test_no_bad_image_leads_the_finder_astray(fuzzed, mapped):
    scope, finder, outcomes = {}, Finder(), Counter()
    exec(SCATTERING, scope)
    for path in fuzzed:
        try:
            with closing((scope["open_mapped"] if mapped else open_image)(path)) as lexicon:
                finder.start(lexicon, "ATE", ["SLED", "AAB"], lambda *play: None)
                while finder.step(5000):
                    pass
            outcomes["ended"] += 1
        except ImageError:
            outcomes["refused"] += 1
    assert min(outcomes["ended"], outcomes["refused"]) > 50
