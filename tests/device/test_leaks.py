"""Games in a row leak nothing."""

import pytest

from device.bare import run_bare

GAMES = """
# The unix port keeps 16 bytes for every viper function that it has ever loaded, so these stay.
import pickpocket.lexicon.laying, pickpocket.lexicon.finder, pickpocket.lexicon.solver
for owner in app.screens._owners:
    owner.loaded_before += [name for name in sys.modules if name.startswith("pickpocket.lexicon")]

press("ENTER", "MainMenu")
for _ in range(100):
    press("ENTER ENTER A ENTER B ENTER ENTER A A A 1", "Table")
    press(" ".join(app.screens.front.game.pool) + " ENTER Y END Y N", "MainMenu")
    press("DOWN ENTER ENTER A ENTER BREAK END ENTER", "Report")
    press("BREAK BREAK BREAK UP", "MainMenu")
    gc.collect()
    print(gc.mem_alloc())
"""


@pytest.mark.slow
def test_200_games_of_both_kinds(pico_heap, tmp_path):
    used = [int(n) for n in run_bare(pico_heap, GAMES, tmp_path, "240x135").split()]
    # The collector is conservative, so now and then a stale pointer keeps something for a while.
    assert len(used) == 100 and min(used[-20:]) <= min(used[5:25]) + 64
