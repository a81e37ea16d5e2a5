"""Every screen, as a page shows it to a finger: it fits, and all that is on it can be tapped."""

import random
import re
from datetime import datetime
from itertools import combinations, cycle

import pytest

from pickpocket.ui.font import TEXT, font
from pickpocket.ui.pager import read_help
from pickpocket.ui.texts import LANGUAGES
from pickpocket_host.emulator.view import Rect
from pickpocket_host.packing.firmware import FIRMWARE
from support.harness import Rig, top
from support.pointing import Finger, reshape
from support.tours import tour_home, tour_lattice, tour_snaffle

SHAPES = [
    (240, 390, 33), (240, 490, 27), (400, 220, 27), (240, 250, 33), (496, 220, 27), (300, 420, 17),
    (240, 540, 25), (420, 290, 17), (240, 330, 33), (440, 240, 0), (333, 240, 0),
    (300, 371, 18), (240, 320, 29),
]  # fmt: skip
BESIDE_KEYS = [(240, 220, 27), (300, 200, 27)]
_AT_A_TIME = 7
KEYS_NAME = re.compile(r"\[|\b(ENTER|BREAK|SPACE|CAPS|SYM)\b")


class Turning(Rig):
    """Whatever is new on its screen is checked at several shapes, and play goes on at the last."""

    def start(self, language, large):
        self.app.settings["menus"], self.app.settings["large"] = language, large
        self.app.follow_settings()
        first = 2 * LANGUAGES.index(language)
        self.shapes = cycle(SHAPES[first:] + SHAPES[:first])
        self.checked = set()
        reshape(self, *SHAPES[0])

    def view(self):
        view, screen = super().view(), top(self)
        typing = self.app.canvas.views.of(screen).typing()
        kind = type(screen), tuple(screen.hints), screen.hint_size
        if kind in self.checked:
            self.check(view)
            return view
        self.checked.add(kind)
        keyed = BESIDE_KEYS if typing and view.screen != "Play" else []
        shapes = [next(self.shapes) for _ in range(_AT_A_TIME)]
        for shape in keyed + sorted(shapes, key=lambda shape: shape[2] > 0):
            reshape(self, *shape)
            view = super().view()
            self.check(view)
        return view

    def check(self, view):
        c = self.app.canvas
        where = f"{view.screen} at {c.width}x{c.full_height}, {c.finger}: {view!r}"
        assert not view.faults(), where
        if not c.finger:
            return
        assert not KEYS_NAME.search(str(view)), where
        tiles = [rect for rect, codes in view.buttons if "".join(codes).startswith("TILE")]
        shrunk = tiles and top(self).board._sixths < 6  # as the player chose, under Look
        for rect, _ in view.buttons:
            assert Rect(0, 0, c.width, c.full_height).holds(rect), where
            assert min(rect[2:]) >= c.finger or (rect in tiles and (shrunk or tiles[36:])), where
        for (one, _), (other, _) in combinations(view.buttons, 2):
            assert not one.overlaps(other) or other.holds(one), where  # an arrow, in its row
        for text in view.texts:
            if text.text in "←→" and not any(rect.holds(text.rect) for rect, _ in view.buttons):
                raise AssertionError(f"an arrow is no button in {where}")
        if tiles and not shrunk and c.full_height > c.width:
            assert sum(r.width for r in tiles if r.y == tiles[0].y) >= 0.85 * c.width, where
        hints = c.views.of(top(self)).hints()
        assert not any(hint.startswith(("UPDOWN", "LEFTRIGHT")) for hint in hints), where


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_fits_every_shape_and_can_be_tapped(tmp_path, language):
    rig = Turning(tmp_path, date=datetime(2026, 12, 25))
    rig.start(language, large=language in ("de", "es"))
    for tour in (tour_home, tour_lattice, tour_snaffle):
        tour(rig)
    assert len(rig.seen) >= 31


def play_at_random(folder, seed, taps):
    chance = random.Random(seed)
    rig = Turning(folder, seed=seed, date=datetime(2026, 12, 25))
    rig.start(LANGUAGES[seed % len(LANGUAGES)], large=False)
    finger = Finger(rig)
    for _ in range(taps):
        if chance.random() < 0.1:
            reshape(rig, *chance.choice([shape for shape in SHAPES if shape[2]]))
        finger.wait(0)
        rig.run(900)
        view, pointer = Rig.view(rig), finger.pointer
        rig.check(view)
        hints = [code for code, _ in pointer.hints if code != "BREAK" or chance.random() < 0.2]
        if pointer.typing() and chance.random() < 0.7:
            finger.take([*chance.choices("AEST", k=3), "ENTER"])
        elif view.screen == "Table" and chance.random() < 0.2:
            rig.press("1")
        elif view.buttons and chance.random() < 0.75:
            x, y, width, height = chance.choice(view.buttons)[0]
            finger.tap((x + width // 2, y + height // 2), ms=0)
        elif hints:
            finger.tap_hint(chance.choice(hints), ms=0)
        finger.take(pointer.wheel(chance.choice((0, 0, -90, 200))))
    return rig.seen


def test_random_taps_and_turns_break_nothing(tmp_path):
    assert len(play_at_random(tmp_path, 1, 200)) >= 5


def texts_for_fingers(language):
    lines = (FIRMWARE / f"touch/texts/{language}.txt").read_text("utf-8").splitlines()[1:]
    return dict(line.split(" = ") for line in lines)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_or_help_names_a_key_to_people_who_are_tapping(language):
    ours, english = texts_for_fingers(language), texts_for_fingers("en")
    assert [(name, text.count("{}")) for name, text in ours.items()] == [
        (name, text.count("{}")) for name, text in english.items()
    ]
    assert all(font(face).width(c) for face in TEXT for c in set("".join(ours.values())))
    for package in ("home", "snaffle", "lattice"):
        for section, text in enumerate(read_help(language, package), 1):
            for number, line in enumerate(text.decode().splitlines()):
                read = ours.get(f"{package}_help_{section}_{number}", line)
                assert not KEYS_NAME.search(read) and not read.startswith("+"), line
