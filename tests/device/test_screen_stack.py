"""Jobs, the code that they load, and what an area may be drawn from."""

import random

import pytest

from pickpocket_host.boards.loading import load_board
from support.harness import ALL_KEYS, Rig, app_of, module_of, top
from support.lattice_play import choose, open_lattice
from support.party import Party


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def loaded(rig):
    names = module_of(rig, "pickpocket.system.loader").sys.modules
    return {name.removeprefix("pickpocket.") for name in names if name.startswith("pickpocket.")}


def test_every_job_is_run_in_order_and_before_the_next_key(rig):
    done = []
    top(rig).key = lambda key: done.append(key.code)
    rig.app.screens.soon(lambda: (done.append(1), rig.app.screens.soon(done.append, 3)))
    rig.app.screens.soon(done.append, 2)
    rig.press("A")
    assert done == [1, 2, 3, "A"]


def test_code_stays_as_long_as_its_screen_however_deep_they_lie(rig):
    rig.press("ENTER")
    at_home = loaded(rig)
    rig.press("DOWN", "ENTER")
    in_menu = loaded(rig) - {"lattice.screens.dealing", "lattice.deal"}  # only on Play and Party
    choose(rig, "rules")
    assert "lattice.screens.options" in loaded(rig) - in_menu
    rig.app.show_help()
    rig.press("RIGHT")
    assert rig.view().screen == "Help" and "ui.pager" in loaded(rig)
    rig.press("BREAK", "RIGHT")
    assert "ui.pager" not in loaded(rig) and top(rig).settings["size"] == 6
    rig.press("BREAK")
    assert loaded(rig) == in_menu
    rig.press("BREAK")
    assert loaded(rig) <= at_home


def test_a_job_that_opens_no_screen_keeps_no_code(rig):
    rig.app.screens.soon(module_of, rig, "pickpocket.system.roster")
    rig.run(0)
    assert "system.roster" not in loaded(rig)


def test_dropped_code_fails_on_cpython_too_and_only_on_its_own_device(rig, tmp_path):
    other = Rig(tmp_path)
    for each in (rig, other):
        open_lattice(each)
    menu, row = top(rig), top(rig).row
    rig.press("BREAK")
    with pytest.raises(TypeError):
        menu.row(0)
    with pytest.raises((NameError, TypeError)):
        row(0)
    assert top(other).row(0)[0] == "Play"


@pytest.mark.parametrize("state", [[], (1, ["A"]), {}, bytearray(), object()])
def test_a_state_that_could_change_unseen_is_refused(rig, state):
    with pytest.raises(TypeError, match="cannot be an area's state"):
        rig.app.canvas.area((0, 0, 8, 8), state)


def test_what_a_language_lacks_is_said_in_english(rig):
    say = rig.app.say
    say.use("xx", "lattice")
    assert (say("lattice"), say("back")) == ("Lattice", "back")
    with pytest.raises(KeyError):
        say("no_such_text")


@pytest.mark.parametrize("seed", range(3))
def test_a_device_that_keeps_all_its_code_behaves_the_same(tmp_path, seed):
    dropping, keeping = (Rig(tmp_path / name, seed=seed) for name in ("dropping", "keeping"))
    module_of(keeping, "pickpocket.system.loader").keep_all()
    chance = random.Random(seed)
    snaffle = [
        "ENTER",
        "ENTER",
        "A",
        "ENTER",
        "B",
        "ENTER",
        "ENTER",
        "A",
        "A",
        "A",
        "A",
        "END",
        "Y",
        "R",
        "BREAK",
        "BREAK",
    ]
    lattice = ["DOWN", "ENTER", "ENTER", "BREAK", "END", "ENTER", "BREAK", "BREAK", "BREAK", "UP"]
    careless = chance.choices(ALL_KEYS + ["ENTER", "BREAK", "DOWN"] * 12, k=150)
    for code in ["ENTER", *(snaffle + lattice) * 2, *careless]:
        for rig in (dropping, keeping):
            rig.press(code)
            rig.run(1000)
        assert str(keeping.view()) == str(dropping.view())
    assert {"Table", "Winner", "Play", "Result"} <= keeping.seen
    assert loaded(keeping) > loaded(dropping)


def test_kept_code_makes_way_for_a_party_and_is_kept_again_after_it(tmp_path):
    dropping, keeping = Party(tmp_path / "dropping"), Party(tmp_path / "keeping")
    dropping.app.go_home()
    keeping.app.go_home()
    keeping.app.screens.restart(module_of(keeping, "pickpocket.system.loader").keep_all)
    for _ in range(2):
        for rig in (dropping, keeping):
            rig.app.start_game("lattice", rig.app.library.open("en"))
            rig.press("ENTER", "BREAK", "END", "BREAK", "BREAK")
        assert "lattice.screens.result" in loaded(keeping) - loaded(dropping)
        for rig in (dropping, keeping):
            rig.app.start_game("party", rig.app.library.open("en"))
            rig.press("S", "BREAK", "L", "BREAK")
        assert keeping.view().screen == "Hall" and loaded(keeping) == loaded(dropping)
        for rig in (dropping, keeping):
            rig.app.go_home()


@pytest.mark.parametrize("board", ["pico-ili9341", "cardputer"])
def test_a_key_that_leads_to_a_job_is_answered_before_it(switch_on, board):
    device = switch_on(board=load_board(board))
    device.press("ENTER")
    before, seen = device.panel.pixels(), []
    screens = app_of(device).screens
    top(device).key = lambda key: screens.soon(lambda: seen.append(device.panel.pixels()))
    device.press("A")
    assert seen[0] != before and device.panel.pixels() == before


def test_so_is_a_key_that_saves(switch_on):
    device = switch_on()
    app, before, seen = app_of(device), device.panel.pixels(), []
    top(device).key = lambda key: (app.storage.save("a", 1), seen.append(device.panel.pixels()))
    device.press("A")
    assert seen[0] != before and device.panel.pixels() == before


def test_an_esp32_loads_its_searches_once_and_for_all(switch_on):
    device = switch_on(board=load_board("cardputer"))
    searches = {"lexicon.solver", "lexicon.laying", "lexicon.finder"}
    assert searches <= loaded(device)
    open_lattice(device)
    device.press("BREAK")
    assert device.view().screen == "MainMenu" and searches <= loaded(device)
