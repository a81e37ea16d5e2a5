"""Whole games through the emulated matrix and panel, on CPython and under the heap test."""

import pytest

from support.lockstep import Recorder
from support.painting import painted_afresh
from support.snaffle_play import play_whole_game, set_up


@pytest.mark.parametrize(("players", "size"), [(2, "240x135"), (3, "320x320"), (4, "240x135")])
def test_a_whole_game(switch_on, players, size):
    device = switch_on(size, seed=players)
    game = set_up(device, players)

    def check():
        assert not device.view().faults()
        if game.drawn % 10 == 0:  # what was sent piecemeal is what a fresh drawing gives
            assert device.panel.pixels() == painted_afresh(device)

    play_whole_game(device, game, players, check)
    assert game.drawn == 105 and sum(len(player.words) for player in game.players) > 12
    assert game.winners()[0].initials in device.view().lines()[0]


@pytest.mark.slow
def test_a_pico_s_heap_holds_a_whole_game_with_the_same_pixels(switch_on, pico_heap):
    recorder = Recorder(switch_on(seed=4))
    game = set_up(recorder, 4)
    play_whole_game(recorder, game, 4, recorder.look)
    assert game.drawn == 105
    recorder.repeat_on(switch_on(seed=4, data="other", micropython=pico_heap))
