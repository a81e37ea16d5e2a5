"""Jobs, the code that they load, and what an area may be drawn from."""

import pytest

from support.harness import Rig, module_of, top
from support.lattice_play import choose, open_lattice


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def loaded(rig):
    names = module_of(rig, "pickpocket.system.loader").loaded()
    return {name.removeprefix("pickpocket.") for name in names}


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
