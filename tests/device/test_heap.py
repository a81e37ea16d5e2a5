"""The heap test at its hardest."""

import random

import pytest

from boards.heaps import capped
from device.bare import run_bare
from pickpocket.drivers.folder import Folder
from pickpocket.snaffle.rules import Game
from pickpocket.snaffle.saving import SavedGame
from pickpocket.snaffle.store import shuffled_store
from pickpocket.system.storage import Storage
from pickpocket_host.boards.loading import load_board
from support.harness import lexicon, top
from support.lattice_play import choose, enter, hidden_words, open_lattice
from support.lockstep import Recorder
from support.snaffle_play import at_verdict, entry, makeable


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
        "HINT", "HINT", "BREAK", "END", "ENTER", "BREAK", "BREAK", "BREAK", "UP", "ENTER", "ENTER"
    )
    game, verdicts = top(device).game, 0
    while game.left():
        device.press("A", "HINT")
        device.run(4500)
        while device.view().screen != "Table" or entry(device):
            verdicts += at_verdict(device)
            device.look()
            device.press("Y")
            device.run(800)
    for keys in ("STORED", "BREAK UNDO", "HELP", "BREAK END Y", "R", "LEFT", "BREAK T"):
        device.press(*keys.split())
        device.look()
    assert verdicts and device.view().screen == "StandingsTable"


@pytest.mark.parametrize("name", ["pico-ili9341", "picocalc"])
def test_both_games_with_everything_loaded(switch_on, mp32, tmp_path, name):
    save_a_late_game(tmp_path / "saves", tmp_path / "other")
    board = load_board(name)
    recorder = Recorder(switch_on(board=board))
    everything(recorder)
    recorder.repeat_on(switch_on(board=board, data="other", micropython=capped(board, mp32)))


THREE_GAMES_AND_THEIR_REVIEWS = """
press("ENTER ENTER 4 ENTER A ENTER" + " RIGHT RIGHT RIGHT ENTER" * 3 + " ENTER", "Table")
for _ in range(3):
    game = app.screens.front.game
    while screen() != "Winner":
        wait(1300)
        if screen() == "Table" and game.turn() <= 0:
            press("A" if game.left() else "END Y")
    wait(2500)  # a key in the moment after the last tile would be dropped
    press("R" + " LEFT" * 5 + " UP RIGHT DOWN", "Review")
    print(sum(p.level > 0 for p in game.players), sum(len(p.words) for p in game.players))
    del game
    press("BREAK Y ENTER", "Table")
"""


@pytest.mark.slow
def test_the_review_of_a_third_dutch_game_with_three_computers(pico_heap, tmp_path):
    printed = run_bare(pico_heap, THREE_GAMES_AND_THEIR_REVIEWS, tmp_path, words="nl")
    games = [tuple(map(int, line.split())) for line in printed.splitlines()]
    assert len(games) == 3 and all(computers == 3 and words >= 8 for computers, words in games)
