"""The heap test at its hardest."""

import random

import pytest

from boards.heaps import capped
from harness import lexicon, top
from lattice_play import choose, enter, hidden_words, open_lattice
from lockstep import Recorder
from pickpocket.drivers.folder import Folder
from pickpocket.snaffle.rules import Game
from pickpocket.snaffle.saving import SavedGame
from pickpocket.snaffle.store import shuffled_store
from pickpocket.system.storage import Storage
from pickpocket_host.boards.loading import load_board
from snaffle_play import makeable


def save_a_late_game(*folders):
    """One person and three computers, with a long log and only six letters left."""
    chance, game = random.Random(1), Game(["A", "B", "C", "D"], shuffled_store(lexicon(), 1))
    for level, player in enumerate(game.players):
        player.level = level
    while game.left() > 6:
        game.draw()
        words = [word for word in makeable(game.pool) if len(word) < 5]
        if words and len(game.pool) > 5:
            claim = game.claims(chance.randrange(4), chance.choice(words))[0]
            game.settle(claim, chance.random() < 0.6)
    assert sum(len(player.words) for player in game.players) > 22
    for folder in folders:
        SavedGame(Storage(Folder(str(folder))), "en").save(game)


def everything(device):
    """Lattice with its hints and report; then the end of that Snaffle, with every comfort."""
    open_lattice(device)
    choose(device, "play")
    enter(device, *list(hidden_words(device))[:2])
    device.press(
        "HINT", "HINT", "BREAK", "ENTER", "BREAK", "BREAK", "BREAK", "UP", "ENTER", "ENTER"
    )
    game, verdicts = top(device).game, 0
    while game.left():
        device.press("A", "HINT")
        device.run(4500)
        while device.view().screen != "Table" or top(device).entry:
            verdicts += device.view().screen == "Verdict"
            device.look()
            device.press("Y")
            device.run(800)
    for keys in ("STORED", "BREAK UNDO", "HELP", "BREAK END Y", "R", "LEFT", "BREAK T"):
        device.press(*keys.split())
        device.look()
    assert verdicts and device.view().screen == "Standings"


@pytest.mark.parametrize("name", ["pico-ili9341", "picocalc"])
def test_both_games_with_everything_loaded(switch_on, mp32, tmp_path, name):
    save_a_late_game(tmp_path / "saves", tmp_path / "other")
    board = load_board(name)
    recorder = Recorder(switch_on(board=board))
    everything(recorder)
    recorder.repeat_on(switch_on(board=board, data="other", micropython=capped(board, mp32)))
