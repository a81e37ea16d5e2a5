from pathlib import Path

import pytest

from pickpocket_host.simulator.picture import pygame
from support.saved_as import SAVED_AS

SCRIPT = """\
press enter ENTER 3 return  # three players
type ab
expect Player 1
text
"""


@pytest.fixture
def play(pickpocket, tmp_path):
    def run(script, *options):
        path = tmp_path / "keys.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        return pickpocket("play", "--script", path, *options)

    return run


@pytest.mark.parametrize("save", [*SAVED_AS.values(), lambda text: text.replace(" ", "\t")])
def test_a_script_prints_the_screen(play, save):
    result = play(save(SCRIPT))
    assert result.status == 0 and "\nAB\n" in result.out


def test_micropython_prints_the_same(play):
    assert play(SCRIPT, "--runtime", "micropython") == play(SCRIPT)


def test_a_seed_fixes_the_letters(play):
    script = "press ENTER ENTER ENTER A ENTER B ENTER ENTER\ntype aaaaaaaa\ntext"
    assert play(script, "--seed", 1) == play(script, "--seed", 1) != play(script, "--seed", 2)


@pytest.mark.parametrize("ms", [7, 14, 20])  # the later ones end while the win is being drawn
def test_a_race_by_hand(play, ms):
    script = f"press ENTER ENTER ENTER A ENTER B ENTER ENTER\nhold 0\nwait {ms}\nhold 1\n"
    assert play(script + f"wait 0.1s\nrelease 0 1\nexpect B beat A by {ms} ms").status == 0


def test_pictures(play, tmp_path):
    assert play(f"screenshot {tmp_path}/a/b c.png\nphoto {tmp_path}/d.png").status == 0
    assert pygame.image.load(tmp_path / "a" / "b c.png").size == (320, 240)
    assert pygame.image.load(tmp_path / "d.png").width == 720


def test_an_expectation_that_fails_is_a_negative_answer(play):
    status, _, err = play("\nexpect Well done")
    assert status == 1 and "line 2: 'Well done' is not on the screen" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("jump", "'jump' is not one of"),
        ("press F13", "this board has no key F13"),
        ("type a;b", "this board has no key ;"),
        ("wait soon", "wait takes a time"),
        ("wait 1e99", "wait takes a time"),
        ("screenshot", "screenshot needs something"),
    ],
)
def test_a_bad_line_stops_the_script_before_it_starts(play, line, message):
    status, out, err = play("text\n" + line)
    assert (status, out) == (2, "") and f"keys.txt: line 2: {message}" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--language", "xx"], "no dictionary is bundled"),
        (["--dict", __file__], "not a Pickpocket dictionary"),
        (["--board", "toaster"], "no board is called toaster"),
        (["--seed", "x"], "not a valid integer"),
        (["--data", __file__], "is a file"),
    ],
)
def test_bad_options(play, options, message):
    status, _, err = play("text", *options)
    assert status == 2 and message in err and err.count("\n") == 1


def test_with_no_micropython_it_says_how_to_get_one(play, monkeypatch):
    monkeypatch.delenv("MICROPYTHON", raising=False)
    monkeypatch.setattr("shutil.which", lambda *names, **options: None)
    status, _, err = play("text", "--runtime", "micropython")
    assert status == 2 and "Install MicroPython's unix port" in err


@pytest.mark.parametrize("name", ["snaffle", "lattice"])
def test_the_manual_s_scripts_still_play(pickpocket, tmp_path, monkeypatch, name):
    script = Path(__file__).parents[2] / "docs" / "scripts" / f"{name}.keys"
    monkeypatch.chdir(tmp_path)
    assert pickpocket("play", "--seed", 5, "--script", script) == (0, "", "")


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_power_cut_keeps_the_game_and_the_language(pickpocket, tmp_path, runtime):
    script = tmp_path / "cut.keys"
    script.write_text(
        "press ENTER ENTER ENTER A ENTER B ENTER ENTER A A A\n"
        "powercycle\nexpect Deutsch\npress ENTER ENTER ENTER\nexpect 102\nexpect Zieh einen"
    )
    result = pickpocket("play", "--script", script, "--runtime", runtime, "--language", "de")
    assert (result.status, result.err) == (0, "")
