"""Every language has every text, the fonts have its letters, and each screen has room for it."""

import re
from datetime import datetime
from itertools import count

import pytest

from pickpocket.games import GAMES
from pickpocket.ui import texts
from pickpocket.ui.font import TEXT, font
from pickpocket_host.packing.firmware import FIRMWARE
from support.harness import SIZES, Rig
from support.tours import tour_home, tour_lattice, tour_snaffle

FOLDER = FIRMWARE / "languages"
LANGUAGES = texts.LANGUAGES
ENGLISH = {
    path.stem: path
    for folder in (FOLDER / "en", *(FIRMWARE / game for game in (*GAMES, "party")))
    for path in sorted(folder.glob("texts/*.txt"))
}
# A new game may have English alone. Once it has a translation, it needs them all.
TOPICS = [topic for topic in ENGLISH if any(FOLDER.glob(f"*/texts/{topic}.txt"))]


def read(language, topic):
    path = ENGLISH[topic] if language == "en" else FOLDER / language / "texts" / f"{topic}.txt"
    return path.read_text("utf-8")


def mentions(text):
    """A translation may take its values in another order."""
    unnumbered = count()
    values = {int(digit) if digit else next(unnumbered) for digit in re.findall(r"\{(\d*)\}", text)}
    return values, sorted(re.findall(r"\[.+?\]", text))


def shape(language, topic):
    """Each text's name, with the values and keys that it mentions."""
    text = read(language, topic)
    if topic.endswith("_help"):
        entries = enumerate(text.split("\n# "))
    else:
        entries = (line.split(" = ", 1) for line in text.splitlines()[1:])
    return [(name, mentions(value)) for name, value in entries]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_is_missing_and_every_letter_can_be_drawn(language):
    for topic in TOPICS:
        assert shape(language, topic) == shape("en", topic), topic
        for character in set(read(language, topic)) - {"\n"}:
            assert all(font(name).width(character) for name in (*TEXT, "serif8")), character


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_is_looked_up_whole(language):
    say = texts.Texts(str)
    for topic in TOPICS:
        if not topic.endswith("_help"):
            say.use(language, topic.partition("_")[0])
            for line in read(language, topic).splitlines()[1:]:
                name, text = line.split(" = ", 1)
                assert say(name) == say.expand(text), (topic, name)


@pytest.mark.parametrize("size", ["320x240", "240x135"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_has_room(tmp_path, size, language, large=False):
    """The rig checks each screen that it passes."""
    rig = Rig(tmp_path, size, date=datetime(2026, 12, 25))
    rig.app.settings["menus"], rig.app.settings["large"] = language, large
    rig.app.follow_settings()
    for tour in (tour_home, tour_lattice, tour_snaffle):
        tour(rig)
    screens = {
        name
        for folder in ("home", "lattice", "snaffle")
        for path in (FIRMWARE / folder).rglob("*.py")
        for name in re.findall(
            r"^class (\w+)\((?:Screen|Menu|Options|Pager|Prompt|Naming|Tables)\)",
            path.read_text("utf-8"),
            re.M,
        )
    }
    assert screens - rig.seen <= {"Dealing", "Tables", "Chooser", "HouseWords"}


@pytest.mark.parametrize(("size", "language"), [(SIZES[0], "fr"), (SIZES[1], "de")])
def test_large_text_and_the_square_screen_have_room_too(tmp_path, size, language):
    test_every_screen_has_room(tmp_path, size, language, large=True)
