import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pickpocket.errors import PickpocketError
from pickpocket_host.boards.loading import bundled_boards, load_board
from pickpocket_host.boards.wiring import diagram
from support.saved_as import SAVED_AS

DOCS = Path(__file__).parents[2] / "docs"
TEXT = bundled_boards()["pico-ili9341"].read_text("utf-8")


def test_boards_lists_each_name_first(pickpocket):
    names = [line.split()[0] for line in pickpocket("boards").out.splitlines()]
    assert "pico-ili9341" in names and names == [load_board(name)["name"] for name in names]


@pytest.mark.parametrize("save", [*SAVED_AS.values(), lambda t: t.replace("  ", "\t").encode()])
def test_a_board_file_saved_another_way(tmp_path, save):
    (tmp_path / "b.json").write_bytes(save(TEXT))
    assert load_board(tmp_path / "b.json") == load_board("pico-ili9341")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"dc": 20', '"dc": twenty', "not JSON"),
        ('"dc": 20', '"dc": 20.0', "display.dc: 20.0 is not of type 'integer'"),
        ('"dc": 20', '"dc": 17', "display.dc: pin 17 is already used by display.cs"),
        ('"version": 1', '"version": 9', "version 9 needs a newer Pickpocket"),
        ('"madctl": "28"', '"madctl": "08"', "holds only 240x320 pixels"),
        ('"pick": ["1", "0", "M", "Z"]', '"pick": ["Q", "W", "A", "M"]', "form a corner"),
    ],
)
def test_a_bad_board_file_names_its_line(tmp_path, old, new, message):
    (tmp_path / "b.json").write_text(TEXT.replace(old, new), "utf-8")
    with pytest.raises(PickpocketError) as error:
        load_board(tmp_path / "b.json")
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    assert f"b.json: line {line}: " in str(error.value) and message in str(error.value)


def changed(tmp_path, base, changes):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps({"version": 1, "extends": base} | changes, indent=1))
    return path


PICO, S3, PI = "pico-ili9341", "esp32-s3-ili9341", "raspberry-pi"
CELL = {"driver": "adc", "pin": 28, "divider": 2, "empty_mv": 3300, "full_mv": 4100}


