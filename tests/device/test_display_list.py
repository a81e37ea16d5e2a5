"""The display list: however a screen is reached or painted, the pixels are the same."""

import random
from array import array

import pytest

from pickpocket.ui import colours
from pickpocket.ui.font import font, forget_rare_fonts
from pickpocket.ui.raster_plain import _runs_of
from pickpocket.ui.records import FONT_ADVANCES, FONT_EXTRAS
from pickpocket.ui.scene import MOST_RECORDS
from pickpocket_host.packing.firmware import FIRMWARE
from support.harness import ALL_KEYS, SIZES, Rig
from support.lattice_play import choose, open_lattice
from support.painting import Easel, painted_afresh, start_painting
from support.snaffle_play import draw, set_up

FONT_NAMES = sorted(path.stem for path in (FIRMWARE / "fonts").glob("*.bin"))
ALL, HALF = MOST_RECORDS, MOST_RECORDS // 2
LIKELY_KEYS = ALL_KEYS + ["ENTER", "BREAK"] * 9 + [*"AE1Y", "RIGHT", "STORED", "HELP", "UNDO"] * 3


@pytest.fixture(autouse=True)
def usual_fonts():
    yield
    forget_rare_fonts()


def into_snaffle(rig):
    set_up(rig, 4)
    draw(rig, 12)


def into_lattice(rig):
    open_lattice(rig)
    choose(rig, "play")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("begin", [into_snaffle, into_lattice])
def test_random_play_leaves_what_a_fresh_painting_gives(tmp_path, size, begin):
    chance, rig = random.Random(size + begin.__name__), Rig(tmp_path, size)
    begin(rig)
    glass = start_painting(rig)
    rig.seen.clear()
    for turn in range(70):
        key = chance.choice(LIKELY_KEYS)
        rig.press(key)
        rig.run(chance.choice((0, 0, 450, 3100)))
        assert glass.pixels() == painted_afresh(rig), f"key {turn}, {key}:\n{rig.view()}"
    assert len(rig.seen) >= 3


# It runs on both interpreters. `frames` yields ways to describe a screen, each a little changed.
RANDOM_SCENES = """
from pickpocket.system.chance import Random
from pickpocket.ui.font import font

def random_area(below, width, height):
    rect = below(width) - 20, below(height) - 20, 1 + below(width), 1 + below(height)
    return rect, below(1 << 20), below(18) - 2

def fill_area(c, rect, seed, fonts):
    below = Random(seed).below
    for _ in range(below(9)):
        kind, x, y = below(5), rect[0] - 15 + below(rect[2]), rect[1] - 15 + below(rect[3])
        if kind < 3:
            (c.fill, c.box, c.slope)[kind](x, y, 1 + below(70), 1 + below(40), below(16))
        else:
            text = "".join("AWQJgjy1/ É★"[below(12)] for _ in range(below(15)))
            c.text(text, x, y, below(32), font(fonts[below(len(fonts))]))

def frames(seed, width, height, fonts):
    below, areas = Random(seed).below, []
    def describe(c):
        c.begin()
        for rect, state, colour in areas:
            if c.area(rect, (state, colour), colour):
                fill_area(c, rect, state, fonts)
        c.finish()
    for _ in range(40):
        change, at = below(4), below(len(areas) + 1)
        if change < 2 or at == len(areas):
            areas.insert(at, random_area(below, width, height))
        elif change == 2:
            areas[at] = areas[at][0], below(1 << 20), areas[at][2]
        else:
            del areas[at]
        yield describe
"""
PRINTING_DISPLAY = """
from binascii import crc32
from pickpocket.ui.painter import Painter

class Display:
    def __init__(self, width, height):
        self.width, self.height = width, height

    def show(self, pixels, x, y, width):
        print("%d,%d,%d,%d" % (x, y, width, crc32(pixels)))
"""
PAINTINGS = {
    "random scenes": """
for seed, (width, height) in enumerate(((320, 240), (240, 135))):
    painter = Painter(Display(width, height), seed == 1)
    canvas = painter.canvas
    for describe in frames(seed, width, height, FONT_NAMES):
        describe(canvas)
        while painter.send_slice():
            pass
""",
    "widest glyphs": """
# Each is cut off at every one of its columns, on either side.
painter = Painter(Display(48, 40), False)
canvas = painter.canvas
for name in ("bold25", "serif25", "serifbold25"):
    for letter in "MW":
        for x in range(-34, 50):
            canvas.begin()
            canvas.area((0, 0, 48, 40), (name, letter, x))
            canvas.text(letter, x, 8, 2, font(name))
            canvas.finish()
            painter.send_slice()
""",
}


