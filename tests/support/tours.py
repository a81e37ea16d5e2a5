"""Keys that lead a Rig through every screen, with the longest names and texts."""

from pickpocket.lattice.daily import daily_lattice
from pickpocket.lattice.rules import MODES
from pickpocket_host.packing.firmware import FIRMWARE
from support.harness import lexicon, top
from support.lattice_play import build, choose, end_lists, enter, hidden_words, open_lattice
from support.snaffle_play import claim, draw

TROUBLE = FIRMWARE / "languages/en/texts/common_trouble.txt"


def each_row(rig, *keys):
    for _ in top(rig).names:
        rig.press(*keys, "DOWN")


def back_to(rig, screen):
    while rig.view().screen != screen:
        rig.press("BREAK")


def read_help(rig):
    rig.press("HELP")
    while rig.view().screen == "Help":
        rig.press("ENTER")


def tour_home(rig):
    read_help(rig)
    for line in TROUBLE.read_text("utf-8").splitlines()[1:]:
        name = line.split()[0]
        if name in ("disk_full", "not_saved", "no_keyboard"):
            rig.app.storage.problems.append((name, ""))
            rig.press("A")
            rig.run(3100)
        else:
            rig.app.notify(rig.app.say(name, "lattice-game-en.bad1"))
            rig.run(2500)
            rig.press("ENTER")
    rig.app.power.charge = lambda now: 100
    rig.press("ENTER")
    each_row(rig)
    rig.press("UP", "UP", "ENTER")
    each_row(rig)
    for name in ("self_test", "clock") if rig.app.clock.settable else ():
        top(rig).index = top(rig).names.index(name)
        rig.press("ENTER", "UP", "BREAK")
    back_to(rig, "MainMenu")
    saves = ("snaffle-game-nl", "lattice-game-en")
    for name in saves:
        rig.app.storage.save(name, 0)
        rig.press("BREAK", "ENTER")
    rig.press("G")
    for name in saves:
        rig.app.storage.delete(name)
    back_to(rig, "Welcome")


def tour_lattice(rig):
    open_lattice(rig)
    read_help(rig)
    each_row(rig)
    for name in ("best", "today", "reports", "code"):
        choose(rig, name)
        rig.press("A", "ENTER")
        back_to(rig, "LatticeMenu")
        top(rig).index = 0
    choose(rig, "rules")
    rig.press("DOWN", "ENTER", "ENTER", "0", "ENTER", "DOWN", "ENTER", *"W" * 9, "ENTER")
    each_row(rig)
    rig.press("BREAK", "DOWN", "ENTER")
    each_row(rig, "RIGHT", "RIGHT", "RIGHT", "LEFT", "LEFT", "LEFT")
    rig.press("BREAK", *["UP"] * 6)
    for keys in ([], ["HINT", "HINT"]):
        build(rig, "STREAEDLP", 3)
        enter(rig, "STAR", "STAR", "STA", "STARE", "STRD", "EASE", "WWWWWWWWWWWW")
        rig.press(*keys, "PAUSE", "END", "ENTER", "L", "S", "RIGHT", "BREAK", "BREAK")
    for name in ("best", "today", "reports"):
        choose(rig, name)
        rig.press("R", "N")
        back_to(rig, "LatticeMenu")
        top(rig).index = 0
    for _ in MODES:
        rig.press("RIGHT", "ENTER", *"QQQQ", "ENTER", "HINT", "PAUSE", "END", "BREAK")
    choose(rig, "daily")
    enter(rig, *list(hidden_words(rig))[:12])
    rig.press("HINT", "DOWN", "PAUSE", "END", "S", "BREAK", "DOWN", "DOWN", "UP", "UP")
    choose(rig, "party", "4", "N", *"WWWWWWWW", "LEFT", "ENTER", "A", "ENTER", "B", "ENTER", "C")
    for _ in range(2):
        rig.press("PAUSE", "END", *max(hidden_words(rig), key=len))
        end_lists(rig, 4)
        rig.press("P", "BREAK", "S", "Y")
        rig.run(2000)
    rig.press("PAUSE", "D", "Y", "DOWN", "R", "N", "DOWN", "LEFT", "DOWN", "DOWN", "ENTER")
    rig.press(*daily_lattice(lexicon(), "2026-12-25")[1], "BREAK", "DOWN", "DOWN")
    for _ in ("best", "today", "reports"):
        rig.press("DOWN", "ENTER", "BREAK")
    back_to(rig, "Welcome")


def tour_snaffle(rig):
    rig.press("ENTER")
    top(rig).index = 0
    rig.press("ENTER", "S")
    each_row(rig)
    rig.press("UP", "ENTER", "ENTER", "ENTER", "Q", "ENTER", *"WAM", "ENTER", "BREAK", "BREAK")
    rig.press("1", "4", "ENTER", *"WW", "ENTER", *"WW", "ENTER", *"MW", "LEFT", "ENTER")
    rig.press(*["RIGHT"] * 8, *"WM", "ENTER", "RIGHT", "RIGHT", "DOWN", "ENTER", "ENTER")
    game = top(rig).game
    game.letters, game.players[3].level = "WALKEDSTARTWWXQ", 0
    top(rig).match._opponents.computers = []
    read_help(rig)
    rig.press("HINT", "1")
    rig.run(1200)
    rig.press("ENTER")
    game.players[1].head = 0
    draw(rig, 13)
    rig.press("B")
    rig.run(2000)
    draw(rig, 1)
    for text in ("", "A", "A+", "A+B+C=ABC", "WWW+W=WWWW", "MMMMMMM"):
        claim(rig, 0, text)
    claim(rig, 0, "WALK", "Y")
    for text in ("WALK+=WALK", "WALK+S=WALKW"):
        claim(rig, 1, text)
    rig.press("HINT")
    claim(rig, 1, "WALKS", "N")
    claim(rig, 1, "WALKED", "Y")
    claim(rig, 2, "WWX", "R")
    rig.press("STORED", "BREAK", "PAUSE", "D", "N", "ENTER", "UNDO", "END", "Y")
    rig.press("R", *["LEFT"] * 10, "BREAK", "T", "RIGHT", "R", "N", "BREAK")
