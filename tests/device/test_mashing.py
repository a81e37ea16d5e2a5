"""No key, on any screen, crashes or wedges the app, or makes text overflow."""

import random

import pytest

from pickpocket.ui import texts
from support.harness import ALL_KEYS, DICTIONARIES, SIZES, Rig, app_of

WEIGHTED = ALL_KEYS + ["ENTER"] * 10 + ["DOWN"] * 5 + ["Y", "N", "1", "0", "RIGHT", "A"] * 2


def escape(device):
    """From anywhere, these keys lead back to the welcome screen."""
    for _ in range(12):
        for keys in (["BREAK"] * 4, ["BREAK", "Y"], ["N"], ["ENTER", "N"], ["BREAK", "Y", "N"]):
            for key in keys:
                if len(app_of(device).screens.open) == 1 and device.view().screen == "Welcome":
                    return
                device.press(key)
    pytest.fail(f"stuck on {device.view().screen}")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_random_keys(tmp_path, size, language):
    chance = random.Random(size + language)
    words = language if language in DICTIONARIES else "en"
    rig = Rig(tmp_path, size, words=words)
    for _ in range(6):
        rig.app.settings["words"], rig.app.settings["menus"] = words, language
        rig.app.follow_settings()
        rig.press("ENTER", *["DOWN"] * chance.randrange(3), "ENTER")
        for _ in range(150):
            rig.press(chance.choice(WEIGHTED), work=False)
            rig.run(chance.choice((0, 0, 0, 400, 2000)), work=False)
        escape(rig)
    assert len(rig.seen) >= 7


def test_random_contacts(switch_on):
    chance = random.Random(5)
    device = switch_on("240x135")
    names = " ".join(device.board["keyboard"]["keys"]).split() + ["ENTER"] * 6 + ["CAPS"] * 3
    for _ in range(700):
        name = chance.choice(names)
        device.keyboard.move(name, True)
        release = device.clock.us + chance.choice((500, 9_000, 30_000, 120_000))
        device.clock.at(release, lambda name=name: device.keyboard.move(name, False))
        device.run(chance.choice((0, 1, 15, 40)))
    device.run(200)
    escape(device)
