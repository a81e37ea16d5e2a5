"""Both games on every board's twin. tests/boards/tour.py draws the stored pictures afresh."""

import pytest

from boards.heaps import capped
from boards.tour import SEED, SHEETS, differing, sheet_for, tour
from pickpocket_host.boards.loading import bundled_boards, load_board
from support.lockstep import Recorder


@pytest.mark.parametrize("name", bundled_boards())
def test_both_games_look_as_stored(switch_on, name):
    """raspberry-pi draws through displayio, and is held to the pictures that SPI gave."""
    shots = tour(switch_on(board=load_board(name), seed=SEED), everywhere=name in SHEETS)
    assert {"a verdict", "Winner", "Result", "Report"} <= {shot.name for shot in shots}
    assert not differing(shots, sheet_for(name)), "if meant, run: python tests/boards/tour.py"


# The games' own tests do this for 320x240, and benchmarks/boards.py for every board.
@pytest.mark.parametrize("name", ["picocalc", "cardputer-adv"])
def test_the_heap_holds_both_games_with_the_same_pixels(switch_on, mp32, name):
    board = load_board(name)
    recorder = Recorder(switch_on(board=board, seed=SEED))
    tour(recorder, everywhere=False)
    heap = capped(board, mp32)
    recorder.repeat_on(switch_on(board=board, seed=SEED, data="other", micropython=heap))
