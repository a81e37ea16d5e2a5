"""These tests run the flashed image on the emulated chips. `make test-chip` sets them up."""

from contextlib import ExitStack

import pytest

from pickpocket_host.boards.loading import REFERENCE, load_board
from pickpocket_host.emulator.chip.timings import TimedHandheld
from support.chip_play import flash_of, port


@pytest.fixture
def power_up():
    """Makes chips with the game on them, in English unless `languages` says otherwise."""
    with ExitStack() as stack:

        def make(name=REFERENCE, portable=False, **options):
            board = load_board(name) | ({"portable": True} if portable else {})
            return stack.enter_context(TimedHandheld(board, flash_of(board, **options)))

        yield make


@pytest.fixture
def uf2():
    return port().path
