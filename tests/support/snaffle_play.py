"""Plays Snaffle by its keys, on a Handheld or a Rig."""

import random
from collections import Counter
from functools import cache

from pickpocket.lexicon.reader import EVERYDAY
from pickpocket.snaffle.match import JUDGING, OPEN
from pickpocket_dict.image import entries
from support.harness import lexicon, top

NAMES = ("AB", "CD", "WM", "G")
PICK = "10MZ"


def set_up(device, players=2, letters=None):
    """From the welcome screen to the table. `letters` replaces the store. Returns the game."""
    device.press("ENTER", "ENTER", str(players), "ENTER")
    for name in NAMES[:players]:
        device.press(*name, "ENTER")
    device.press("ENTER")
    game = top(device).game
    if letters:
        game.letters = letters
        top(device).lobby.saved.save(game, undone=True)  # which writes all of it again
    return game


def entry(device):
    """The claim that is under way at the table, if any."""
    view = top(device).view
    return None if view.stage == OPEN else view


def at_verdict(device):
    view = getattr(top(device), "view", None)
    return bool(view) and view.stage == JUDGING


def draw(device, count):
    device.press(*"A" * count)


def claim(device, seat, text, answer=None):
    device.press(PICK[seat])
    device.run(420)
    device.press(*("SPACE" if c == " " else c for c in text), "ENTER")
    if answer:
        device.press(answer)


@cache
def everyday_words():
    words = [word for word, marks in entries(lexicon()) if marks & EVERYDAY and len(word) < 10]
    return [(word, frozenset(word), Counter(word)) for word in words]


def makeable(letters, holding=""):
    """Everyday words that use all of `holding` and at least one of `letters`."""
    stock, need = Counter(letters + holding), Counter(holding)
    kinds = set(stock)
    return [
        word
        for word, used, counts in everyday_words()
        if used <= kinds and used.issuperset(holding) and len(word) > len(holding)
        if all(need[letter] <= count <= stock[letter] for letter, count in counts.items())
    ]


def play_whole_game(device, game, seed, after_move=lambda: None):
    """Draws every letter, with claims, steals of both forms, refusals and slips; then ends."""
    chance = random.Random(seed)
    while game.left():
        draw(device, 1)
        seat = chance.randrange(len(game.players))
        olds = [word for player in game.players for word in player.words]
        old = chance.choice(olds) if olds and chance.random() < 0.6 else ""
        words = makeable(game.pool, old) if len(game.pool) > 3 else []
        if words:
            text = word = chance.choice(words)
            if old and chance.random() < 0.5:
                text = f"{old}+{''.join((Counter(word) - Counter(old)).elements())}={word}"
            claim(device, seat, text)
            if device.view().screen == "Chooser":
                device.run(600)
                device.press("ENTER")
            after_move()
            device.press("Y" if chance.random() < 0.9 else "N")
        elif chance.random() < 0.05:
            claim(device, seat, "QQQ")
        after_move()
    if not game.is_over():
        device.press("END", "Y")
    after_move()


def set_rule(rig, name, *keys):
    """From the welcome screen, and back to it."""
    rig.press("ENTER", "ENTER", "S")
    rig.press(*["DOWN"] * top(rig).names.index(name), "ENTER", *keys)
    while rig.view().screen != "Welcome":
        rig.press("BREAK")