@pytest.mark.parametrize("seed", range(4))
def test_areas_that_come_go_and_overlap_leave_what_a_fresh_painting_gives(seed):
    script, easel, pictures = {}, Easel(160, 100), set()
    exec(RANDOM_SCENES, script)
    for describe in script["frames"](seed, 160, 100, FONT_NAMES):
        pictures.add(pixels := easel.paint(describe))
        assert pixels == Easel(160, 100).paint(describe)
    assert len(pictures) > 20


@pytest.mark.parametrize("painting", PAINTINGS)
def test_the_viper_painter_equals_the_plain_one(any_micropython, painting):
    code = f"FONT_NAMES = {FONT_NAMES}" + RANDOM_SCENES + PRINTING_DISPLAY + PAINTINGS[painting]
    plain = []
    exec(code, {"print": plain.append})
    assert len(set(plain)) > 300 and any_micropython.run(code).split() == plain


@pytest.mark.parametrize("name", FONT_NAMES)
def test_no_glyph_s_ink_leaves_its_font_s_margin(name):
    """Ink beyond it would be cut off, slanted or not."""
    face = font(name)
    runs = [
        (code, advance, *run)
        for code, advance in enumerate(face.data[FONT_ADVANCES:FONT_EXTRAS])
        for slanted in (False, True)
        for run in (_runs_of(face, code, slanted) if advance else ())
    ]
    assert len({code for code, *_ in runs}) >= 26
    for code, advance, y, start, end in runs:
        assert -face.margin <= start and end <= advance + face.margin, code
        assert -face.height - face.margin <= y < face.margin, code


def dots(*counts):
    """A strip for each count, with so many dots in it."""

    def describe(c):
        c.begin()
        for strip, count in enumerate(counts):
            if c.area((0, 16 * strip, 64, 16), count, colours.PANEL):
                for dot in range(count):
                    c.fill(dot % 64, 16 * strip + dot // 64, 1, 1, colours.WHITE)
        c.finish()

    return describe


def listening_easel():
    easel, reports = Easel(64, 48), []
    easel.canvas.overflow = reports.append
    return easel, reports


def test_a_list_holds_its_last_record_and_reports_the_next():
    easel, reports = listening_easel()
    room = MOST_RECORDS - 2  # the screen and the strip take one each
    assert array("H", easel.paint(dots(room))).count(0xFFFF) == room and not reports
    assert array("H", easel.paint(dots(room + 1))).count(0xFFFF) == room
    assert reports == ["the display list"]


@pytest.mark.parametrize("crowded", [(ALL, 5, 5), (5, ALL, 5), (5, 5, ALL), (HALF, HALF, 5)])
def test_a_full_list_reports_overflow_and_recovers(crowded):
    """The strips that stay as they were must come back too."""
    easel, reports = listening_easel()
    calm = list(crowded)
    calm[crowded.index(max(crowded))] = 7
    for counts in (calm, crowded, crowded, calm):
        reports.clear()
        pixels = easel.paint(dots(*counts))
        assert pixels == Easel(64, 48).paint(dots(*counts))
    assert not reports
    easel.paint(dots(*crowded))
    assert reports


def test_records_can_move_from_one_area_to_another_in_a_list_that_is_nearly_full():
    easel, reports = listening_easel()
    most = MOST_RECORDS - 20
    for counts in ((5, most, 5), (most, 5, 5), (5, 5, most), (most // 2, 5, most // 2)):
        assert easel.paint(dots(*counts)) == Easel(64, 48).paint(dots(*counts))
    assert not reports
