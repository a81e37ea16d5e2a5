"""Plays Lattice by its keys, on a Handheld or a Rig."""

from pickpocket.lattice.screens.menu import LatticeMenu
from pickpocket.lexicon.solver import Solver
from support.harness import top


def saved_round(letters, size, players=1):
    """The fields of a game that has just begun."""
    return {
        "letters": letters, "size": size, "qu": False, "code": "", "built": True, "words": "en",
        "name": "PLAYER", "seconds": 300, "shortest": 4, "ms": 0, "helped": False, "turn": 0,
        "lists": [[] for _ in range(players)],
    }  # fmt: skip


def open_lattice(device):
    """From the welcome screen to Lattice's menu, or to its paused game."""
    device.press("ENTER", "DOWN", "ENTER")


def choose(device, name, *keys):
    """From the top of Lattice's menu."""
    device.press(*["DOWN"] * LatticeMenu.names.index(name), *keys, "ENTER")


def set_size(device, size):
    """From the top of Lattice's menu at the default size, and back there."""
    choose(device, "rules")
    device.press(*["RIGHT"] * (size - 5), *["LEFT"] * (5 - size), "BREAK")
    device.press(*["UP"] * LatticeMenu.names.index("rules"))


def build(device, letters, size):
    """From the top of Lattice's menu at the default size, into a game."""
    choose(device, "build")
    device.press(*["RIGHT"] * (size - 5), *["LEFT"] * (5 - size), *letters, "ENTER")


def enter(device, *words):
    for word in words:
        device.press(*word, "ENTER")


def end_lists(device, count):
    """So many players of a party say that they are done, each after a moment."""
    for _ in range(count):
        device.run(1600)
        device.press("BREAK")


def hidden_words(device):
    """The words of the game in hand, with their marks."""
    return words_in(top(device).game)


def words_in(game):
    words, solver = {}, Solver()
    solver.start(game.lexicon, game.grid, game.shortest, lambda w, m, path: words.update({w: m}))
    while solver.step(1 << 28):
        pass
    return words