@pytest.mark.parametrize(
    ("base", "changes", "message"),
    [
        (PICO, {"display": {"dc": 30}}, "display.dc: the Pico has no pin 30"),
        (PICO, {"display": {"dc": 25}}, "display.dc: the Pico uses pin 25 for the LED"),
        ("pico-w-st7789", {"sound": {"pin": 23}}, "the Pico W uses pin 23 for the radio"),
        (
            PICO,
            {"display": {"sck": 16}},
            "pin 16 cannot be the sck of SPI 0; these can: 2, 6, 18, 22",
        ),
        (PICO, {"display": {"spi": 1}}, "pin 18 cannot be the sck of SPI 1; these can: 10, 14, 26"),
        (PICO, {"display": {"spi": 2}}, "display.spi: the Pico's SPI buses are: 0, 1"),
        (PICO, {"display": {"mhz": 80}}, "display.mhz: the Pico's SPI stops at 75 MHz or less"),
        (
            PICO,
            {"display": {"backlight": 28}},
            "sound.pin: pin 13 shares its PWM with display.back",
        ),
        (PICO, {"keyboard": {"buttons": [13]}}, "pin 13 is already used by keyboard.buttons"),
        (PICO, {"keyboard": {"rows": None}}, "a matrix needs either rows or a decoder"),
        (PICO, {"keyboard": {"rows": [0, 1]}}, "the pins make 2 rows of 5 keys"),
        (PICO, {"keyboard": {"driver": "ps2"}}, "keyboard.driver: 'ps2' is not one of"),
        (PICO, {"keyboard": {"colums": [1]}}, "'colums' was unexpected"),
        (PICO, {"keyboard": {"shifts": {"SYM": {"K": None}}}}, "no key or shifted key gives +"),
        (PICO, {"keyboard": {"labels": {"END": "\U0001f6d1"}}}, "keyboard.labels.END: "),
        (PICO, {"battery": CELL | {"pin": 16}}, "pin 16 cannot measure a voltage; 26 to 28 can"),
        (PICO, {"battery": CELL | {"divider": 1}}, "more than 3.3 V on the pin"),
        (PICO, {"battery": CELL | {"full_mv": 3300}}, "it must be above empty_mv"),
        (PICO, {"mcu": "esp32-s3"}, "keyboard.timer.id: the ESP32-S3's timers are: 0, 1, 2, 3"),
        (PICO, {"flash_mb": 8}, "the Pico has no choice of flash"),
        (PICO, {"extends": "pico"}, "extends: no board is called pico"),
        (PICO, {"extends": ["pico"]}, "extends: no board is called"),
        (S3, {"sound": {"pin": 19}}, "the ESP32-S3 uses pin 19 for USB"),
        (S3, {"sound": {"pin": 23}}, "the ESP32-S3 has no pin 23"),
        (S3, {"sound": {"pin": 30}}, "uses pin 30 for its memory"),
        (S3, {"keyboard": {"timer": {"hard": True}}}, "only a matrix on a Pico"),
        ("picocalc", {"keyboard": {"i2c": 0}}, "pin 6 cannot be the sda of I2C 0"),
        ("picocalc", {"keyboard": {"khz": 100}}, "made for 10 kHz"),
        ("cardputer-adv", {"sound": {"codec": {"khz": 100}}}, "needs the same i2c, sda, scl"),
        (PI, {"display": {"cs": 8}}, "the Raspberry Pi uses pin 8 for SPI 0"),
        (PI, {"battery": CELL}, "adc does not run on the Raspberry Pi"),
    ],
)
def test_what_cannot_work_is_refused_by_name(pickpocket, tmp_path, base, changes, message):
    status, out, err = pickpocket("wiring", "--board", changed(tmp_path, base, changes))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "mine.json: line " in err and message in err


def test_a_field_merges_goes_or_starts_afresh(tmp_path):
    sound = {"driver": "i2s", "i2s": 0, "bck": 26, "ws": 27, "data": 28}
    changes = {"keyboard": {"buttons": None}, "display": {"invert": True}, "sound": sound}
    board = load_board(changed(tmp_path, PICO, changes))
    assert "buttons" not in board["keyboard"] and board["sound"] == sound
    assert board["display"] == load_board(PICO)["display"] | {"invert": True}


@pytest.mark.parametrize("page", ["boards.md", "diy.md"])
def test_the_docs_board_files_play(pickpocket, tmp_path, page):
    examples = re.findall(r"```json\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert examples
    (tmp_path / "keys.txt").write_text("press ENTER\nexpect Battery 80%\nexpect Snaffle")
    for example in examples:
        (tmp_path / "mine.json").write_text(example, "utf-8")
        done = pickpocket(
            "play", "--board", tmp_path / "mine.json", "--script", tmp_path / "keys.txt"
        )
        assert done == (0, "", "")


def test_the_wiring_follows_the_board_file(pickpocket, tmp_path):
    board = changed(tmp_path, PICO, {"title": "Mine <3", "sound": {"pin": 16}})
    out = pickpocket("wiring", "--board", board, "-o", tmp_path / "mine.svg").out
    assert re.search(r"piezo \+ +GP16 +21 ", out) and re.search(r"SCK.* GP18 +24\n", out)
    svg = ElementTree.parse(tmp_path / "mine.svg")
    heights = {text.text: text.get("y") for text in svg.findall("{*}text")}
    assert "Mine <3" in heights and heights["Sound piezo +"] == heights["GP16"]
    assert pickpocket("wiring", "-o", tmp_path / "none" / "a.svg").status == 2
    assert pickpocket("wiring", "-o", board).status == 2 and load_board(board)


def test_the_stored_diagrams_are_current():
    paths = sorted((DOCS / "pictures").glob("wiring-*.svg"))
    assert paths
    for path in paths:
        assert path.read_text("utf-8") == diagram(load_board(path.stem.removeprefix("wiring-")))
